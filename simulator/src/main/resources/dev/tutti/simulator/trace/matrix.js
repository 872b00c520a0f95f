// The traffic from each rank to each other. With many ranks, a cell is a block of them.

const MOST_CELLS = 100;
const MATRIX_MARGIN = 30;

class Matrix {
  constructor(canvas, ranks) {
    this.canvas = canvas;
    this.ranks = ranks;
    this.block = Math.ceil(ranks / MOST_CELLS);
    this.side = Math.ceil(ranks / this.block);
  }

  get cellSize() { return (this.canvas.clientWidth - MATRIX_MARGIN) / this.side; }

  count(messages) {
    const { side, block } = this;
    this.cells = Array.from({ length: side * side }, () => ({ bytes: 0, messages: 0 }));
    for (const { source, destination, bytes } of messages) {
      const cell = this.cells[Math.floor(source / block) * side + Math.floor(destination / block)];
      cell.bytes += bytes;
      cell.messages++;
    }
  }

  /** Returns a line that explains the picture. The measure is "bytes" or "messages". */
  draw(measure) {
    const { pen, colour } = beginDrawing(this.canvas);
    const { side, block, cellSize } = this;
    const format = measure === "bytes" ? formatBytes : count => count.toLocaleString("en");
    const most = this.cells.reduce((largest, cell) => Math.max(largest, cell[measure]), 0);
    const inner = cellSize > 8 ? cellSize - 1 : cellSize;
    const edge = index => MATRIX_MARGIN + index * cellSize;
    pen.font = "10px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillStyle = colour("stripe");
    pen.fillRect(MATRIX_MARGIN, MATRIX_MARGIN, side * cellSize, side * cellSize);
    this.cells.forEach((cell, index) => {
      if (cell.messages === 0) return;
      const [x, y] = [edge(index % side), edge(Math.floor(index / side))];
      pen.globalAlpha = 0.2 + 0.8 * (cell[measure] / (most || 1));
      pen.fillStyle = colour("heat");
      pen.fillRect(x, y, inner, inner);
      pen.globalAlpha = 1;
      pen.fillStyle = colour("ink");
      if (cellSize >= 36) pen.fillText(format(cell[measure]), x + inner / 2, y + inner / 2, inner - 2);
    });
    pen.fillStyle = colour("faint");
    for (let index = 0; index < side; index += Math.ceil(32 / cellSize)) {
      if (edge(index + 0.5) + 12 < edge(side)) pen.fillText(index * block, edge(index + 0.5), MATRIX_MARGIN - 8);
      pen.fillText(index * block, MATRIX_MARGIN / 2, edge(index + 0.5), MATRIX_MARGIN);
    }
    const blocks = block > 1 ? `, in blocks of ${block} ranks` : "";
    return `Rows send to columns${blocks}. The fullest cell has ${format(most)}.`;
  }

  /** The details of the cell at a point, if there is one. */
  describe(x, y) {
    const [row, column] = [y, x].map(pixels => Math.floor((pixels - MATRIX_MARGIN) / this.cellSize));
    if (Math.min(row, column) < 0 || Math.max(row, column) >= this.side) return undefined;
    const name = index => {
      const [first, last] = [index * this.block, Math.min(this.ranks, (index + 1) * this.block) - 1];
      return first === last ? `rank ${first}` : `ranks ${first}-${last}`;
    };
    const cell = this.cells[row * this.side + column];
    return `${name(row)} to ${name(column)}\n${counted(cell.messages, "message")}, ${counted(cell.bytes, "byte")}`;
  }
}
