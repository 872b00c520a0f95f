/** What the toolkit's calls share: their errors, and agreement between the ranks. */
package dev.tutti.toolkit.call;
