/** The process, its communicators, and a dialect's numbers. */
package dev.tutti.compat.comm;
