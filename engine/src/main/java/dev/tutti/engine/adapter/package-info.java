/** Keeps the interfaces of earlier releases working. */
package dev.tutti.engine.adapter;
