package dev.tutti.testing.conformance;

class MpichConformanceTest extends MpiConformance {
  MpichConformanceTest() {
    super(3, "mpiexec.mpich", "ffm");
  }
}
