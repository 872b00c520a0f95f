package mpi;

import dev.tutti.ElementType;
import dev.tutti.compat.datatype.TypeMap;
import dev.tutti.compat.datatype.TypeMaps;

/** The basic types, with MPJ Express's numbers. Every datatype has elements of only one. */
@SuppressWarnings("ImmutableEnumChecker") // A map never changes.
enum Base {
  NULL(0, TypeMaps.basic(ElementType.BYTE)),
  BYTE(1, TypeMaps.basic(ElementType.BYTE)),
  CHAR(2, TypeMaps.basic(ElementType.CHAR)),
  SHORT(3, TypeMaps.basic(ElementType.SHORT)),
  BOOLEAN(4, TypeMaps.basic(ElementType.BOOLEAN)),
  INT(5, TypeMaps.basic(ElementType.INT)),
  LONG(6, TypeMaps.basic(ElementType.LONG)),
  FLOAT(7, TypeMaps.basic(ElementType.FLOAT)),
  DOUBLE(8, TypeMaps.basic(ElementType.DOUBLE)),
  PACKED(9, TypeMaps.basic(ElementType.BYTE)),
  LB(10, TypeMaps.marker(/* isLower= */ true)),
  UB(11, TypeMaps.marker(/* isLower= */ false)),
  OBJECT(12, TypeMaps.object(Base.class.getClassLoader()));

  final int code;
  final TypeMap map;

  Base(int code, TypeMap map) {
    this.code = code;
    this.map = map;
  }

  /** The bytes in an element. */
  int unit() {
    return map.element.bytes();
  }

  boolean hasElements() {
    return this != NULL && this != LB && this != UB;
  }
}
