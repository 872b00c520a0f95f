package dev.tutti.mpi.protocol;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds out who has finished a session. Telling everybody would cost each rank a connection to
 * every other, so a rank that has waited long asks, and is answered once that is true.
 */
final class FinishedSessions {
  private record Question(MpiPeer from, int session) {}

  /** How many of MPI's collectives this rank has started. */
  long collectivesStarted;

  private final Outbox outbox;
  private final List<Question> unanswered = new ArrayList<>();
  private int finished;
  private boolean silent;

  FinishedSessions(Outbox outbox) {
    this.outbox = outbox;
  }

  /** An answer follows all that the peer sent, but may overtake the end of a bulk send to it. */
  boolean hasFinished(MpiPeer peer, int session) {
    if (peer.finishedSession >= session) {
      return peer.offersDone >= peer.offersItFetched;
    }
    if (peer.askedSession < session) {
      peer.askedSession = session;
      outbox.tell(peer, EnvelopeBuffer.Kind.ASK, session, 0);
    }
    return false;
  }

  void asked(MpiPeer from, int session) {
    if (session > finished) {
      unanswered.add(new Question(from, session));
    } else if (!silent) {
      outbox.tell(from, EnvelopeBuffer.Kind.COLLECTIVES, collectivesStarted, 0);
      outbox.tell(from, EnvelopeBuffer.Kind.FINISHED, finished, from.offersFetched);
    }
  }

  void finish(int session) {
    finished = session;
    List<Question> questions = List.copyOf(unanswered);
    unanswered.clear();
    questions.forEach(question -> asked(question.from, question.session));
  }

  /** Stops answering, once no rank waits any more. */
  void fallSilent() {
    silent = true;
  }
}
