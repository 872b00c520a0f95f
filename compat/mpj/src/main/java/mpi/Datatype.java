package mpi;

import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.datatype.TypeMaps;
import dev.tutti.compat.error.ErrorClass;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layout of an item in an array. Every length is in elements of that array. */
public abstract class Datatype implements Freeable {
  private static final class Made extends Datatype {
    Made(Base base, TypeMap map) {
      super(base, map);
    }
  }

  public int baseType;

  final Base base;
  private final TypeMap map;

  /** A type without elements. */
  public Datatype() {
    this(Base.NULL, TypeMaps.contiguous(0, Base.BYTE.map));
  }

  private Datatype(Base base, TypeMap map) {
    this.base = base;
    this.map = map;
    baseType = base.code;
  }

  static Datatype of(Base base, TypeMap map) {
    return new Made(base, map);
  }

  static Datatype pair(Base base) {
    return of(base, TypeMaps.pair(base.map.element, base.map.element));
  }

  public static Datatype Contiguous(int count, Datatype old) throws MPIException {
    return derive("Contiguous", old, map -> TypeMaps.contiguous(count, map));
  }

  public static Datatype Vector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return derive(
        "Vector", old, map -> TypeMaps.vector(count, blockLength, stride, map.extent(), map));
  }

  public static Datatype Hvector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return derive(
        "Hvector", old, map -> TypeMaps.vector(count, blockLength, stride, old.base.unit(), map));
  }

  public static Datatype Indexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    return derive(
        "Indexed",
        old,
        map -> TypeMaps.blocks(blockLengths, displacements, map.extent(), _ -> map));
  }

  public static Datatype Hindexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    return derive(
        "Hindexed",
        old,
        map -> TypeMaps.blocks(blockLengths, displacements, old.base.unit(), _ -> map));
  }

  /** All of the types, other than {@code LB} and {@code UB}, have the same basic type. */
  public static Datatype Struct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return Calls.local(
        "Struct",
        () -> {
          Base base = commonBase(types);
          return of(
              base,
              TypeMaps.blocks(blockLengths, displacements, base.unit(), i -> types[i].mapIn(base)));
        });
  }

  public int getType() {
    return baseType;
  }

  /** The bytes in one element. */
  public int getByteSize() {
    return base.unit();
  }

  public int Extent() throws MPIException {
    return inElements(map.extent());
  }

  public int Size() throws MPIException {
    return inElements(map.size);
  }

  public int Lb() throws MPIException {
    return inElements(map.bounds.lower());
  }

  public int Ub() throws MPIException {
    return inElements(map.bounds.upper());
  }

  /** Does nothing, since every type is ready for use. */
  public void Commit() throws MPIException {}

  @Override
  public void free() {}

  @Override
  @SuppressWarnings({"removal", "Finalize"}) // Programs call it, as mpiJava has no other free.
  public void finalize() throws MPIException {}

  static TypeMap mapOf(@Nullable Datatype type) {
    if (type == null) {
      throw ErrorClass.TYPE.error("the datatype is null");
    }
    return type.map;
  }

  private static Datatype derive(
      String call, Datatype old, Function<TypeMap, TypeMap> constructor) {
    return Calls.local(
        call,
        () -> {
          TypeMap map = constructor.apply(mapOf(old));
          return of(old.base, map);
        });
  }

  private static Base commonBase(Datatype[] types) {
    List<Base> bases =
        Stream.of(types).map(type -> type.base).filter(Base::hasElements).distinct().toList();
    if (bases.size() > 1) {
      throw ErrorClass.TYPE.error("one array cannot hold all of %s", bases);
    }
    return bases.isEmpty() ? Base.NULL : bases.getFirst();
  }

  private TypeMap mapIn(Base common) {
    return base.hasElements() ? map : TypeMaps.scaled(map, common.unit());
  }

  private int inElements(long bytes) {
    long elements = bytes / base.unit();
    return elements == (int) elements ? (int) elements : MPI.UNDEFINED;
  }
}
