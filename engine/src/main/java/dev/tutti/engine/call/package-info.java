/** What a call is: its type, its arguments, who makes it, and what carries it out. */
package dev.tutti.engine.call;
