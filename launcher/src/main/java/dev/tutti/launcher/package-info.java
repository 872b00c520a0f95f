/**
 * Runs a {@link dev.tutti.launcher.JobSpec} as processes. A transport plugs in with a {@link
 * dev.tutti.launcher.TransportLauncher}, and its ranks find their job with {@link
 * dev.tutti.launcher.LaunchedRank}.
 */
package dev.tutti.launcher;
