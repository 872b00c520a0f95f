/** Real programs that use only the public API. */
@org.jspecify.annotations.NullMarked
module dev.tutti.examples {
  requires static org.jspecify;
  requires dev.tutti;

  exports dev.tutti.examples;
}
