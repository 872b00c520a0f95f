/** The channels of transport {@code chronicle}. Only this package calls Chronicle. */
package dev.tutti.shm.chronicle;
