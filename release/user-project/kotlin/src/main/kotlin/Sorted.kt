import dev.tutti.Span
import dev.tutti.simulator.Simulator
import dev.tutti.toolkit.sort.Sort

fun main() {
  val sorted =
    Simulator.runWithResults(3) { comm ->
      Sort.keys(comm, Span.of(intArrayOf(-comm.rank()))).getInt(0)
    }
  println(sorted)
}
