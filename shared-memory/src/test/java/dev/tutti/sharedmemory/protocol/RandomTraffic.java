package dev.tutti.sharedmemory.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.sharedmemory.channel.ChannelFixture;
import dev.tutti.sharedmemory.channel.ChannelSizes;
import dev.tutti.sharedmemory.control.ControlFile;
import dev.tutti.sharedmemory.protocol.Endpoint.Arrival;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Two transports take random turns at sending, offering, fetching and polling. */
public final class RandomTraffic {
  private static final int STEPS = 400;

  private RandomTraffic() {}

  /** Fails unless all arrives, whole and in order. */
  public static void exchange(ChannelFixture.Kind kind, ChannelSizes sizes, Random random)
      throws Exception {
    int channelBytes = sizes.fit(random.nextInt(1 << random.nextInt(10, 20)));
    try (ChannelFixture channels = new ChannelFixture(kind, channelBytes)) {
      ControlFile control = ControlFile.create(channels.directory, 2, channelBytes, channels.arena);
      control.grantHeap(random.nextBoolean() ? 256 << 10 : 0);
      List<Side> sides =
          List.of(
              new Side(new Endpoint(0, control, channels), random),
              new Side(new Endpoint(1, control, channels), random));
      for (int step = 0; step < STEPS; step++) {
        sides.get(random.nextInt(2)).step();
      }
      sides.forEach(Side::fetchFromNowOn);
      Endpoint.settle(sides.get(0).endpoint, sides.get(1).endpoint);
      sides.get(0).assertReceived(sides.get(1).sent);
      sides.get(1).assertReceived(sides.get(0).sent);
    }
  }

  private static final class Side {
    final Endpoint endpoint;
    final List<Parcel> sent = new ArrayList<>();

    private final List<Arrival> unfetched = new ArrayList<>();
    private final Random random;

    Side(Endpoint endpoint, Random random) {
      this.endpoint = endpoint;
      this.random = random;
      endpoint.whenOffered = unfetched::add;
    }

    void step() {
      int action = random.nextInt(4);
      if (action == 0) {
        endpoint.poll();
      } else if (action == 1 && !unfetched.isEmpty()) {
        Arrival offer = unfetched.remove(random.nextInt(unfetched.size()));
        mayShare(offer.data());
        endpoint.fetch(offer);
      } else {
        int bytes = random.nextInt(1 << random.nextInt(18));
        Parcel message = Parcel.to(1 - endpoint.transport.rank(), random.nextLong(), bytes);
        sent.add(message);
        if (endpoint.transport.to(message.destination()).carriesInline(message)
            && random.nextInt(4) > 0) {
          endpoint.send(message);
        } else {
          mayShare(message);
          endpoint.offer(message);
        }
      }
    }

    private void mayShare(Parcel parcel) {
      if (random.nextInt(8) == 0) {
        parcel.share(endpoint.heap);
      }
    }

    void fetchFromNowOn() {
      unfetched.forEach(endpoint::fetch);
      endpoint.whenOffered = endpoint::fetch;
    }

    void assertReceived(List<Parcel> messages) {
      assertThat(endpoint.arrivals).hasSameSizeAs(messages);
      for (int i = 0; i < messages.size(); i++) {
        endpoint.arrivals.get(i).assertIs(messages.get(i));
      }
    }
  }
}
