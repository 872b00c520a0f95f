/**
 * The services by which launchers and ranks find the transports {@code shm} and {@code chronicle}.
 */
package dev.tutti.shm;
