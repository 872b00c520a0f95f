/** Watches a running job, and decides how it has ended. */
package dev.tutti.launcher.supervise;
