package dev.tutti.properties.scenarios;

import static dev.tutti.properties.support.Errors.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tutti.Communicator;
import dev.tutti.Request;
import dev.tutti.RequestSet;
import dev.tutti.Span;
import dev.tutti.TuttiException;
import dev.tutti.TuttiException.Kind;
import java.util.ArrayList;
import java.util.List;

/** Waiting for some of many requests. */
public final class RequestSetScenarios {
  private RequestSetScenarios() {}

  public static void aSetHandsBackEachKeyOnceItsRequestIsComplete(Communicator comm) {
    int count = 40;
    int previous = Math.floorMod(comm.rank() - 1, comm.size());
    int[] got = new int[count];
    RequestSet<Integer> set = new RequestSet<>();
    assertThat(set.awaitSome()).isEmpty();
    for (int tag = 0; tag < count; tag++) {
      set.add(tag, comm.receiveAsync(Span.of(got).slice(tag, 1), previous, tag));
    }
    assertThat(set.testSome()).isEmpty();
    for (int tag = count - 1; tag >= 0; tag--) {
      comm.barrier();
      comm.send(Span.of(new int[] {tag + 1}), (comm.rank() + 1) % comm.size(), tag);
      List<Integer> keys = tag % 2 == 0 ? set.awaitSome() : List.of();
      while (keys.isEmpty()) {
        keys = set.testSome();
      }
      assertThat(keys).containsExactly(tag);
      assertThat(got[tag]).isEqualTo(tag + 1);
      assertThat(set.size()).isEqualTo(tag);
    }
  }

  public static void aFailureInASetLosesNoOtherKey(Communicator comm) {
    RequestSet<String> set = new RequestSet<>();
    List<String> names = List.of("first", "too long", "last");
    for (String name : names) {
      Request receive = comm.receiveAsync(Span.of(new byte[5]), comm.rank(), 0);
      set.add(name, receive);
      assertFails(Kind.INVALID_ARGUMENT, () -> set.add(name, receive), "in a set already");
    }
    names.forEach(name -> comm.send(Span.of(name.getBytes(UTF_8)), comm.rank(), 0));
    List<Object> outcomes = new ArrayList<>();
    while (!set.isEmpty()) {
      try {
        outcomes.addAll(set.awaitSome());
      } catch (TuttiException e) {
        outcomes.add(e.kind());
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder("first", Kind.TRUNCATION, "last");
  }

  public static void aSetOfHopelessRequestsFails(Communicator comm) {
    RequestSet<Integer> set = new RequestSet<>();
    set.add(0, comm.receiveAsync(comm.rank(), 0));
    assertFails(Kind.PEER_FINISHED, set::awaitSome, "this rank itself");
    assertThat(set.isEmpty()).isTrue();
  }
}
