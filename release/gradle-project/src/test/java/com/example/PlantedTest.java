package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tutti.Communicator;
import dev.tutti.Op;
import dev.tutti.testing.junit.TuttiTest;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PlantedTest {
  @TuttiTest(
      ranks = 2,
      transports = {"sim", "shm"})
  void passes(Communicator comm) {
    assertEquals(2, comm.allreduce(1, Op.SUM));
  }

  @TuttiTest(ranks = 2)
  void fails(Communicator comm) {
    assertEquals(0, comm.rank(), "the planted failure");
  }

  // With one test that another engine runs, Gradle would not notice that Jupiter's is missing.
  @Property(tries = 1)
  void passesInJqwik(@ForAll int any) {}
}
