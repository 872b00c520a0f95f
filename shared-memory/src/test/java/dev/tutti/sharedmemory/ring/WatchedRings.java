package dev.tutti.sharedmemory.ring;

import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.util.Objects.requireNonNull;

import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.channel.Channels;
import dev.tutti.sharedmemory.channel.SharedWords;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the ring's own classes, with each access to {@link SharedWords} shown to a {@link
 * RaceDetector}.
 */
final class WatchedRings extends ClassLoader implements ChannelFixture.Kind {
  static final int NONE = -1;

  private static final ClassDesc WORDS = ClassDesc.of(SharedWords.class.getName());
  private static final ClassDesc DETECTOR = ClassDesc.of(RaceDetector.class.getName());

  /** The acquiring and releasing instructions, in the order in which they were loaded. */
  final List<String> orderedAccesses = new ArrayList<>();

  private final int weakened;

  /** The ordered access of this number, unless it is {@link #NONE}, becomes a plain one. */
  WatchedRings(int weakened) {
    super(WatchedRings.class.getClassLoader());
    this.weakened = weakened;
  }

  @Override
  public Channels in(Path directory, int channelBytes, Arena arena) {
    try {
      return (Channels)
          loadClass(RingChannels.class.getName())
              .getConstructor(Path.class, int.class, Arena.class)
              .newInstance(directory, channelBytes, arena);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the ring", e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(RingChannels.class.getPackageName() + ".Ring")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    try (InputStream in = requireNonNull(getResourceAsStream(name.replace('.', '/') + ".class"))) {
      byte[] bytes =
          ClassFile.of()
              .transformClass(
                  ClassFile.of().parse(in.readAllBytes()),
                  ClassTransform.transformingMethodBodies((code, next) -> watch(name, code, next)));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private void watch(String className, CodeBuilder code, CodeElement element) {
    if (!(element instanceof InvokeInstruction call)
        || !call.owner().asSymbol().equals(WORDS)
        || call.name().equalsString("<init>")) {
      code.with(element);
      return;
    }
    String mode = call.name().stringValue();
    boolean isOrdered =
        switch (mode) {
          case "get", "set" -> false;
          case "getAcquire", "setRelease" -> true;
          default -> throw new UnsupportedOperationException("the detector does not know " + mode);
        };
    boolean isWeakened = isOrdered && orderedAccesses.size() == weakened;
    if (isOrdered) {
      orderedAccesses.add(mode + " in " + className);
    }
    code.loadConstant(isOrdered && !isWeakened ? 1 : 0);
    code.invokestatic(
        DETECTOR,
        mode.startsWith("get") ? "load" : "store",
        call.typeSymbol()
            .insertParameterTypes(call.typeSymbol().parameterCount(), CD_boolean)
            .insertParameterTypes(0, WORDS));
  }
}
