/** What an algorithm is given: the checked arguments of a collective, and a list for its steps. */
package dev.tutti.engine.plan;
