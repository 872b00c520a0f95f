/** Operations in progress, and the ways to wait for them. */
package dev.tutti.compat.request;
