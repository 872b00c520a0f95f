/** The collective algorithms, which list steps, and the choice between them. */
package dev.tutti.engine.algorithm;
