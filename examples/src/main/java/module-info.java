/** Real programs that use only the public API. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // The command is built after the examples.
module dev.tutti.examples {
  requires static org.jspecify;
  requires dev.tutti;
  requires dev.tutti.gpu;

  exports dev.tutti.examples to
      dev.tutti.cli;

  // So that codecs can read and make the examples' records.
  opens dev.tutti.examples to
      dev.tutti;
}
