package mpjbuf;

/**
 * What {@code Pack} fills and {@code Unpack} reads, and a message of {@code MPI.PACKED} carries. It
 * grows as needed. MPJ Express's methods for reading and writing sections are left out.
 */
public class Buffer {
  private final RawBuffer raw;
  private byte[] bytes;

  public Buffer(int capacity) {
    this(BufferFactory.create(capacity), 0, capacity);
  }

  public Buffer(RawBuffer raw, int offset, int capacity) {
    this.raw = raw;
    bytes = new byte[capacity];
  }

  public int getCapacity() {
    return bytes.length;
  }

  public RawBuffer getStaticBuffer() {
    return raw;
  }

  /** All of the packed bytes. */
  public byte[] getDynamicBuffer() {
    return bytes;
  }

  public void setDynamicBuffer(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Does nothing, since the garbage collector frees the bytes. */
  public void free() {}
}
