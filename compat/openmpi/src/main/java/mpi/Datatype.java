package mpi;

import dev.tutti.ElementType;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.datatype.TypeMaps;
import dev.tutti.compat.error.ErrorClass;
import dev.tutti.compat.error.MpiError;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an item in a buffer. Sizes, extents and bounds are returned in elements of the
 * basic type, which for a struct or a pair is the byte. Those of the {@code H} constructors, of a
 * struct and of {@link #createResized} are given in bytes.
 */
@SuppressWarnings("exports") // Callers do not need JSpecify.
public final class Datatype implements Freeable, Cloneable {
  private static final Attributes.Keys KEYS = new Attributes.Keys();

  /** The elements of the arrays that a {@link UserFunction} is given. */
  final ElementType base;

  private final boolean isPredefined;
  private final Attributes attributes = new Attributes(KEYS);
  private @Nullable TypeMap map;
  private boolean isCommitted;
  private String label;

  /** A predefined type, or without a name a derived one. */
  Datatype(@Nullable TypeMap map, ElementType base, String name) {
    this.map = map;
    this.base = base;
    isPredefined = !name.isEmpty();
    isCommitted = isPredefined;
    label = isPredefined ? "MPI_" + name : "";
  }

  static Datatype basic(ElementType element, String name) {
    return new Datatype(TypeMaps.basic(element), element, name);
  }

  static Datatype pair(ElementType value, String name) {
    return new Datatype(TypeMaps.pair(value, ElementType.INT), ElementType.BYTE, name);
  }

  public static Datatype createContiguous(int count, Datatype old) throws MPIException {
    return derive("createContiguous", old, map -> TypeMaps.contiguous(count, map));
  }

  public static Datatype createVector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return derive(
        "createVector", old, map -> TypeMaps.vector(count, blockLength, stride, map.extent(), map));
  }

  public static Datatype createHVector(int count, int blockLength, int stride, Datatype old)
      throws MPIException {
    return derive("createHVector", old, map -> TypeMaps.vector(count, blockLength, stride, 1, map));
  }

  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    return derive(
        "createIndexed",
        old,
        map -> TypeMaps.blocks(blockLengths, displacements, map.extent(), _ -> map));
  }

  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype old)
      throws MPIException {
    return derive(
        "createHIndexed", old, map -> TypeMaps.blocks(blockLengths, displacements, 1, _ -> map));
  }

  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return derive(
        "createStruct",
        MPI.BYTE,
        _ ->
            TypeMaps.blocks(
                blockLengths, displacements, 1, i -> mapOf(i < types.length ? types[i] : null)));
  }

  public static Datatype createResized(Datatype old, int lowerBound, int extent)
      throws MPIException {
    return derive("createResized", old, map -> TypeMaps.resized(map, lowerBound, extent));
  }

  public int getLb() throws MPIException {
    return inElements(own("getLb").bounds.lower());
  }

  public int getExtent() throws MPIException {
    return inElements(own("getExtent").extent());
  }

  public int getTrueLb() throws MPIException {
    return inElements(own("getTrueLb").first);
  }

  public int getTrueExtent() throws MPIException {
    TypeMap own = own("getTrueExtent");
    return inElements(own.end - own.first);
  }

  public int getSize() throws MPIException {
    return inElements(own("getSize").size);
  }

  public void commit() throws MPIException {
    own("commit");
    isCommitted = true;
  }

  @Override
  public void free() throws MPIException {
    Calls.run(
        "free",
        () -> {
          mapOf(this);
          if (isPredefined) {
            throw ErrorClass.TYPE.error("%s is predefined, and cannot be freed", label);
          }
          map = null;
        });
  }

  public boolean isNull() {
    return map == null;
  }

  @Override
  public Datatype clone() {
    Datatype copy = new Datatype(mapOf(this), base, "");
    copy.isCommitted = isCommitted;
    copy.attributes.setAll(attributes);
    return copy;
  }

  public Datatype dup() throws MPIException {
    return Calls.local("dup", this::clone);
  }

  public void setName(String name) throws MPIException {
    label = Calls.local("setName", () -> MpiError.present(name, "the name"));
  }

  public String getName() throws MPIException {
    return Calls.local("getName", () -> label);
  }

  public static int createKeyval() throws MPIException {
    return Calls.local("createKeyval", KEYS::create);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Calls.run("freeKeyval", () -> KEYS.free(keyval));
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Calls.run("setAttr", () -> attributes.set(keyval, value));
  }

  public @Nullable Object getAttr(int keyval) throws MPIException {
    return Calls.local("getAttr", () -> attributes.get(keyval)).orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    Calls.run("deleteAttr", () -> attributes.delete(keyval));
  }

  static TypeMap mapOf(@Nullable Datatype type) {
    if (type == null || type.map == null) {
      throw ErrorClass.TYPE.error("the datatype is null, or has been freed");
    }
    return type.map;
  }

  /** The layout of a type that is to describe a message. */
  static TypeMap committed(@Nullable Datatype type) {
    TypeMap map = mapOf(type);
    if (type != null && !type.isCommitted) {
      throw ErrorClass.TYPE.error("the datatype has not been committed");
    }
    return map;
  }

  private static Datatype derive(String call, Datatype old, Function<TypeMap, TypeMap> constructor)
      throws MPIException {
    return Calls.local(call, () -> new Datatype(constructor.apply(mapOf(old)), old.base, ""));
  }

  private TypeMap own(String call) throws MPIException {
    return Calls.local(call, () -> mapOf(this));
  }

  private int inElements(long bytes) {
    long elements = bytes / base.bytes();
    return elements == (int) elements ? (int) elements : MPI.UNDEFINED;
  }
}
