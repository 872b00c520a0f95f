package dev.tutti.testing.conformance;

import net.jqwik.api.Tag;

@MpiConformance.On(launcher = "mpirun.openmpi", binding = "jar", ranks = 4)
@Tag("extended")
class OpenMpiJarConformanceTest extends MpiConformance {}
