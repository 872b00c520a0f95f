package dev.tutti.testing.conformance;

import dev.tutti.launcher.JobSpec;
import net.jqwik.api.Tag;

@Tag("extended")
class ProgressThreadConformanceTest extends PooledConformance {
  @Override
  JobSpec job() {
    return job(3, "shm", Worker.class, "-Dtutti.progress=thread");
  }
}
