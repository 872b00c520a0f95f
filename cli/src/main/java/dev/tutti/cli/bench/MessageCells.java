package dev.tutti.cli.bench;

/** The cells that send from one rank to another. Ranks beyond the first two stand by. */
final class MessageCells {
  private MessageCells() {}

  static final class PingPong extends Cell {
    PingPong(Buffers buffers, int length) {
      super(buffers, length, 0);
    }

    @Override
    void call() {
      if (comm.rank() == 0) {
        input.rewrite();
        comm.send(in, 1, 0);
        comm.receive(in, 1, 0);
      } else if (comm.rank() == 1) {
        comm.receive(in, 0, 0);
        input.rewrite();
        comm.send(in, 0, 0);
      }
    }

    @Override
    int legs() {
      return 2;
    }

    @Override
    void verify(String name) {
      if (comm.rank() <= 1) {
        Doubles.check(name, in, i -> input.valueAt(input.isRewritten() ? 1 : 0, i));
      }
    }
  }

  static final class Stream extends Cell {
    Stream(Buffers buffers, int length) {
      super(buffers, length, length);
    }

    @Override
    void call() {
      if (comm.rank() == 0) {
        input.rewrite();
        comm.send(in, 1, 0);
      } else if (comm.rank() == 1) {
        comm.receive(out, 0, 0);
      }
    }

    @Override
    void verify(String name) {
      if (comm.rank() == 1) {
        Doubles.check(name, out, i -> input.valueAt(0, i));
      }
    }
  }
}
