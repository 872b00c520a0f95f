package dev.tutti.testing.conformance;

@MpiConformance.On(launcher = "mpirun.openmpi", binding = "ffm", ranks = 4)
class OpenMpiFfmConformanceTest extends MpiConformance {}
