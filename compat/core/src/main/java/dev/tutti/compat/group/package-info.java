/** Groups of processes. */
package dev.tutti.compat.group;
