package dev.tutti.mpi.site;

import java.util.List;

/** The kinds of MPI that cannot run under each other's launcher. */
public enum Family {
  OPEN_MPI("libmpi.so.40", "libmpi.40.dylib"),
  MPICH("libmpi.so.12", "libmpich.so.12", "libmpi_cray.so.12", "libmpi.12.dylib");

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> libraryNames;

  Family(String... libraryNames) {
    this.libraryNames = List.of(libraryNames);
  }

  List<String> libraryNames() {
    return libraryNames;
  }
}
