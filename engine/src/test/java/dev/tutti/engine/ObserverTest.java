package dev.tutti.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tutti.Blocks;
import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.Request;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.spi.Call;
import dev.tutti.engine.spi.CallKind;
import dev.tutti.engine.spi.Group;
import dev.tutti.engine.spi.Observer;
import dev.tutti.engine.spi.Observer.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ObserverTest implements Observer {
  private final List<String> log = new ArrayList<>();
  private final Network network = new Network(2, Map.of());
  private final Communicator watched =
      new Engine(network.ports.get(0), EngineSettings.of(Map.of()), this).openSession().world();
  private final Communicator peer = network.ranks.get(1);
  private boolean admitting = true;

  @Override
  public void started(Call call) {
    log.add("started " + call);
  }

  @Override
  public boolean admits(Call collective) {
    return admitting;
  }

  @Override
  public void completed(Call call) {
    String data = call.output().map(span -> Arrays.toString(span.toIntArray())).orElse("nothing");
    log.add(
        call.kind()
            + (call.failure().isPresent()
                ? " failed"
                : " gave " + data + ", count " + call.status().count()));
  }

  @Override
  public void waiting(List<? extends Call> calls) {
    calls.forEach(call -> log.add("waiting for " + Arrays.toString(call.awaitedRanks())));
  }

  @Override
  public void answered(Query query, long answer) {
    log.add(query + " " + answer);
  }

  @Test
  void seesEachCallItsOutcomeAndItsData() {
    peer.send(Span.of(new int[] {5}), 0, 3);
    peer.send(Span.of(new int[] {6, 7}), 0, 4);
    network.deliver();

    watched.receive(Span.of(new int[2]), 1, Communicator.ANY_TAG);
    assertThatThrownBy(() -> watched.receive(Span.of(new int[1]), 1, 4))
        .hasMessageContaining("int[2]");
    Request never = watched.receiveAsync(Span.of(new int[1]), Communicator.ANY_SOURCE, 0);
    never.test();
    never.cancel();

    assertThat(log)
        .containsExactly(
            "started receive(int[2], from rank 1, any tag)",
            "waiting for [1]",
            "receive gave [5, 0], count 1",
            "started receive(int[1], from rank 1, tag 4)",
            "receive failed",
            "started receive(int[1], from any rank, tag 0)",
            "TEST 0",
            "receive gave [0], count 0",
            "CANCEL 1");
  }

  @Test
  void seesACollectiveAsOneCallAndCanHoldItBack() {
    admitting = false;
    peer.allreduceAsync(Span.of(new int[] {2}), Op.SUM);
    Request sum = watched.allreduceAsync(Span.of(new int[] {3}), Op.SUM);
    network.deliver();
    assertThat(sum.test()).isFalse();
    assertThat(network.ports.get(0).messagesSent).isZero();

    admitting = true;
    assertThat(sum.test()).isTrue();

    assertThat(log)
        .containsExactly(
            "started allreduce(int[1], SUM)", "TEST 0", "allreduce gave [5], count 0", "TEST 1");
  }

  @Test
  void learnsWhatACallReadsAndWrites() {
    List<Call> calls = new ArrayList<>();
    Communicator comm =
        watchedBy(
            new Observer() {
              @Override
              public void started(Call call) {
                calls.add(call);
              }
            });
    Span in = Span.of(new int[1]);
    Span out = Span.of(new int[1]);
    var _ = comm.sendAsync(in, 1, 3);
    var _ = comm.receiveAsync(out, 1, 4);
    var _ = comm.barrierAsync();
    var _ = comm.reduceAsync(in, out, Op.MAX, 0);
    var _ = comm.reduceAsync(in, out, Op.MIN, 1);
    var _ = comm.tryProbe(1, 5);
    comm.openChannel().prepare("step", (_, _) -> false).start();

    Optional<Object> none = Optional.empty();
    int nobody = Communicator.NO_RANK;
    assertThat(calls)
        .extracting(Call::kind, Call::peer, Call::tag, Call::input, Call::output, Call::op)
        .containsExactly(
            tuple(CallKind.SEND, 1, 3L, Optional.of(in), none, none),
            tuple(CallKind.RECEIVE, 1, 4L, none, Optional.of(out), none),
            tuple(CallKind.BARRIER, nobody, 0L, none, none, none),
            tuple(CallKind.REDUCE, 0, 1L, Optional.of(in), Optional.of(out), Optional.of(Op.MAX)),
            tuple(CallKind.REDUCE, 1, 2L, Optional.of(in), none, Optional.of(Op.MIN)),
            tuple(CallKind.PROBE, 1, 5L, none, none, none),
            tuple(CallKind.ROUTINE, nobody, 0L, none, none, none));
    assertThat(calls.get(3).accesses())
        .containsExactly(new Call.Access(in, false), new Call.Access(out, true));
    assertThat(calls.get(3).awaitedRanks()).containsExactly(1);
    assertThat(calls.get(5)).hasToString("tryProbe(from rank 1, tag 5)");
  }

  @Test
  void learnsWhenWaitsEndRequestsAreReportedAndCommunicatorsComeAndGo() {
    Communicator comm =
        watchedBy(
            new Observer() {
              @Override
              public void opened(Group group) {
                log.add("opened " + group.size());
              }

              @Override
              public void closed(Group group) {
                log.add("closed " + group.size());
              }

              @Override
              public void waiting(List<? extends Call> calls) {
                log.add("waiting for " + calls.size());
              }

              @Override
              public void reported(Call call) {
                log.add("reported " + call.tag());
              }
            });
    network.ports.getFirst().patience = 2;
    Request first = comm.receiveAsync(Span.of(new int[1]), 1, 1);
    Request second = comm.receiveAsync(Span.of(new int[1]), 1, 2);
    Request third = comm.receiveAsync(Span.of(new int[1]), 1, 3);
    peer.send(Span.of(new int[1]), 0, 2);
    Request.awaitAny(first, second);
    peer.send(Span.of(new int[1]), 0, 1);
    first.await();
    first.await();
    third.cancel();
    comm.close();

    assertThat(String.join(", ", log))
        .isEqualTo(
            "opened 2, waiting for 2, waiting for 0, reported 2, waiting for 1, waiting for 0,"
                + " reported 1, reported 3, closed 2");
  }

  @Test
  void seesTheAnswersOfProbesAndOfTestAll() {
    var _ = watched.tryProbe(1, 0);
    Request.testAll(watched.receiveAsync(Span.of(new int[1]), 1, 0));
    assertThat(log).containsSubsequence("probe gave nothing, count 0", "PROBE 0", "TEST 0");
  }

  @Test
  void canMakeACallWorkOnCopies() {
    List<Span> copies = new ArrayList<>();
    List<Boolean> written = new ArrayList<>();
    Communicator comm =
        watchedBy(
            new Observer() {
              @Override
              public void started(Call call) {
                assertThat(call.group().isWorld()).isTrue();
                assertThat(call.group().withId(2).isWorld()).isFalse();
                call.accesses().forEach(access -> written.add(access.isWritten()));
                copies.addAll(call.detach());
              }
            });
    Span own = Span.of(new int[] {1});
    Span all = Span.of(new int[2]);
    Span message = Span.of(new int[1]);
    List<Request> requests =
        List.of(
            comm.gathervAsync(own, Blocks.of(all, 1, 1), 0),
            comm.receiveAsync(message, 1, 0),
            comm.broadcastAsync(own, 0));
    own.setInt(0, -1);
    peer.gatherv(Span.of(new int[] {2}), null, 0);
    peer.send(Span.of(new int[] {3}), 0, 0);
    network.deliver();

    assertThat(Request.testAll(requests)).isTrue();
    assertThat(written).containsExactly(false, true, true, true, false);
    assertThat(copies).map(copy -> copy.getInt(0)).containsExactly(1, 1, 2, 3, 1);
    assertThat(all.toIntArray()).containsOnly(0);
    assertThat(message.getInt(0)).isZero();
  }

  private Communicator watchedBy(Observer observer) {
    return new Engine(network.ports.getFirst(), EngineSettings.of(Map.of()), observer)
        .openSession()
        .world();
  }

  @Test
  void aFailedSendShowsWhatItWasGiven() {
    List<Long> lengths = new ArrayList<>();
    Communicator comm =
        watchedBy(
            new Observer() {
              @Override
              public void completed(Call call) {
                lengths.add(call.input().orElseThrow().length());
              }
            });
    network.ports.getFirst().patience = 20;
    assertThatThrownBy(() -> comm.send(Span.of(new int[5000]), 0, 0))
        .isInstanceOf(TuttiException.class);
    assertThat(lengths).containsExactly(5000L);
  }
}
