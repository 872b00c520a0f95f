// Draws the lanes, and finds what is under the pointer.

const TICK_GAP = 110;
const CROWDED_PIXELS = 3;
const FEW_ARROWS = 40;

class Timeline {
  constructor(canvas, view) {
    this.canvas = canvas;
    this.view = view;
    this.arrows = [];
  }

  /** Returns a line that says what is in view. */
  draw(messages) {
    const { view } = this;
    const { pen, colour } = beginDrawing(this.canvas);
    view.measure();
    const lanes = view.visibleLanes();
    const ticks = this.ticks();
    for (const lane of lanes) {
      pen.fillStyle = colour(lane.rank % 2 ? "paper" : "stripe");
      pen.fillRect(0, lane.top + view.offsetY, view.right, lane.bottom - lane.top);
    }
    pen.fillStyle = colour("rule");
    for (const tick of ticks) pen.fillRect(tick.x, 0, 1, view.height);
    for (const lane of lanes) pen.fillRect(0, Math.floor(lane.middle + view.offsetY), view.right, 1);
    // The arrows go under the bars, which many of them would otherwise hide.
    const { arrows, inView } = drawMessages(pen, colour, view, messages);
    for (const row of lanes.flatMap(lane => lane.rows)) this.drawRow(pen, colour, row);
    for (const call of view.trace.failedCalls) {
      if (call.rank >= lanes[0]?.rank && call.rank <= lanes.at(-1).rank) this.drawCall(pen, colour, call);
    }
    if (inView <= FEW_ARROWS) drawMessages(pen, colour, view, messages);
    if (view.trace.cause) this.markCause(pen, colour, view.trace.cause);
    this.arrows = arrows;
    drawWaits(pen, colour, view);
    this.drawMargins(pen, colour, lanes, ticks);
    const [from, to] = [view.left, view.left + view.span].map(view.axis.timeAt);
    const range = [from, to].map(time => formatTime(time, (to - from) / 1000)).join(" to ");
    return arrows.length < inView
      ? `${range}; ${arrows.length} of ${counted(inView, "arrow")} drawn, zoom in for all`
      : range;
  }

  markCause(pen, colour, call) {
    const { x, y, width, height } = this.view.box(call);
    if (width <= 0) return;
    pen.strokeStyle = pen.fillStyle = colour("alarm");
    pen.strokeRect(x - 0.5, y - 0.5, width + 1, height + 1);
    pen.fillText("*", x + width + 3, y + 2);
  }

  drawRow(pen, colour, { calls, top, height }) {
    const { view } = this;
    if (top + height + view.offsetY < 0 || top + view.offsetY > this.canvas.height / devicePixelRatio) return;
    // Where calls crowd, a column of pixels is as strong as the share of it that they take.
    let column = { x: -1, share: 0 };
    const drawColumn = () => {
      if (!column.call) return;
      pen.globalAlpha = clamp(column.share, 0.15, 1);
      pen.fillStyle = colour(kindOf(column.call));
      pen.fillRect(column.x, top + view.offsetY, Math.max(1, column.share), height - 1);
      pen.globalAlpha = 1;
    };
    for (let i = firstIndex(calls, call => call.to >= view.left); i < calls.length; i++) {
      const call = calls[i];
      if (call.from > view.left + view.span) break;
      const [start, end] = [view.x(call.from), view.x(call.to)];
      if (i + 1 < calls.length && view.x(calls[i + 1].from) - start < CROWDED_PIXELS) {
        if (Math.floor(start) !== column.x) {
          drawColumn();
          column = { x: Math.floor(start), share: 0, widest: -1 };
        }
        column.share += end - start;
        if (end - start > column.widest) Object.assign(column, { call, widest: end - start });
      } else if (!call.isFailed && !(end - start < 1 && start - column.x < CROWDED_PIXELS)) {
        this.drawCall(pen, colour, call);
      }
    }
    drawColumn();
  }

  drawCall(pen, colour, call) {
    const { x, y, width, height } = this.view.box(call);
    if (width <= 0) return;
    pen.fillStyle = colour(kindOf(call));
    if (call.isComplete) {
      pen.fillRect(x, y, width, height);
    } else {
      const notch = Math.max(x, x + width - 8);
      pen.beginPath();
      for (const corner of [[x, y], [notch, y], [x + width, y + height / 2], [notch, y + height], [x, y + height]]) {
        pen.lineTo(...corner);
      }
      pen.fill();
    }
    if (width > 24 && height >= 11) {
      const label = [call.text, call.name].find(text => pen.measureText(text).width < width - 10);
      pen.fillStyle = colour(call.isFailed ? "failed-ink" : "ink");
      pen.fillText(label ?? "", x + 5, y + height / 2 + 1);
    }
  }

  drawMargins(pen, colour, lanes, ticks) {
    const { view } = this;
    pen.textAlign = "left";
    for (const lane of lanes) {
      pen.fillStyle = colour(lane.isFailed ? "alarm-paper" : lane.rank % 2 ? "paper" : "stripe");
      pen.fillRect(0, lane.top + view.offsetY, LABEL_WIDTH, lane.bottom - lane.top);
      pen.fillStyle = colour(lane.isFailed ? "alarm" : "ink");
      pen.fillText("rank " + lane.rank, 12, lane.middle + view.offsetY, LABEL_WIDTH - 16);
    }
    pen.fillStyle = colour("paper");
    pen.fillRect(0, 0, view.right, RULER_HEIGHT);
    pen.fillStyle = colour("faint");
    for (const tick of ticks) {
      pen.fillRect(tick.x, RULER_HEIGHT - 14, 1, 14);
      pen.fillText(tick.label, tick.x + 4, RULER_HEIGHT / 2 + 2);
    }
  }

  ticks() {
    const { view } = this;
    const gap = TICK_GAP / view.pixelsPerUnit;
    const ticks = [];
    let tick = view.axis.tickAfter(view.left, gap);
    while (tick && tick.position <= view.left + view.span) {
      ticks.push({ x: Math.round(view.x(tick.position)), label: tick.label });
      tick = view.axis.tickAfter(tick.position + 0.8 * gap, gap);
    }
    return ticks;
  }

  /** The details of the call or message at a point, if there is one. */
  describe(x, y) {
    if (x < LABEL_WIDTH || y < RULER_HEIGHT) return undefined;
    const { view } = this;
    const isHit = call => {
      const box = view.box(call);
      return x >= box.x - 1 && x <= box.x + box.width + 1 && y >= box.y && y <= box.y + box.height + 1;
    };
    const row = view.visibleLanes().flatMap(lane => lane.rows)
      .find(each => y < each.top + each.height + view.offsetY);
    const calls = row?.calls ?? [];
    const next = firstIndex(calls, call => call.from > view.positionAt(x));
    const call = view.trace.failedCalls.findLast(isHit) ?? [calls[next - 1], calls[next]].filter(Boolean).find(isHit);
    if (call) return describeCall(call);
    const arrow = this.arrows.findLast(each => distanceToArrow(each, x, y) < 4);
    return arrow && describeMessage(arrow.message);
  }
}
