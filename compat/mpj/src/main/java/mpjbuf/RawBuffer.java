package mpjbuf;

/** Stands for the memory that MPJ Express lends to a {@link Buffer}. It holds none. */
public interface RawBuffer {
  int getCapacity();

  default void free() {}
}
