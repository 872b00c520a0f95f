/** The API that programs are written against, and the interfaces that providers implement. */
@org.jspecify.annotations.NullMarked
module dev.tutti {
  requires static org.jspecify;

  exports dev.tutti;
  exports dev.tutti.exact;
  exports dev.tutti.grid;
  exports dev.tutti.huge;
  exports dev.tutti.index;
  exports dev.tutti.partition;
  exports dev.tutti.spi;

  uses dev.tutti.spi.Provider;
}
