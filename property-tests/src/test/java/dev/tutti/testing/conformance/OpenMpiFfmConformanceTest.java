package dev.tutti.testing.conformance;

class OpenMpiFfmConformanceTest extends MpiConformance {
  OpenMpiFfmConformanceTest() {
    super(4, "mpirun.openmpi", "ffm");
  }
}
