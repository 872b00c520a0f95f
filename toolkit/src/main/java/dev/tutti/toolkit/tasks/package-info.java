/** A pool that shares independent tasks among the ranks. */
package dev.tutti.toolkit.tasks;
