package dev.tutti.testing.conformance;

import net.jqwik.api.Tag;

@MpiConformance.On(launcher = "mpiexec.mpich", binding = "ffm", ranks = 3, rings = "on")
@Tag("extended")
class RingsUnderMpiConformanceTest extends MpiConformance {}
