package dev.tutti.simulator.corpus;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.simulator.corpus.Corpus.forEachSendAndReceive;
import static dev.tutti.simulator.corpus.Corpus.ints;
import static dev.tutti.simulator.corpus.Corpus.require;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.corpus.Collective.Arguments;
import java.util.List;

/** Programs that count on an order which nothing enforces. */
final class RaceErrors {
  private RaceErrors() {}

  static Corpus messageRace() {
    Corpus corpus = new Corpus("Message race");
    forEachSendAndReceive((send, receive) -> {
      String forms = ": " + send + ", " + receive;
      corpus.add(
          "expects senders in rank order" + forms,
          4,
          Kind.EXCEPTION,
          (comm, faulty) -> {
            if (!comm.isRoot()) {
              send.send(comm, ints(comm.rank()), 0, 0);
              return;
            }
            for (int expected = 1; expected < comm.size(); expected++) {
              Span got = ints(0);
              int source = receive.receive(comm, got, ANY_SOURCE, 0);
              require(got.getInt(0) == (faulty ? expected : source));
            }
          });
      corpus.add(
          "a wildcard takes a named receive's message" + forms,
          3,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            if (comm.isRoot()) {
              int first = receive.receive(comm, ints(0), ANY_SOURCE, 0);
              receive.receive(comm, ints(0), faulty ? 2 : 3 - first, 0);
            } else {
              send.send(comm, ints(1), 0, 0);
            }
            comm.barrier();
          });
      corpus.add(
          "a later message overtakes a buffered one" + forms,
          3,
          Kind.EXCEPTION,
          (comm, faulty) -> {
            if (comm.isRoot()) {
              require(receive.receive(comm, ints(0), faulty ? ANY_SOURCE : 1, 0) == 1);
              receive.receive(comm, ints(0), ANY_SOURCE, 0);
            } else if (comm.rank() == 1) {
              send.send(comm, ints(1), 0, 0);
              send.send(comm, ints(1), 2, 0);
            } else {
              receive.receive(comm, ints(0), 1, 0);
              send.send(comm, ints(2), 0, 0);
            }
          });
    });
    for (Collective collective :
        List.of(
            Collective.BROADCAST,
            Collective.SCATTER,
            Collective.SCATTERV,
            Collective.REDUCE,
            Collective.GATHER,
            Collective.GATHERV)) {
      for (boolean async : List.of(false, true)) {
        corpus.add(
            "takes " + collective + " for a barrier, async " + async,
            3,
            Kind.EXCEPTION,
            (comm, faulty) -> phases(comm, faulty ? collective : Collective.BARRIER, async));
      }
    }
    Form.WITH_REQUESTS.forEach(form -> completionRaces(corpus, form));
    corpus.add(
        "expects a probe to find the lower rank",
        3,
        Kind.EXCEPTION,
        (comm, faulty) -> {
          if (!comm.isRoot()) {
            comm.send(Span.of(new int[comm.rank()]), 0, 0);
            return;
          }
          for (int i = 1; i <= 2; i++) {
            require(comm.receive(faulty ? ANY_SOURCE : i, 0).data().length() == i);
          }
        });
    return corpus;
  }

  /** Rank 1 sends before the collective, and rank 2 after it. */
  private static void phases(Communicator comm, Collective collective, boolean async) {
    if (comm.isRoot()) {
      require(Form.BLOCKING.receive(comm, ints(0), ANY_SOURCE, 0) == 1);
    } else if (comm.rank() == 1) {
      comm.send(ints(1), 0, 0);
    }
    boolean rootWaits =
        collective == Collective.REDUCE
            || collective == Collective.GATHER
            || collective == Collective.GATHERV;
    collective.call(comm, async, new Arguments(rootWaits ? 0 : 2, Op.SUM, ElementType.INT, 1));
    if (comm.isRoot()) {
      comm.receive(ANY_SOURCE, 0);
    } else if (comm.rank() == 2) {
      comm.send(ints(2), 0, 0);
    }
  }

  private static void completionRaces(Corpus corpus, Form form) {
    corpus.add(
        "expects awaitAny to go in order: " + form,
        3,
        Kind.EXCEPTION,
        (comm, faulty) -> {
          if (!comm.isRoot()) {
            form.send(comm, ints(1), 0, 0);
            return;
          }
          List<Request> requests =
              List.of(
                  form.startReceive(comm, ints(0), 1, 0), form.startReceive(comm, ints(0), 2, 0));
          int first = Request.awaitAny(requests);
          require(Request.awaitAny(requests) == (faulty ? 1 : 1 - first));
        });
    corpus.add(
        "expects a test to succeed after a barrier: " + form,
        2,
        Kind.EXCEPTION,
        (comm, faulty) -> {
          Request request =
              comm.isRoot()
                  ? form.startReceive(comm, ints(0), 1, 0)
                  : form.startSend(comm, ints(1), 0, 0);
          comm.barrier();
          while (!request.test()) {
            require(!faulty);
          }
        });
    corpus.add(
        "expects a cancel to come too late: " + form,
        2,
        Kind.EXCEPTION,
        (comm, faulty) -> {
          Request request =
              comm.isRoot()
                  ? form.startReceive(comm, ints(0), 1, 0)
                  : form.startSend(comm, ints(1), 0, 0);
          comm.barrier();
          if (comm.isRoot() && request.cancel()) {
            require(!faulty);
            comm.receive(1, 0);
          }
          request.await();
        });
  }
}
