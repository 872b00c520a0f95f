package dev.tutti.testing.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test method on every rank, with the rank's {@link dev.tutti.Communicator} as its argument.
 * Each combination of transport, rank count and seed is a test of its own.
 *
 * <p>Each rank makes its own instance of the test class, and calls the {@code BeforeEach} methods,
 * the test and the {@code AfterEach} methods on it. All may take the communicator or a {@code
 * TestInfo}, and the test may take a {@code TempDir} path, which the ranks share. The first rank to
 * fail an assertion or an assumption ends the test.
 *
 * {@snippet :
 * class SumTest {
 *   @TuttiTest(ranks = {1, 3})
 *   void countsTheRanks(Communicator comm) {
 *     assertEquals(comm.size(), comm.allreduce(1, Op.SUM));
 *   }
 * }
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@ExtendWith(Combinations.class)
@SuppressWarnings(
    "exports") // Callers require JUnit themselves, and only JUnit makes the extension.
public @interface TuttiTest {
  /** The rank counts. */
  int[] ranks();

  /** {@code sim}, or transports on the class path, such as {@code shm}, which start processes. */
  String[] transports() default Combination.SIMULATOR;

  /** The simulator's seeds. Other transports run once. */
  long[] seeds() default 0;

  /**
   * If above 0, a simulated test searches so many schedules for bugs with a {@link
   * dev.tutti.simulator.Checker}, instead of running one. The JUnit configuration parameter {@code
   * tutti.test.schedules} sets it for all tests that ask for no search themselves.
   */
  int schedules() default 0;

  /**
   * Whether a simulated test searches every schedule that matters, up to {@link #schedules} if set.
   */
  boolean exhaustive() default false;

  /**
   * A token from a search's report, whose schedule a simulated test runs instead. It fits one rank
   * count.
   */
  String replay() default "";

  /** Settings such as {@code tutti.chunk=64}. */
  String[] settings() default {};

  /** How long the ranks may take once they have started. There is no limit under a debugger. */
  int timeoutSeconds() default 60;
}
