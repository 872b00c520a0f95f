/** How bulk data is written for another rank: through the writer's cache, or past it. */
package dev.tutti.sharedmemory.copy;
