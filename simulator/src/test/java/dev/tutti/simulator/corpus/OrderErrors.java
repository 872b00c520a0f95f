package dev.tutti.simulator.corpus;

import static dev.tutti.Communicator.ANY_SOURCE;
import static dev.tutti.Communicator.ANY_TAG;
import static dev.tutti.simulator.corpus.Corpus.forEachCollective;
import static dev.tutti.simulator.corpus.Corpus.forEachSendAndReceive;
import static dev.tutti.simulator.corpus.Corpus.ints;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.simulator.Finding.Kind;
import java.util.List;

/** Calls in an order that cannot work, or that works only if something buffers. */
final class OrderErrors {
  private OrderErrors() {}

  static Corpus callOrdering() {
    Corpus corpus = new Corpus("Call ordering");
    forEachSendAndReceive((send, receive) -> {
      corpus.add(
          "both receive first: " + send + ", " + receive,
          2,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            int peer = 1 - comm.rank();
            boolean receivesFirst = faulty || comm.isRoot();
            if (!receivesFirst) {
              send.send(comm, ints(1), peer, 0);
            }
            receive.receive(comm, ints(0), peer, 0);
            if (receivesFirst) {
              send.send(comm, ints(1), peer, 0);
            }
          });
      corpus.add(
          "no send: " + send + ", " + receive,
          2,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            if (comm.isRoot()) {
              receive.receive(comm, ints(0), 1, 0);
            } else if (!faulty) {
              send.send(comm, ints(1), 0, 0);
            }
          });
    });
    forEachCollective((first, async) -> {
      for (Collective second : Collective.values()) {
        if (second.compareTo(first) > 0) {
          corpus.add(
              "swapped " + first + " and " + second + ", async " + async,
              2,
              Kind.COLLECTIVE_MISMATCH,
              (comm, faulty) -> {
                List<Collective> order = List.of(first, second);
                (faulty && comm.isRoot() ? order.reversed() : order)
                    .forEach(each -> each.call(comm, async));
              });
        }
      }
      corpus.add(
          "a rank skips " + first + ", async " + async,
          3,
          Kind.COLLECTIVE_MISMATCH,
          (comm, faulty) -> {
            if (!faulty || comm.rank() != 2) {
              first.call(comm, async);
            }
          });
    });
    for (Form form : Form.WITH_REQUESTS) {
      corpus.add(
          "tests for what is never sent: " + form,
          2,
          Kind.POLLING,
          (comm, faulty) -> {
            if (comm.isRoot()) {
              Request request = form.startReceive(comm, ints(0), 1, 0);
              while (!request.test()) {
                Thread.onSpinWait();
              }
            } else if (!faulty) {
              form.send(comm, ints(1), 0, 0);
            }
          });
    }
    corpus.add(
        "probes for what is never sent",
        2,
        Kind.POLLING,
        (comm, faulty) -> {
          if (comm.isRoot()) {
            while (comm.tryProbe(ANY_SOURCE, ANY_TAG).isEmpty()) {
              Thread.onSpinWait();
            }
            comm.receive(1, 0);
          } else if (!faulty) {
            comm.send(ints(1), 0, 0);
          }
        });
    return corpus;
  }

  static Corpus bufferingHazard() {
    Corpus corpus = new Corpus("Buffering hazard");
    forEachSendAndReceive((send, receive) -> {
      for (int ranks : new int[] {2, 4}) {
        corpus.add(
            "all send first round a ring of " + ranks + ": " + send + ", " + receive,
            ranks,
            Kind.DEADLOCK,
            (comm, faulty) -> ring(comm, send, receive, faulty || !comm.isRoot()));
      }
      corpus.add(
          "tags received in reverse: " + send + ", " + receive,
          2,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            for (int tag = 0; tag < 2; tag++) {
              if (comm.isRoot()) {
                send.send(comm, ints(1), 1, tag);
              } else {
                receive.receive(comm, ints(0), 0, faulty ? 1 - tag : tag);
              }
            }
          });
    });
    forEachCollective((collective, async) ->
        corpus.add(
            "a send crosses " + collective + ", async " + async,
            2,
            Kind.DEADLOCK,
            (comm, faulty) -> {
              if (comm.isRoot()) {
                comm.send(ints(1), 1, 0);
              } else if (!faulty) {
                comm.receive(0, 0);
              }
              collective.call(comm, async);
              if (faulty && !comm.isRoot()) {
                comm.receive(0, 0);
              }
            }));
    return corpus;
  }

  /** Right for most inputs; these are the others. */
  static Corpus inputHazard() {
    Corpus corpus = new Corpus("Input hazard");
    forEachSendAndReceive((send, receive) -> {
      corpus.add(
          "pairs up an odd number of ranks: " + send + ", " + receive,
          3,
          Kind.DEADLOCK,
          (comm, faulty) -> {
            if (comm.rank() % 2 == 1) {
              send.send(comm, ints(1), comm.rank() - 1, 0);
            } else if (faulty || comm.rank() + 1 < comm.size()) {
              receive.receive(comm, ints(0), (comm.rank() + 1) % comm.size(), 0);
            }
          });
      corpus.add(
          "assumes equal shares of 7 items: " + send + ", " + receive,
          2,
          Kind.TRUNCATION,
          (comm, faulty) -> {
            int share = 7 / comm.size();
            if (comm.isRoot()) {
              receive.receive(comm, Span.of(new int[faulty ? share : 7 - share]), 1, 0);
            } else {
              send.send(comm, Span.of(new int[7 - share]), 0, 0);
            }
          });
    });
    forEachCollective((collective, async) ->
        corpus.add(
            "a rank with no items skips " + collective + ", async " + async,
            3,
            Kind.COLLECTIVE_MISMATCH,
            (comm, faulty) -> {
              int items = comm.broadcast(2, 0);
              if (!faulty || comm.rank() < items) {
                collective.call(comm, async);
              }
              comm.allreduce(0.5, Op.MAX);
            }));
    return corpus;
  }

  private static void ring(Communicator comm, Form send, Form receive, boolean sendsFirst) {
    int next = (comm.rank() + 1) % comm.size();
    if (sendsFirst) {
      send.send(comm, ints(1), next, 0);
    }
    receive.receive(comm, ints(0), (comm.rank() + comm.size() - 1) % comm.size(), 0);
    if (!sendsFirst) {
      send.send(comm, ints(1), next, 0);
    }
  }
}
