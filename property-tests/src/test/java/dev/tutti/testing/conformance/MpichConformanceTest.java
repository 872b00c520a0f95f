package dev.tutti.testing.conformance;

@MpiConformance.On(launcher = "mpiexec.mpich", binding = "ffm", ranks = 3)
class MpichConformanceTest extends MpiConformance {}
