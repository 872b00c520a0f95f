package dev.tutti;

/** What every rank of a job runs. */
@FunctionalInterface
public interface RankBody {
  /** Runs one rank. Whatever it throws ends the whole job. */
  void run(Communicator comm) throws Exception;
}
