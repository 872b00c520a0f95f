package dev.tutti.testing.conformance;

import dev.tutti.launcher.JobSpec;
import dev.tutti.mpi.MpiInstallation;
import dev.tutti.mpi.MpiOptions;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.SkipExecutionHook;

/** The suite on the MPI and the binding that the subclass's {@link On} names. */
abstract class MpiConformance extends PooledConformance {
  @Retention(RetentionPolicy.RUNTIME)
  @AddLifecycleHook(value = SkipWithoutMpi.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
  @interface On {
    String launcher();

    String binding();

    int ranks();

    String rings() default "off";
  }

  /** To jqwik, a failed JUnit assumption would be an error. */
  static final class SkipWithoutMpi implements SkipExecutionHook {
    @Override
    public SkipResult shouldBeSkipped(LifecycleContext context) {
      if (context.findAnnotation(On.class).isPresent()) {
        return SkipResult.doNotSkip(); // The class itself; a reason is reported for its property.
      }
      On on = context.findAnnotationsInContainer(On.class).getFirst();
      MpiInstallation mpi = MpiInstallation.inspect(Optional.of(on.launcher()));
      if (!mpi.isUsable()) {
        return SkipResult.skip("MPI: " + on.launcher() + " is not installed");
      }
      return on.binding().equals("jar") && !mpi.jar().present()
          ? SkipResult.skip("MPI: " + mpi.jar().text())
          : SkipResult.doNotSkip();
    }
  }

  List<String> wordsBeforeJava() {
    return List.of();
  }

  @Override
  JobSpec job() {
    On on = getClass().getAnnotation(On.class);
    MpiOptions options =
        new MpiOptions(
            Optional.of(on.launcher()), Optional.empty(), Optional.empty(), wordsBeforeJava());
    return job(
            on.ranks(),
            "mpi",
            Worker.class,
            "-Dtutti.mpi.binding=" + on.binding(),
            "-Dtutti.mpi.rings=" + on.rings())
        .withTransportOptions(options.toMap());
  }
}
