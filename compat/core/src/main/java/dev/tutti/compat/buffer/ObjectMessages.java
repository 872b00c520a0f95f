package dev.tutti.compat.buffer;

import static java.util.Objects.requireNonNull;

import dev.tutti.ElementType;
import dev.tutti.Span;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages of {@code MPI.OBJECT}, which are Tutti's only use of Java serialisation.
 *
 * <p>A probe sees only a message's length, yet must tell how many objects it has. So the serialised
 * bytes are padded until the length's low bits say that. The lowest is set, so that a receive of
 * wider elements refuses the message.
 *
 * <pre>
 * | ... | count without its top bit | bits in the count: 5 | 1 |
 * </pre>
 */
public final class ObjectMessages {
  private static final int HEADER_BITS = 6;

  private ObjectMessages() {}

  /** The objects that the data selects, in the order that they are sent in. */
  public static Object[] gather(Data data) {
    Object[] objects = new Object[Math.toIntExact(data.byteSize())];
    copyRuns(data, objects, /* isGathering= */ true);
    return objects;
  }

  /** Puts objects in the data's places, or none if they do not all fit. */
  public static void scatter(Object[] objects, Data data) {
    if (objects.length > data.byteSize()) {
      throw ErrorClass.TRUNCATE.error(
          "the message has %d objects, but there is room for %d", objects.length, data.byteSize());
    }
    for (Object object : objects) {
      Class<?> wanted = arrayOf(data).getClass().getComponentType();
      if (object != null && !wanted.isInstance(object)) {
        throw ErrorClass.TYPE.error(
            "the message has a %s, but the buffer holds %s",
            object.getClass().getTypeName(), wanted.getTypeName());
      }
    }
    copyRuns(data, objects, /* isGathering= */ false);
  }

  /** The data's objects as a message. */
  public static Span encode(Data data) {
    Object[] objects = gather(data);
    if (objects.length == 0) {
      return Span.of(new byte[0]);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      for (Object object : objects) out.writeObject(object);
    } catch (IOException e) {
      throw new MpiError(ErrorClass.BUFFER, "an object cannot be serialised: " + e, e);
    }
    Span message = Span.zeros(ElementType.BYTE, paddedLength(bytes.size(), objects.length));
    Span.of(bytes.toByteArray()).copyTo(message);
    return message;
  }

  /** The objects of a message. The JVM's serial filter applies. */
  public static Object[] decode(Span message, TypeMap type) {
    long count = countIn(message.byteSize());
    if (count == 0) {
      return new Object[0];
    }
    if (count < 0 || message.type() != ElementType.BYTE) {
      throw ErrorClass.TYPE.error("the message is %s, and not objects", message);
    }
    List<Object> objects = new ArrayList<>();
    try (ObjectInputStream in = new ProgramObjects(message.toByteArray(), type.loader)) {
      while (objects.size() < count) objects.add(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new MpiError(ErrorClass.TYPE, "the message's objects cannot be read: " + e, e);
    }
    return objects.toArray();
  }

  /** How many objects a message of this length has, or -1 if none is that long. */
  public static long countIn(long length) {
    int bits = (int) (length % (1 << HEADER_BITS)) >> 1;
    if (length % 2 == 0 || bits == 0) {
      return length == 0 ? 0 : -1;
    }
    long top = 1L << (bits - 1);
    return top + (length >> HEADER_BITS) % top;
  }

  /** At most 64 bytes are added for each object. */
  static long paddedLength(long bytes, int count) {
    long top = Integer.highestOneBit(count);
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
    long lowBits = (count - top) << HEADER_BITS | (long) bits << 1 | 1;
    return bytes + Math.floorMod(lowBits - bytes, top << HEADER_BITS);
  }

  private static void copyRuns(Data data, Object[] objects, boolean isGathering) {
    if (objects.length == 0) {
      return;
    }
    Object[] own = arrayOf(data);
    int[] done = {0};
    data.type()
        .forEachRun(
            data.buffer().origin(),
            data.count(),
            (offset, length) -> {
              int count = (int) Math.min(length, objects.length - done[0]);
              if (isGathering) {
                System.arraycopy(own, (int) offset, objects, done[0], count);
              } else {
                System.arraycopy(objects, done[0], own, (int) offset, count);
              }
              done[0] += count;
              return done[0] < objects.length;
            });
  }

  private static Object[] arrayOf(Data data) {
    return (Object[]) requireNonNull(data.buffer().memory());
  }

  /** In the simulator, each rank has its own classes, which only its dialect's loader finds. */
  private static final class ProgramObjects extends ObjectInputStream {
    private final @Nullable ClassLoader loader;

    ProgramObjects(byte[] bytes, @Nullable ClassLoader loader) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.loader = loader;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, loader);
      } catch (ClassNotFoundException _) {
        return super.resolveClass(type);
      }
    }
  }
}
