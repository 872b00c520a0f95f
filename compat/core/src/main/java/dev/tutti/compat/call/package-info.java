/** The calls that communicate, written on Tutti's. */
package dev.tutti.compat.call;
