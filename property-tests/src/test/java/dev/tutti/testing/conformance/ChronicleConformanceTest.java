package dev.tutti.testing.conformance;

import dev.tutti.launcher.JobSpec;

class ChronicleConformanceTest extends PooledConformance {
  @Override
  JobSpec job() {
    return job(4, "chronicle", Worker.class);
  }
}
