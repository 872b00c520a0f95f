package dev.tutti.simulator.corpus;

import static dev.tutti.simulator.corpus.Corpus.forEachSendAndReceive;
import static dev.tutti.simulator.corpus.Corpus.ints;
import static dev.tutti.simulator.corpus.Corpus.require;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.simulator.Finding.Kind;
import dev.tutti.simulator.corpus.Collective.Arguments;
import dev.tutti.simulator.corpus.Collective.Buffers;
import java.util.List;
import java.util.function.Function;

/** Spans, requests and communicators that are used or dropped at the wrong time. */
final class OwnershipErrors {
  private OwnershipErrors() {}

  static Corpus localConcurrency() {
    Corpus corpus = new Corpus("Local concurrency");
    for (Form form : Form.WITH_REQUESTS) {
      for (int culprit : new int[] {0, 1}) {
        String side = (culprit == 0 ? "receive" : "send") + ": " + form;
        corpus.add(
            "writes under a " + side,
            2,
            Kind.SPAN_CHANGED_WHILE_PENDING,
            (comm, faulty) -> {
              Span data = ints(1, 2);
              touch(
                  faulty && comm.rank() == culprit,
                  start(comm, form, data),
                  () -> data.setInt(1, 9));
            });
        corpus.add(
            "frees under a " + side,
            2,
            Kind.MEMORY_FREED_WHILE_PENDING,
            (comm, faulty) -> {
              Span data = comm.allocateInts(2);
              touch(
                  faulty && comm.rank() == culprit, start(comm, form, data), () -> comm.free(data));
            });
      }
      corpus.add(
          "reads before the await: " + form,
          2,
          Kind.EXCEPTION,
          (comm, faulty) -> {
            Span data = comm.isRoot() ? ints(7, 8) : ints(7);
            Request request = start(comm, form, data);
            comm.barrier();
            touch(
                faulty,
                request,
                () -> require(data.getInt(0) == 7 && (!comm.isRoot() || data.getInt(1) == 8)));
          });
      for (Form second : Form.values()) {
        corpus.add(
            "overlapping receives: " + form + ", " + second,
            2,
            Kind.OVERLAPPING_SPANS,
            (comm, faulty) -> {
              Span data = ints(0, 0, 0, 0);
              Request first = start(comm, form, data.slice(0, 2));
              if (comm.isRoot()) {
                second.receive(comm, data.slice(faulty ? 1 : 2, 2), 1, 1);
              } else {
                second.send(comm, data.slice(0, 2), 0, 1);
              }
              first.await();
            });
      }
    }
    for (Collective collective : Collective.values()) {
      if (collective != Collective.BARRIER) {
        corpus.add(
            "writes under " + collective,
            2,
            Kind.SPAN_CHANGED_WHILE_PENDING,
            (comm, faulty) -> {
              Buffers buffers = new Buffers(comm, Arguments.USUAL);
              touch(
                  faulty,
                  collective.start(comm, buffers),
                  () ->
                      List.of(buffers.in, buffers.allIn.span()).forEach(span -> span.setInt(0, 9)));
            });
      }
    }
    return corpus;
  }

  static Corpus requestLifecycle() {
    Corpus corpus = new Corpus("Request lifecycle");
    for (int culprit : new int[] {0, 1}) {
      String side = culprit == 0 ? "receive" : "send";
      for (Form form : Form.WITH_REQUESTS) {
        corpus.add(
            "never awaits a " + side + ": " + form,
            2,
            Kind.REQUEST_NEVER_COMPLETED,
            (comm, faulty) -> {
              Request request = start(comm, form, ints(1));
              if (!faulty || comm.rank() != culprit) {
                request.await();
              }
            });
      }
      corpus.add(
          "restarts a pending " + side,
          2,
          Kind.REQUEST_STARTED_TWICE,
          (comm, faulty) -> {
            PersistentRequest request = (PersistentRequest) start(comm, Form.PERSISTENT, ints(1));
            touch(faulty && comm.rank() == culprit, request, request::start);
            request.await();
          });
      corpus.add(
          "starts a closed " + side,
          2,
          Kind.USE_AFTER_CLOSE,
          (comm, faulty) -> {
            PersistentRequest request = (PersistentRequest) start(comm, Form.PERSISTENT, ints(1));
            request.await();
            if (faulty && comm.rank() == culprit) {
              request.close();
            }
            request.start();
            request.await();
          });
    }
    for (Collective collective : Collective.values()) {
      corpus.add(
          "never awaits " + collective,
          2,
          Kind.REQUEST_NEVER_COMPLETED,
          (comm, faulty) -> {
            Request request = collective.start(comm, new Buffers(comm, Arguments.USUAL));
            if (!faulty || comm.isRoot()) {
              request.await();
            }
          });
    }
    return corpus;
  }

  static Corpus resourceLeak() {
    Corpus corpus = new Corpus("Resource leak");
    List<Function<Communicator, Communicator>> makers =
        List.of(
            Communicator::duplicate,
            comm -> comm.split(comm.rank() % 2),
            Communicator::splitByHost);
    for (Function<Communicator, Communicator> maker : makers) {
      corpus.add(
          "never closes communicator " + makers.indexOf(maker),
          3,
          Kind.COMMUNICATOR_NOT_CLOSED,
          (comm, faulty) -> {
            Communicator made = maker.apply(comm);
            made.barrier();
            if (!faulty || comm.rank() != 1) {
              made.close();
            }
          });
    }
    forEachSendAndReceive((send, receive) ->
        corpus.add(
            "one message too many: " + send + ", " + receive,
            2,
            Kind.MESSAGE_NEVER_RECEIVED,
            (comm, faulty) -> {
              for (int i = 0; i < (faulty && comm.isRoot() ? 1 : 2); i++) {
                if (comm.isRoot()) {
                  receive.receive(comm, ints(0), 1, 0);
                } else {
                  send.send(comm, ints(1), 0, 0);
                }
              }
            }));
    return corpus;
  }

  /** Rank 1 sends to rank 0. */
  private static Request start(Communicator comm, Form form, Span data) {
    return comm.isRoot() ? form.startReceive(comm, data, 1, 0) : form.startSend(comm, data, 0, 0);
  }

  private static void touch(boolean early, Request request, Runnable action) {
    if (early) {
      action.run();
    }
    request.await();
    if (!early) {
      action.run();
    }
  }
}
