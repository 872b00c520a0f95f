/** What a process can tell about itself: who started it, and whose code is on its stack. */
package dev.tutti.process;
