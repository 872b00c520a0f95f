package dev.tutti.sharedmemory.protocol;

import static dev.tutti.sharedmemory.protocol.Endpoint.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.engine.link.Link;
import dev.tutti.engine.spi.Group;
import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.protocol.Endpoint.Arrival;
import dev.tutti.sharedmemory.ring.RingChannels;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChannelTransportTest {
  private static final int RING_BYTES = RingChannels.SIZES.leastBytes();
  private static final int MANY_RINGS_BYTES = 100 * RING_BYTES;

  private final ChannelFixture channels = new ChannelFixture(RingChannels::new, RING_BYTES);
  private final ControlFile control =
      ControlFile.create(channels.directory, 3, RING_BYTES, channels.arena);
  private final Endpoint sender = new Endpoint(0, control, channels);
  private final Endpoint receiver = new Endpoint(1, control, channels);

  ChannelTransportTest() throws IOException {}

  @AfterEach
  void removeFiles() throws Exception {
    channels.close();
  }

  @Test
  void manyOffersCanBeFetchedInReverse() {
    List<Parcel> sent = messages(100_000);
    sent.forEach(sender::offer);
    settle(sender, receiver);
    assertThat(sent).noneMatch(message -> message.isDone);

    receiver.arrivals.reversed().forEach(receiver::fetch);
    settle(sender, receiver);
    for (int i = 0; i < sent.size(); i++) {
      receiver.arrivals.get(i).assertIs(sent.get(i));
    }
  }

  @Test
  void anEmptyTargetDiscardsTheMessageUnread() {
    Parcel message = Parcel.to(1, 0, MANY_RINGS_BYTES);
    Parcel nothing = Parcel.target(0);
    receiver.whenOffered = offer -> receiver.transport.to(0).fetch(offer.transfer(), nothing);
    sender.offer(message);
    receiver.poll();
    sender.poll();
    assertThat(message.isDone && nothing.isDone).isTrue();
    assertThat(receiver.poll()).isFalse();
  }

  @Test
  void anEnvelopeOvertakesQueuedBulkData() {
    Arrival bulk = startLongTransfer();
    sender.send(Parcel.to(1, 1, 500));
    while (receiver.arrivals.size() < 2) {
      assertThat(List.of(sender.poll(), receiver.poll())).contains(true);
    }
    assertThat(bulk.data().isDone).isFalse();
  }

  @Test
  void aSendFromDoneQueuesBehindEarlierOnes() {
    List<Parcel> sent = messages(101);
    sent.get(50).whenDone = () -> sender.send(sent.getLast());
    sent.subList(0, 100).forEach(sender::send);
    settle(sender, receiver);
    assertThat(receiver.arrivals)
        .extracting(Arrival::tag)
        .isEqualTo(sent.stream().map(Parcel::tag).toList());
  }

  @Test
  void aBusyPeerDoesNotDelayAnother() {
    messages(1000).forEach(sender::send);
    new Endpoint(2, control, channels).send(Parcel.to(1, 0, 8));
    receiver.poll();
    assertThat(receiver.arrivals).extracting(Arrival::source).contains(0, 2);
  }

  @Test
  void finishWaitsUntilQueuedEnvelopesHaveLeft() {
    messages(1000).forEach(sender::send);
    var finishing = CompletableFuture.runAsync(() -> sender.transport.finish(1, sender));
    while (!receiver.transport.hasFinished(0, 1)) {
      receiver.poll();
    }
    finishing.join();
    assertThat(receiver.arrivals).hasSize(1000);
    assertThat(receiver.transport.hasFinished(0, 2)).isFalse();
  }

  @Test
  void finishDoesNotWaitForAPeerThatHasLeft() {
    messages(1000).forEach(sender::send);
    receiver.transport.finish(1, receiver);
    sender.transport.begin(1, Group.world(1, 2));
    assertThat(control.isOpen(0)).isTrue();
    sender.transport.finish(1, sender);
    assertThat(control.isOpen(0)).isFalse();
  }

  @Test
  void anExitedPeerIsFinishedOnlyOnceItsMessagesAreDelivered() {
    Parcel message = Parcel.to(1, 5, 100);
    sender.send(message);
    control.markExited(0);
    assertThat(receiver.transport.hasFinished(0, 1)).isFalse();
    receiver.poll();
    receiver.arrivals.getFirst().assertIs(message);
    assertThat(receiver.transport.hasFinished(0, 7)).isTrue();
  }

  @Test
  void aFinishedPeerStillServesItsOffers() {
    Arrival bulk = startLongTransfer();
    sender.transport.finish(1, sender);
    settle(receiver);
    assertThat(receiver.transport.hasFinished(0, 1)).isFalse();
    settle(sender, receiver);
    assertThat(bulk.data().isDone).isTrue();
    assertThat(receiver.transport.hasFinished(0, 1)).isTrue();
  }

  @Test
  void aSenderThatExitsMidTransferIsAnError() {
    startLongTransfer();
    control.markExited(0);
    assertThatThrownBy(() -> settle(receiver))
        .isInstanceOf(TuttiException.class)
        .hasMessage("receive on rank 1: rank 0 exited before it had sent all of a message");
  }

  @Test
  void aReceiverThatExitsMidTransferCountsAsFinished() {
    startLongTransfer();
    control.markExited(1);
    settle(sender);
    assertThat(sender.transport.hasFinished(1, 1)).isTrue();
  }

  @Test
  void aChannelThatCannotBeReservedEndsTheJobWithTheRemedy() throws IOException {
    Files.createDirectory(channels.directory.resolve("ring-0-1"));
    assertThatThrownBy(() -> sender.send(Parcel.to(1, 0, 8)))
        .hasMessageContainingAll("on rank 0", "cannot reserve 4 KiB", "tutti.shm.budget");
  }

  @Test
  void aSharedMessageIsTakenWithoutItsSender() {
    Parcel message = offerShared(MANY_RINGS_BYTES);
    receiver.whenOffered = receiver::fetch;
    receiver.poll();
    assertThat(receiver.arrivals.getFirst().data().isDone).isTrue();
    assertThat(message.copiedBytes).isZero();
    sender.poll();
    receiver.arrivals.getFirst().assertIs(message);
  }

  @Test
  void betweenSharedSpansEachRankCopiesHalfOfTheFirstOffer() {
    Parcel first = offerShared(MANY_RINGS_BYTES + 3);
    Parcel second = offerShared(MANY_RINGS_BYTES);
    receiver.whenOffered = this::fetchIntoSharedMemory;
    settle(sender, receiver);
    receiver.arrivals.getFirst().assertIs(first);
    receiver.arrivals.getLast().assertIs(second);
    assertThat(first.copiedBytes).isEqualTo(MANY_RINGS_BYTES / 2);
    assertThat(receiver.arrivals.getFirst().data().copiedBytes).isEqualTo(MANY_RINGS_BYTES / 2 + 3);
    assertThat(second.copiedBytes).isZero();
  }

  @Test
  void aHalfWaitsForRoomInBothChannels() {
    Parcel message = offerShared(MANY_RINGS_BYTES);
    receiver.poll();
    for (int i = 0; i < 100; i++) {
      sender.send(Parcel.to(1, i, 8));
      receiver.send(Parcel.to(0, i, 8));
    }
    fetchIntoSharedMemory(receiver.arrivals.getFirst());
    settle(sender, receiver);
    receiver.arrivals.getFirst().assertIs(message);
    assertThat(message.copiedBytes).isEqualTo(MANY_RINGS_BYTES / 2);
  }

  @Test
  void theFastLaneTakesOnlyTheMessageThatWasAskedFor() {
    Link lane = receiver.transport.to(0);
    sender.send(Parcel.to(1, 0, 8));
    receiver.poll();
    assertThat(sender.transport.to(1).trySend(5, 6, Span.of(new int[] {1, 2, 3}), 1, 2)).isTrue();
    Span target = Span.of(new int[4]);

    assertThat(receiver.transport.to(2).tryReceive(5, 6, target, 0, 0, 4)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(4, 6, target, 0, 0, 4)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(5, 7, target, 0, 0, 4)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(5, 6, target, 0, 0, 1)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(5, 6, target, 0, 3, 4)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(5, 6, Span.of(new float[4]), 0, 0, 4)).isEqualTo(Link.NOTHING);
    assertThat(lane.tryReceive(5, 6, target, 1, 0, 3)).isEqualTo(2);
    assertThat(target.toIntArray()).containsExactly(0, 2, 3, 0);
    assertThat(receiver.poll()).isFalse();
  }

  @Test
  void theFastLaneOvertakesNoQueuedMessage() {
    messages(100).forEach(sender::send);
    settle(receiver);
    assertThat(sender.transport.to(1).trySend(0, 0, Span.of(new int[1]), 0, 1)).isFalse();
  }

  private Parcel offerShared(int bytes) {
    control.grantHeap(4 << 20);
    Parcel message = Parcel.to(1, bytes, bytes);
    message.share(sender.heap);
    sender.offer(message);
    return message;
  }

  private void fetchIntoSharedMemory(Arrival offer) {
    offer.data().share(receiver.heap);
    receiver.fetch(offer);
  }

  private Arrival startLongTransfer() {
    receiver.whenOffered = receiver::fetch;
    sender.offer(Parcel.to(1, 0, MANY_RINGS_BYTES));
    receiver.poll();
    sender.poll();
    return receiver.arrivals.getFirst();
  }

  private static List<Parcel> messages(int count) {
    return IntStream.range(0, count).mapToObj(tag -> Parcel.to(1, tag, 8)).toList();
  }
}
