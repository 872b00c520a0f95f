package dev.tutti.toolkit.call;

import static java.util.Objects.requireNonNull;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of the toolkit on one rank. It names the call in errors, and lets ranks fail alike. */
public final class Call {
  /** Work on files that does not communicate. */
  public interface FileWork<T> {
    T run() throws IOException;
  }

  /** Such work without a result. */
  public interface FileAction {
    void run() throws IOException;
  }

  private final Communicator comm;
  private final String name;

  public Call(Communicator comm, String name) {
    this.comm = requireNonNull(comm, () -> name + ": the communicator is null").calledAs(name);
    this.name = name;
  }

  /** The communicator, whose calls have this call's name in errors and reports. */
  public Communicator comm() {
    return comm;
  }

  public TuttiException error(Kind kind, String problem, @Nullable Throwable cause) {
    return new TuttiException(kind, message(comm.rank(), problem), cause);
  }

  public TuttiException invalid(String problem) {
    return error(Kind.INVALID_ARGUMENT, problem, null);
  }

  public <T> T present(@Nullable T value, String what) {
    if (value == null) {
      throw invalid(what + " is null");
    }
    return value;
  }

  /** Collectively checks that every rank describes an argument as rank 0 does. */
  public void requireSame(String what, String mine) {
    String atRoot = comm.broadcastString(mine, 0);
    String problem =
        mine.equals(atRoot)
            ? null
            : "%s is %s here, but %s on rank 0".formatted(what, mine, atRoot);
    firstProblem(problem)
        .ifPresent(message -> {
          throw new TuttiException(Kind.COLLECTIVE_MISMATCH, message);
        });
  }

  /**
   * Collectively does each rank's work.
   *
   * @throws IOException on every rank, with the message of the lowest rank whose work threw
   */
  public <T> T together(Path subject, FileWork<T> work) throws IOException {
    T result = null;
    IOException failure = null;
    try {
      result = work.run();
    } catch (IOException e) {
      failure = e;
    }
    Optional<String> first = firstProblem(failure == null ? null : describe(subject, failure));
    if (first.isPresent()) {
      throw new IOException(first.get(), failure);
    }
    return requireNonNull(result);
  }

  /** Like {@link #together}, but only rank 0 works. All get its result. */
  public String fromRoot(Path subject, FileWork<String> work) throws IOException {
    return comm.broadcastString(together(subject, () -> comm.isRoot() ? work.run() : ""), 0);
  }

  /** Like {@link #together}, for work without a result. */
  public void everywhere(Path subject, FileAction action) throws IOException {
    var _ =
        together(
            subject,
            () -> {
              action.run();
              return true;
            });
  }

  /** Like {@link #everywhere}, but only rank 0 works. */
  public void atRoot(Path subject, FileAction action) throws IOException {
    everywhere(subject, comm.isRoot() ? action : () -> {});
  }

  /** Some of the JDK's exceptions say what happened only by their class. */
  public static String describe(Path subject, IOException failure) {
    return switch (failure) {
      case NoSuchFileException e -> e.getFile() + ": there is no such file or folder";
      case AccessDeniedException e -> e.getFile() + ": permission is denied";
      case FileAlreadyExistsException e -> e.getFile() + ": a file of that name is in the way";
      case FileSystemException e when e.getReason() != null -> "" + e.getMessage();
      default ->
          subject
              + ": "
              + (failure.getClass() == IOException.class ? failure.getMessage() : failure);
    };
  }

  private Optional<String> firstProblem(@Nullable String problem) {
    int first = comm.allreduce(problem == null ? comm.size() : comm.rank(), Op.MIN);
    return first == comm.size()
        ? Optional.empty()
        : Optional.of(message(first, comm.broadcastString(problem, first)));
  }

  private String message(int rank, String problem) {
    return name + " on rank " + rank + ": " + problem;
  }
}
