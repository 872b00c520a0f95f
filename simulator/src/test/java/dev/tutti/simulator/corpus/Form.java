package dev.tutti.simulator.corpus;

import dev.tutti.Communicator;
import dev.tutti.PersistentRequest;
import dev.tutti.Request;
import dev.tutti.Span;
import java.util.List;

/** The three ways to make a point-to-point call. */
enum Form {
  BLOCKING,
  ASYNC,
  PERSISTENT;

  static final List<Form> WITH_REQUESTS = List.of(ASYNC, PERSISTENT);

  void send(Communicator comm, Span data, int destination, int tag) {
    if (this == BLOCKING) {
      comm.send(data, destination, tag);
    } else {
      startSend(comm, data, destination, tag).await();
    }
  }

  /** Returns the source. */
  int receive(Communicator comm, Span data, int source, int tag) {
    return (this == BLOCKING
            ? comm.receive(data, source, tag)
            : startReceive(comm, data, source, tag).await())
        .source();
  }

  Request startSend(Communicator comm, Span data, int destination, int tag) {
    return this == PERSISTENT
        ? started(comm.prepareSend(data, destination, tag))
        : comm.sendAsync(data, destination, tag);
  }

  Request startReceive(Communicator comm, Span data, int source, int tag) {
    return this == PERSISTENT
        ? started(comm.prepareReceive(data, source, tag))
        : comm.receiveAsync(data, source, tag);
  }

  private static Request started(PersistentRequest request) {
    request.start();
    return request;
  }
}
