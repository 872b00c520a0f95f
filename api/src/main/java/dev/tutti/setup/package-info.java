/** What the layers' collective set-ups share. It is not exported. */
package dev.tutti.setup;
