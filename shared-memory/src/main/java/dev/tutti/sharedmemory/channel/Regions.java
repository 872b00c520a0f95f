package dev.tutti.sharedmemory.channel;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Blocks of memory that the ranks of one machine share. Each rank numbers those that it makes. */
public interface Regions {
  /** Makes a region of zeros, whose pages are all reserved, and maps it until the arena closes. */
  MemorySegment create(int owner, long number, long bytes, Arena arena) throws IOException;

  /** Maps a region that its owner has made, until the arena closes. */
  MemorySegment open(int owner, long number, Arena arena) throws IOException;

  /** Frees what there is of a region at once, though peers may still have it mapped. */
  void discard(int owner, long number) throws IOException;

  boolean isDiscarded(int owner, long number);

  /** The room that the file system has left. */
  long freeBytes();
}
