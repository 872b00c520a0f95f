// Draws messages, and whom the stuck calls wait for.

const MOST_ARROWS = 400;

/** Returns the arrows drawn, which are a sample if too many are in view, and the number in view. */
function drawMessages(pen, colour, view, messages) {
  const y = (rank, call) => {
    const row = call ? view.rowOf(call) : view.trace.lanes[rank].mainRow;
    return row.top + row.height / 2 + view.offsetY;
  };
  const shown = view.visibleLanes();
  const isShown = rank => rank >= shown[0]?.rank && rank <= shown.at(-1).rank;
  const inView = messages.filter(message =>
    message.to >= view.left && message.from <= view.left + view.span
      && (isShown(message.source) || isShown(message.destination)));
  // The golden ratio spreads the sample, where a fixed stride could pick a single rank.
  const share = MOST_ARROWS / inView.length;
  const arrows = inView.filter((_, index) => (index * 0.6180339887) % 1 < share).map(message => ({
    message,
    x0: view.x(message.from), y0: y(message.source, message.send),
    x1: view.x(message.to), y1: y(message.destination, message.receive),
  }));
  const strength = clamp(Math.sqrt(40 / arrows.length), 0.3, 1);
  pen.strokeStyle = pen.fillStyle = colour("ink");
  for (const arrow of arrows) {
    pen.globalAlpha = strength * (arrow.message.isInternal ? 0.35 : 0.9);
    const { x0, y0, x1, y1 } = cutToScreen(arrow, view.right);
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.lineTo(x1, y1);
    pen.stroke();
    drawHead(pen, x1, y1, Math.atan2(y1 - y0, x1 - x0), 3 + 4 * strength);
  }
  pen.globalAlpha = 1;
  return { arrows, inView: inView.length };
}

/** A canvas misplaces lines whose ends are very far away, as they are after deep zoom. */
function cutToScreen({ x0, y0, x1, y1 }, width) {
  if (x0 === x1) return { x0, y0, x1, y1 };
  const yAt = x => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
  const [left, right] = [Math.max(x0, 0), Math.min(x1, width + 20)];
  return { x0: left, y0: yAt(left), x1: right, y1: yAt(right) };
}

/** Dashed arrows near the right edge. Those that point up are set apart, so a cycle reads as one. */
function drawWaits(pen, colour, view) {
  const { lanes, failedCalls } = view.trace;
  const bottom = view.height;
  pen.fillStyle = colour("alarm");
  pen.textAlign = "right";
  const stuck = failedCalls.filter(call => !call.isComplete && call.peer >= 0 && call.peer !== call.rank);
  for (const call of stuck.slice(0, MOST_ARROWS)) {
    const isDown = call.peer > call.rank;
    const x = view.right - (isDown ? 130 : 30);
    const box = view.box(call);
    const target = lanes[call.peer].mainRow;
    const y0 = isDown ? box.y + box.height : box.y;
    const y1 = target.top + view.offsetY + (isDown ? 0 : target.height - 1);
    if (box.x > x) continue;
    pen.beginPath();
    pen.moveTo(x, clamp(y0, 0, bottom));
    pen.lineTo(x, clamp(y1 + (isDown ? -6 : 6), 0, bottom));
    // The wide stroke keeps the arrow visible where it crosses failed calls.
    for (const [name, width, dashes] of [["paper", 6, []], ["alarm", 2, [4, 2]]]) {
      pen.strokeStyle = colour(name);
      pen.lineWidth = width;
      pen.setLineDash(dashes);
      pen.stroke();
    }
    drawHead(pen, x, y1, isDown ? Math.PI / 2 : -Math.PI / 2, 10);
    const lane = lanes[call.rank];
    if (!call.isAsync && lane.rows[0].top - lane.top > 9) {
      pen.fillText(`waits for ${call.peer}`, x - 8, y0 + (isDown ? 11 : -9));
    }
  }
  pen.setLineDash([]);
  pen.lineWidth = 1;
}

function drawHead(pen, x, y, angle, size) {
  pen.beginPath();
  pen.moveTo(x, y);
  for (const side of [-0.45, 0.45]) {
    pen.lineTo(x - size * Math.cos(angle + side), y - size * Math.sin(angle + side));
  }
  pen.fill();
}

function distanceToArrow({ x0, y0, x1, y1 }, x, y) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
}
