package dev.tutti.testing.program;

/** A step whose data has been drawn and whose results the model has given, for one group. */
@FunctionalInterface
interface Action {
  /** Makes one rank's calls, and tells the part what to expect. */
  void start(RankPart part);

  static Action of(StepData draw) {
    return switch (draw.step.kind()) {
      case MESSAGES -> MessageActions.messages(draw);
      case WILDCARDS -> MessageActions.wildcards(draw);
      case RING -> MessageActions.ring(draw);
      case BARRIER -> part -> part.call(part.comm::barrier, part.comm::barrierAsync);
      case BROADCAST -> MovingActions.broadcast(draw);
      case GATHER, GATHERV, ALLGATHER, ALLGATHERV -> MovingActions.gather(draw);
      case SCATTER, SCATTERV -> MovingActions.scatter(draw);
      case ALLTOALL, ALLTOALLV -> MovingActions.alltoall(draw);
      case REDUCE, ALLREDUCE, SCAN, EXCLUSIVE_SCAN -> ReducingActions.reduce(draw);
      case REDUCE_SCATTER, REDUCE_SCATTERV -> ReducingActions.reduceScatter(draw);
      case CHUNKED_REDUCE, CHUNKED_ALLREDUCE -> ReducingActions.chunked(draw);
      case GRID_SHIFTS -> GridActions.shifts(draw);
      case HALO -> GridActions.halo(draw);
      case EXCHANGE -> MapActions.exchange(draw);
      case MAP_GATHER -> MapActions.gather(draw);
      case MAP_SCATTER_REDUCE, MAP_ACCUMULATE -> MapActions.reduce(draw);
      case BIJECTION -> MapActions.bijection(draw);
    };
  }
}
