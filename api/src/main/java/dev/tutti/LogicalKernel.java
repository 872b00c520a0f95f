package dev.tutti;

/** The logical ops, which read any non-zero integer as true and give 1 or 0. */
final class LogicalKernel implements Kernel {
  private final Op.Kind kind;

  LogicalKernel(Op.Kind kind) {
    this.kind = kind;
  }

  @Override
  public void combine(Tiles tiles, int length) {
    ElementType type = tiles.left().type();
    for (int i = 0; i < length; i++) {
      boolean left = tiles.left().bits(type, i) != 0;
      boolean right = tiles.right().bits(type, i) != 0;
      boolean result =
          switch (kind) {
            case LOGICAL_AND -> left && right;
            case LOGICAL_OR -> left || right;
            default -> left != right;
          };
      tiles.left().setBits(type, i, result ? 1 : 0);
    }
  }
}
