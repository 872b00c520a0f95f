/** What ops compute, on elements' bits and on arrays. It is not exported. */
package dev.tutti.kernel;
