package dev.tutti.testing.conformance;

class ChronicleConformanceTest extends PooledConformance {
  ChronicleConformanceTest() {
    super(job(4, "chronicle", Worker.class));
  }
}
