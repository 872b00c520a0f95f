package dev.tutti.testing.conformance;

import net.jqwik.api.Tag;

@MpiConformance.On(launcher = "mpirun.openmpi", binding = "ffm", ranks = 4)
@Tag("extended")
class OpenMpiFfmConformanceTest extends MpiConformance {}
