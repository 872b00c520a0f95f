package dev.tutti.testing.conformance;

import net.jqwik.api.Tag;

@MpiConformance.On(launcher = "mpiexec.mpich", binding = "ffm", ranks = 3)
@Tag("extended")
class MpichConformanceTest extends MpiConformance {}
