package dev.tutti.testing.conformance;

class OpenMpiJarConformanceTest extends MpiConformance {
  OpenMpiJarConformanceTest() {
    super(4, "mpirun.openmpi", "jar");
  }
}
