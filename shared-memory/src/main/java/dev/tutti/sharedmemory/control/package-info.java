/** The one file that all ranks of a machine map. */
package dev.tutti.sharedmemory.control;
