package dev.tutti.gpu.cuda;

import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;

/** Converts between addresses and JCuda's objects, which show theirs only to subclasses. */
public final class Pointers {
  private Pointers() {}

  /** The pointer to an address of a device or of pinned memory. */
  public static CUdeviceptr to(long address) {
    return new CUdeviceptr().withByteOffset(address);
  }

  /** Where a pointer points. */
  public static long addressOf(Pointer pointer) {
    return new Address(pointer).value();
  }

  static long valueOf(NativePointerObject handle) {
    return new IpcHandle(handle).value();
  }

  private static final class Address extends Pointer {
    Address(Pointer pointer) {
      super(pointer);
    }

    long value() {
      return getNativePointer() + getByteOffset();
    }
  }

  private static final class IpcHandle extends NativePointerObject {
    IpcHandle(NativePointerObject handle) {
      super(handle);
    }

    long value() {
      return getNativePointer();
    }
  }
}
