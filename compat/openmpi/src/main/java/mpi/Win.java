package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Tutti has no one-sided calls. Programs that mention a window compile, but cannot make one. */
@SuppressWarnings({"exports", "DoNotCallSuggester"})
public final class Win implements Freeable {
  public static final int WIN_NULL = 0;
  public static final int FLAVOR_PRIVATE = 0;
  public static final int FLAVOR_SHARED = 1;

  private static final String FEATURE = "windows (one-sided communication)";

  public Win(Buffer base, int size, int unit, Info info, Comm comm) throws MPIException {
    throw Calls.unsupported("Win", FEATURE);
  }

  public Win(int size, int unit, Info info, Comm comm, Buffer base, int flavor)
      throws MPIException {
    throw Calls.unsupported("Win", FEATURE);
  }

  public Win(Info info, Comm comm) throws MPIException {
    throw Calls.unsupported("Win", FEATURE);
  }

  public void attach(Buffer base, int size) throws MPIException {
    throw Calls.unsupported("attach", FEATURE);
  }

  public void detach(Buffer base) throws MPIException {
    throw Calls.unsupported("detach", FEATURE);
  }

  public Group getGroup() throws MPIException {
    throw Calls.unsupported("getGroup", FEATURE);
  }

  public void put(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    throw Calls.unsupported("put", FEATURE);
  }

  public void get(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    throw Calls.unsupported("get", FEATURE);
  }

  public void accumulate(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    throw Calls.unsupported("accumulate", FEATURE);
  }

  public void fence(int assertion) throws MPIException {
    throw Calls.unsupported("fence", FEATURE);
  }

  public void start(Group group, int assertion) throws MPIException {
    throw Calls.unsupported("start", FEATURE);
  }

  public void complete() throws MPIException {
    throw Calls.unsupported("complete", FEATURE);
  }

  public void post(Group group, int assertion) throws MPIException {
    throw Calls.unsupported("post", FEATURE);
  }

  public void waitFor() throws MPIException {
    throw Calls.unsupported("waitFor", FEATURE);
  }

  public boolean test() throws MPIException {
    throw Calls.unsupported("test", FEATURE);
  }

  public void lock(int lockType, int rank, int assertion) throws MPIException {
    throw Calls.unsupported("lock", FEATURE);
  }

  public void unlock(int rank) throws MPIException {
    throw Calls.unsupported("unlock", FEATURE);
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

  public static int createKeyval() throws MPIException {
    throw Calls.unsupported("createKeyval", FEATURE);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    throw Calls.unsupported("freeKeyval", FEATURE);
  }

  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    throw Calls.unsupported("setAttr", FEATURE);
  }

  public Object getAttr(int keyval) throws MPIException {
    throw Calls.unsupported("getAttr", FEATURE);
  }

  public void deleteAttr(int keyval) throws MPIException {
    throw Calls.unsupported("deleteAttr", FEATURE);
  }

  public Info getInfo() throws MPIException {
    throw Calls.unsupported("getInfo", FEATURE);
  }

  public void setInfo(Info info) throws MPIException {
    throw Calls.unsupported("setInfo", FEATURE);
  }

  public final Request rPut(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    throw Calls.unsupported("rPut", FEATURE);
  }

  public final Request rGet(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    throw Calls.unsupported("rGet", FEATURE);
  }

  public Request rAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    throw Calls.unsupported("rAccumulate", FEATURE);
  }

  public void getAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    throw Calls.unsupported("getAccumulate", FEATURE);
  }

  public Request rGetAccumulate(
      Buffer origin,
      int count,
      Datatype type,
      Buffer result,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetOffset,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    throw Calls.unsupported("rGetAccumulate", FEATURE);
  }

  public void lockAll(int assertion) throws MPIException {
    throw Calls.unsupported("lockAll", FEATURE);
  }

  public void unlockAll() throws MPIException {
    throw Calls.unsupported("unlockAll", FEATURE);
  }

  public void sync() throws MPIException {
    throw Calls.unsupported("sync", FEATURE);
  }

  public void flush(int rank) throws MPIException {
    throw Calls.unsupported("flush", FEATURE);
  }

  public void flushAll() throws MPIException {
    throw Calls.unsupported("flushAll", FEATURE);
  }

  public void compareAndSwap(
      Buffer origin,
      Buffer compared,
      Buffer result,
      Datatype targetType,
      int targetRank,
      int targetOffset)
      throws MPIException {
    throw Calls.unsupported("compareAndSwap", FEATURE);
  }

  public void fetchAndOp(
      Buffer origin, Buffer result, Datatype type, int targetRank, int targetOffset, Op op)
      throws MPIException {
    throw Calls.unsupported("fetchAndOp", FEATURE);
  }

  public void flushLocal(int rank) throws MPIException {
    throw Calls.unsupported("flushLocal", FEATURE);
  }

  public void flushLocalAll() throws MPIException {
    throw Calls.unsupported("flushLocalAll", FEATURE);
  }

  public String getName() throws MPIException {
    throw Calls.unsupported("getName", FEATURE);
  }

  public void setName(String name) throws MPIException {
    throw Calls.unsupported("setName", FEATURE);
  }

  @Override
  public void free() throws MPIException {
    throw Calls.unsupported("free", FEATURE);
  }
}
