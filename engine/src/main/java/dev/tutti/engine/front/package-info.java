/** The communicator that programs hold. */
package dev.tutti.engine.front;
