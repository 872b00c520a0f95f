package dev.tutti.testing.conformance;

@MpiConformance.On(launcher = "mpirun.openmpi", binding = "jar", ranks = 4)
class OpenMpiJarConformanceTest extends MpiConformance {}
