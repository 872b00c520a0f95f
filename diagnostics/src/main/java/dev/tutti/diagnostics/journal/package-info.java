/**
 * The files of a journal, as docs/internals/journal-format.md describes them. Every code and layout
 * here is stored by users, so none may change: a new version adds to them, and the old one stays
 * readable.
 */
package dev.tutti.diagnostics.journal;
