package dev.tutti.simulator.corpus;

import static dev.tutti.simulator.corpus.Corpus.forEachCollective;
import static dev.tutti.simulator.corpus.Corpus.forEachSendAndReceive;
import static dev.tutti.simulator.corpus.Corpus.ints;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.corpus.Collective.Arguments;
import java.util.List;

/** Arguments that are wrong in themselves, or that do not match another rank's. */
final class ParameterErrors {
  private ParameterErrors() {}

  private record Envelope(int peer, int tag, Span data) {}

  static Corpus invalidParameter() {
    Corpus corpus = new Corpus("Invalid parameter");
    for (Form form : Form.values()) {
      for (Envelope bad :
          List.of(
              new Envelope(2, 0, ints(0)),
              new Envelope(-7, 0, ints(0)),
              new Envelope(0, -2, ints(0)),
              new Envelope(0, 0, null))) {
        corpus.add(
            form + " send with " + bad,
            2,
            Kind.INVALID_ARGUMENT,
            (comm, faulty) -> exchange(comm, form, form, faulty ? bad : usual(0), usual(1)));
        corpus.add(
            form + " receive with " + bad,
            2,
            Kind.INVALID_ARGUMENT,
            (comm, faulty) -> exchange(comm, form, form, usual(0), faulty ? bad : usual(1)));
      }
      corpus.add(
          form + " on a closed communicator",
          2,
          Kind.USE_AFTER_CLOSE,
          (comm, faulty) -> {
            try (Communicator copy = comm.duplicate()) {
              closeIf(faulty, copy);
              exchange(copy, form, form, usual(0), usual(1));
            }
          });
    }
    forEachCollective((collective, async) -> {
      String name = collective + ", async " + async;
      if (collective.hasRoot()) {
        corpus.add(
            "bad root of " + name,
            2,
            Kind.INVALID_ARGUMENT,
            (comm, faulty) ->
                collective.call(
                    comm, async, new Arguments(faulty ? 2 : 1, Op.SUM, ElementType.INT, 1)));
      }
      if (collective.hasOp()) {
        corpus.add(
            "bad op of " + name,
            2,
            Kind.INVALID_ARGUMENT,
            (comm, faulty) ->
                collective.call(
                    comm,
                    async,
                    new Arguments(0, faulty ? Op.BIT_OR : Op.MAX, ElementType.FLOAT, 1)));
      }
      corpus.add(
          "closed communicator of " + name,
          2,
          Kind.USE_AFTER_CLOSE,
          (comm, faulty) -> {
            try (Communicator copy = comm.duplicate()) {
              closeIf(faulty, copy);
              collective.call(copy, async);
            }
          });
    });
    return corpus;
  }

  static Corpus parameterMatching() {
    Corpus corpus = new Corpus("Parameter matching");
    forEachSendAndReceive((send, receive) -> {
      String forms = ": " + send + ", " + receive;
      corpus.add(
          "other tag" + forms,
          2,
          Kind.DEADLOCK,
          (comm, faulty) ->
              exchange(comm, send, receive, new Envelope(0, faulty ? 1 : 0, ints(0)), usual(1)));
      corpus.add(
          "other type" + forms,
          2,
          Kind.TYPE_MISMATCH,
          (comm, faulty) ->
              exchange(
                  comm,
                  send,
                  receive,
                  new Envelope(0, 0, faulty ? Span.of(new float[1]) : ints(0)),
                  usual(1)));
      corpus.add(
          "too long" + forms,
          2,
          Kind.TRUNCATION,
          (comm, faulty) ->
              exchange(
                  comm, send, receive, new Envelope(0, 0, faulty ? ints(1, 2) : ints()), usual(1)));
      corpus.add(
          "other communicator" + forms,
          2,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            try (Communicator copy = comm.duplicate()) {
              exchange(faulty && comm.isRoot() ? comm : copy, send, receive, usual(0), usual(1));
            }
          });
    });
    forEachCollective((collective, async) -> {
      if (collective.hasRoot()) {
        disagree(corpus, collective, async, new Arguments(1, Op.SUM, ElementType.INT, 2));
      }
      if (collective.hasOp()) {
        disagree(corpus, collective, async, new Arguments(0, Op.MAX, ElementType.INT, 2));
      }
      if (collective != Collective.BARRIER) {
        disagree(corpus, collective, async, new Arguments(0, Op.SUM, ElementType.FLOAT, 2));
        disagree(corpus, collective, async, new Arguments(0, Op.SUM, ElementType.INT, 1));
      }
    });
    return corpus;
  }

  private static void disagree(
      Corpus corpus, Collective collective, boolean async, Arguments other) {
    corpus.add(
        collective + ", async " + async + ", with " + other,
        3,
        Kind.COLLECTIVE_MISMATCH,
        (comm, faulty) ->
            collective.call(comm, async, faulty && comm.rank() != 2 ? Arguments.USUAL : other));
  }

  /** Rank 1 sends to rank 0. */
  private static void exchange(
      Communicator comm, Form send, Form receive, Envelope sent, Envelope received) {
    if (comm.isRoot()) {
      receive.receive(comm, received.data, received.peer, received.tag);
    } else {
      send.send(comm, sent.data, sent.peer, sent.tag);
    }
  }

  private static Envelope usual(int peer) {
    return new Envelope(peer, 0, ints(0));
  }

  private static void closeIf(boolean faulty, Communicator comm) {
    if (faulty) {
      comm.close();
    }
  }
}
