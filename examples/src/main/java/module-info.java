/** Real programs that use only the public API. */
@org.jspecify.annotations.NullMarked
// The command is built after the examples, and the FFT's libraries are plain jars.
@SuppressWarnings({"module", "requires-automatic"})
module dev.tutti.examples {
  requires static org.jspecify;
  requires dev.tutti;
  requires dev.tutti.gpu;
  requires dev.tutti.toolkit;
  requires JLargeArrays;
  requires JTransforms;

  exports dev.tutti.examples to
      dev.tutti.cli;

  // So that codecs can read and make the examples' records.
  opens dev.tutti.examples to
      dev.tutti;
}
