package mpi;

import dev.tutti.compat.error.MpiError;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Tutti has no MPI-IO. Programs that mention a file compile, but cannot open one. */
@SuppressWarnings({"exports", "DoNotCallSuggester"})
public final class File {
  private static final String FEATURE = "files (MPI-IO)";

  public File(Comm comm, String name, int mode) throws MPIException {
    throw Calls.unsupported("File", FEATURE);
  }

  public File(Comm comm, String name, int mode, Info info) throws MPIException {
    throw Calls.unsupported("File", FEATURE);
  }

  public void close() throws MPIException {
    throw Calls.unsupported("close", FEATURE);
  }

  public static void delete(String name) throws MPIException {
    throw Calls.unsupported("delete", FEATURE);
  }

  public static void delete(String name, Info info) throws MPIException {
    throw Calls.unsupported("delete", FEATURE);
  }

  public void setSize(long bytes) throws MPIException {
    throw Calls.unsupported("setSize", FEATURE);
  }

  public void preallocate(long bytes) throws MPIException {
    throw Calls.unsupported("preallocate", FEATURE);
  }

  public long getSize() throws MPIException {
    throw Calls.unsupported("getSize", FEATURE);
  }

  public Group getGroup() throws MPIException {
    throw Calls.unsupported("getGroup", FEATURE);
  }

  public int getAMode() throws MPIException {
    throw Calls.unsupported("getAMode", FEATURE);
  }

  public void setInfo(Info info) throws MPIException {
    throw Calls.unsupported("setInfo", FEATURE);
  }

  public Info getInfo() throws MPIException {
    throw Calls.unsupported("getInfo", FEATURE);
  }

  public void setView(long place, Datatype elementType, Datatype fileType, String representation)
      throws MPIException {
    throw Calls.unsupported("setView", FEATURE);
  }

  public void setView(
      long place, Datatype elementType, Datatype fileType, String representation, Info info)
      throws MPIException {
    throw Calls.unsupported("setView", FEATURE);
  }

  public Status readAt(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("readAt", FEATURE);
  }

  public Status readAtAll(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("readAtAll", FEATURE);
  }

  public Request iReadAt(long place, @Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iReadAt", FEATURE);
  }

  public Request iReadAtAll(long place, @Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iReadAtAll", FEATURE);
  }

  public Status read(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("read", FEATURE);
  }

  public Status readAll(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("readAll", FEATURE);
  }

  public Request iRead(@Nullable Buffer buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("iRead", FEATURE);
  }

  public Request iReadAll(@Nullable Buffer buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("iReadAll", FEATURE);
  }

  public Status readShared(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("readShared", FEATURE);
  }

  public Request iReadShared(@Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iReadShared", FEATURE);
  }

  public Status readOrdered(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("readOrdered", FEATURE);
  }

  public void readAtAllBegin(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("readAtAllBegin", FEATURE);
  }

  public Status readAtAllEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("readAtAllEnd", FEATURE);
  }

  public void readAllBegin(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("readAllBegin", FEATURE);
  }

  public Status readAllEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("readAllEnd", FEATURE);
  }

  public void readOrderedBegin(@Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("readOrderedBegin", FEATURE);
  }

  public Status readOrderedEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("readOrderedEnd", FEATURE);
  }

  public Status writeAt(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("writeAt", FEATURE);
  }

  public Status writeAtAll(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("writeAtAll", FEATURE);
  }

  public Request iWriteAt(long place, @Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iWriteAt", FEATURE);
  }

  public Request iWriteAtAll(long place, @Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iWriteAtAll", FEATURE);
  }

  public Status write(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("write", FEATURE);
  }

  public Status writeAll(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("writeAll", FEATURE);
  }

  public Request iWrite(@Nullable Buffer buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("iWrite", FEATURE);
  }

  public Request iWriteAll(@Nullable Buffer buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("iWriteAll", FEATURE);
  }

  public Status writeShared(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("writeShared", FEATURE);
  }

  public Request iWriteShared(@Nullable Buffer buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("iWriteShared", FEATURE);
  }

  public Status writeOrdered(@Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("writeOrdered", FEATURE);
  }

  public void writeAtAllBegin(long place, @Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("writeAtAllBegin", FEATURE);
  }

  public Status writeAtAllEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("writeAtAllEnd", FEATURE);
  }

  public void writeAllBegin(@Nullable Object buffer, int count, Datatype type) throws MPIException {
    throw Calls.unsupported("writeAllBegin", FEATURE);
  }

  public Status writeAllEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("writeAllEnd", FEATURE);
  }

  public void writeOrderedBegin(@Nullable Object buffer, int count, Datatype type)
      throws MPIException {
    throw Calls.unsupported("writeOrderedBegin", FEATURE);
  }

  public Status writeOrderedEnd(@Nullable Object buffer) throws MPIException {
    throw Calls.unsupported("writeOrderedEnd", FEATURE);
  }

  public void seek(long place, int whence) throws MPIException {
    throw Calls.unsupported("seek", FEATURE);
  }

  public long getPosition() throws MPIException {
    throw Calls.unsupported("getPosition", FEATURE);
  }

  public long getByteOffset(long place) throws MPIException {
    throw Calls.unsupported("getByteOffset", FEATURE);
  }

  public void seekShared(long place, int whence) throws MPIException {
    throw Calls.unsupported("seekShared", FEATURE);
  }

  public long getPositionShared() throws MPIException {
    throw Calls.unsupported("getPositionShared", FEATURE);
  }

  public int getTypeExtent(Datatype type) throws MPIException {
    throw Calls.unsupported("getTypeExtent", FEATURE);
  }

  public void setAtomicity(boolean isAtomic) throws MPIException {
    throw Calls.unsupported("setAtomicity", FEATURE);
  }

  public boolean getAtomicity() throws MPIException {
    throw Calls.unsupported("getAtomicity", FEATURE);
  }

  public void sync() throws MPIException {
    throw Calls.unsupported("sync", FEATURE);
  }

  public void setErrhandler(Errhandler handler) throws MPIException {
    throw Calls.unsupported("setErrhandler", FEATURE);
  }

  public Errhandler getErrhandler() throws MPIException {
    throw Calls.unsupported("getErrhandler", FEATURE);
  }

  public void callErrhandler(int code) throws MPIException {
    throw Calls.unsupported("callErrhandler", FEATURE);
  }

  public FileView getView() {
    throw MpiError.unsupported(FEATURE);
  }
}
