/** Lets a memory space move payloads past the links. */
package dev.tutti.engine.shortcut;
