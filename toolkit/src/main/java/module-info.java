/** What whole jobs need beyond messages, built on the public API. */
@org.jspecify.annotations.NullMarked
module dev.tutti.toolkit {
  requires transitive dev.tutti;
  requires static org.jspecify;

  exports dev.tutti.toolkit.array;
  exports dev.tutti.toolkit.checkpoint;
  exports dev.tutti.toolkit.file;
  exports dev.tutti.toolkit.sort;
  exports dev.tutti.toolkit.sparse;
  exports dev.tutti.toolkit.tasks;

  // So that codecs can read and make the pool's messages.
  opens dev.tutti.toolkit.tasks to
      dev.tutti;
}
