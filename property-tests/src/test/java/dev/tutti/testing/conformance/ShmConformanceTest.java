package dev.tutti.testing.conformance;

class ShmConformanceTest extends PooledConformance {
  ShmConformanceTest() {
    super(job(9, "shm", Worker.class));
  }
}
