package dev.tutti.testing.conformance;

import dev.tutti.Communicator;
import dev.tutti.ElementType;
import dev.tutti.Op;
import dev.tutti.Span;
import dev.tutti.Status;
import dev.tutti.engine.matching.Contexts;
import dev.tutti.engine.spi.Inbox;
import dev.tutti.engine.spi.Outgoing;
import dev.tutti.engine.spi.Payload;
import dev.tutti.engine.spi.Transport;
import dev.tutti.testing.conformance.QueueTransport.Packet;
import dev.tutti.testing.model.Model;
import dev.tutti.testing.model.ModelOp;
import dev.tutti.testing.model.Values;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Faults that real message-passing code has had. */
final class Faults {
  private Faults() {}

  /** Only the chunked reduction calls the in-place form. */
  static UnaryOperator<Communicator> chunkedReduceAlwaysSums() {
    return Wrapping.communicators(call -> {
      if (call.is("reduce", 3)) {
        call.arguments()[1] = Op.SUM;
      }
      return call.proceed();
    });
  }

  static UnaryOperator<Communicator> gatherScatters() {
    return Wrapping.communicators(call -> {
      Object[] given = call.arguments();
      if (call.is("gather", 3)) {
        call.target().scatter((Span) given[1], (Span) given[0], (int) given[2]);
        return null;
      }
      return call.is("gatherAsync", 3)
          ? call.target().scatterAsync((Span) given[1], (Span) given[0], (int) given[2])
          : call.proceed();
    });
  }

  /** The forward run comes first, and the transposed one keeps its offsets. */
  static UnaryOperator<Communicator> transposingKeepsTheOffsets() {
    return Wrapping.stepsOf(
        "Exchange.run",
        _ -> {
          Map<List<Object>, Object> offsets = new HashMap<>();
          return call -> {
            Object[] given = call.arguments();
            if (call.is("send", 5) || call.is("receive", 5)) {
              given[1] = offsets.computeIfAbsent(List.of(call.name(), given[3]), _ -> given[1]);
            }
            return call.proceed();
          };
        });
  }

  /** Between ranks, the tag no longer says which way a face travels. */
  static UnaryOperator<Communicator> haloTagsLackTheDirection() {
    return Wrapping.stepsOf(
        "halo exchange",
        rank ->
            call -> {
              boolean travels = call.is("send", 5) || call.is("receive", 5);
              if (travels && !call.arguments()[3].equals(rank)) {
                call.arguments()[4] = (long) call.arguments()[4] / 2;
              }
              return call.proceed();
            });
  }

  static UnaryOperator<Communicator> shortReceivesClearTheTail() {
    return Wrapping.communicators(call -> {
      Object result = call.proceed();
      if (call.is("receive", 3)) {
        Span data = (Span) call.arguments()[0];
        long count = ((Status) result).count();
        long tail = data.length() - count;
        Span.zeros(data.type(), tail).copyTo(data.slice(count, tail));
      }
      return result;
    });
  }

  /** Sums floats from left to right, which changes at most the last bits. */
  static UnaryOperator<Communicator> floatsAreSummedInRankOrder() {
    return Wrapping.communicators(call -> {
      Object[] given = call.arguments();
      if (!(call.is("allreduce", 3) || call.is("allreduceAsync", 3))
          || !Op.SUM.equals(given[2])
          || !List.of(ElementType.FLOAT, ElementType.DOUBLE).contains(((Span) given[0]).type())) {
        return call.proceed();
      }
      Span send = (Span) given[0];
      List<Values> byRank =
          Model.scatter(Values.of(call.target().allgather(send)), call.target().size());
      byRank.stream()
          .reduce(ModelOp.of(Op.SUM)::apply)
          .orElseThrow()
          .toSpan()
          .copyTo((Span) given[1]);
      return call.is("allreduce", 3)
          ? null
          : call.target().sendAsync(send, Communicator.NO_RANK, 0);
    });
  }

  /** Bulk data moves in chunks, and the loop forgets a last one that is not full. */
  static Target lastChunkIsDropped(int chunkBytes) {
    return onThreads((rank, queues) ->
        new QueueTransport(rank, queues) {
          @Override
          void store(MemorySegment bytes, Payload target) {
            long size = target.byteSize();
            target.write(0, bytes, 0, size <= chunkBytes ? size : size - size % chunkBytes);
            target.done();
          }
        });
  }

  /** Users' messages wait for the next poll on a stack, instead of in a queue. */
  static Target messagesOvertake() {
    return onThreads((rank, queues) ->
        new QueueTransport(rank, queues) {
          private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();

          @Override
          public void send(Outgoing message) {
            depart(message, () -> super.send(message));
          }

          @Override
          public void offer(Outgoing message) {
            depart(message, () -> super.offer(message));
          }

          @Override
          public boolean poll(Inbox inbox) {
            boolean any = !waiting.isEmpty();
            while (!waiting.isEmpty()) {
              waiting.pop().run();
            }
            return super.poll(inbox) || any;
          }

          private void depart(Outgoing message, Runnable departure) {
            if (Contexts.isUsers(message.context())) {
              waiting.push(departure);
            } else {
              departure.run();
            }
          }
        });
  }

  private static Target onThreads(BiFunction<Integer, List<Queue<Packet>>, Transport> transport) {
    return Target.threads(ranks -> {
      List<Queue<Packet>> queues = QueueTransport.queues(ranks);
      return IntStream.range(0, ranks).mapToObj(rank -> transport.apply(rank, queues)).toList();
    });
  }
}
