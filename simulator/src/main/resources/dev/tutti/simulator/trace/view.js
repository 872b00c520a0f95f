// The part of the timeline that is on screen, and where things are in it.

const LABEL_WIDTH = 76;
const RULER_HEIGHT = 24;

class View {
  constructor(trace, scroller) {
    this.trace = trace;
    this.scroller = scroller;
  }

  get width() { return this.scroller.clientWidth; }
  get height() { return this.scroller.clientHeight; }

  setAxis(name) {
    this.axis = AXES[name](this.trace);
    // Calls that never completed need room after the last event.
    const hasOpenCalls = this.trace.calls.some(call => !call.isComplete);
    const overhang = this.trace.calls.length < 100 ? 0.7 : 0.2;
    this.limit = this.axis.length * (1 + (hasOpenCalls ? overhang : 0.02));
    this.show(0, this.limit);
  }

  show(left, span) {
    this.span = clamp(span, 1, this.limit);
    this.left = clamp(left, 0, this.limit - this.span);
    this.measure();
  }

  /** Reading the page's layout is slow, so the drawing uses these copies. */
  measure() {
    this.right = this.width;
    this.pixelsPerUnit = Math.max(1, this.right - LABEL_WIDTH) / this.span;
    this.offsetY = RULER_HEIGHT - this.scroller.scrollTop;
  }

  zoom(factor, x = (LABEL_WIDTH + this.width) / 2) {
    const fixed = this.positionAt(x);
    const span = clamp(this.span / factor, 1, this.limit);
    this.show(fixed - ((fixed - this.left) * span) / this.span, span);
  }

  pan(pixels) { this.show(this.left + pixels / this.pixelsPerUnit, this.span); }

  showFailure() {
    const { calls, cause, failedCalls, failure, lanes } = this.trace;
    // An exception from the program's own code comes after its rank's last call.
    const focus = failedCalls.length > 0 ? failedCalls : calls.filter(call => call.rank === failure.ranks[0]).slice(-1);
    if (focus.length > 0) {
      const first = focus.reduce((least, call) => Math.min(least, call.from), Infinity);
      const last = focus.reduce((most, call) => Math.max(most, call.from), 0);
      const margin = Math.max(20, (last - first) / 2);
      // What led to the failure matters more than the failure, if they are too far apart to see both.
      if (cause && first - cause.from > 300) this.show(cause.from - 20, 80);
      else if (cause && cause.from < first) this.show(cause.from - 5, last - cause.from + 5 + margin);
      else this.show(first - margin, last - first + 2 * margin);
    }
    this.scroller.scrollTop = (lanes[failure.ranks[0]]?.top ?? 0) - this.height / 3;
  }

  x(position) { return LABEL_WIDTH + (position - this.left) * this.pixelsPerUnit; }
  positionAt(x) { return this.left + (x - LABEL_WIDTH) / this.pixelsPerUnit; }

  /** Gives lanes and rows their heights: generous for a few ranks, compact for many. */
  arrangeLanes() {
    const { lanes } = this.trace;
    const weight = lane => lane.blocking.length + 0.6 * Math.min(lane.async.length + lane.regions.length, 8) + 1;
    const totalWeight = lanes.reduce((sum, lane) => sum + weight(lane), 0);
    const unit = clamp((this.height - RULER_HEIGHT) / totalWeight, 9, 30);
    const barHeight = Math.max(unit, 12);
    const padding = unit - barHeight / 2;
    let top = 0;
    for (const lane of lanes) {
      const asyncHeight = Math.max(3, (0.6 * unit * 8) / Math.max(lane.async.length, 8));
      lane.top = top;
      top += padding;
      const place = height => calls => ({ calls, height, top: (top += height) - height });
      const regions = lane.regions.map(place(Math.max(3, (0.6 * unit * 8) / Math.max(lane.regions.length, 8))));
      lane.middle = top + barHeight / 2;
      lane.rows = [...regions, ...lane.blocking.map(place(barHeight)), ...lane.async.map(place(asyncHeight))];
      lane.mainRow = lane.rows[regions.length];
      lane.bottom = top += padding;
    }
    return Math.floor(top) + RULER_HEIGHT;
  }

  visibleLanes() {
    const { lanes } = this.trace;
    const bottom = this.height;
    return lanes.slice(
      firstIndex(lanes, lane => lane.bottom + this.offsetY > RULER_HEIGHT),
      firstIndex(lanes, lane => lane.top + this.offsetY > bottom));
  }

  rowOf(call) {
    const lane = this.trace.lanes[call.rank];
    return lane.rows[call.row + (call.isRegion ? 0 : lane.regions.length + (call.isAsync ? lane.blocking.length : 0))];
  }

  /** The box of a call, cut to the screen, and wide enough to see and to point at. */
  box(call) {
    const row = this.rowOf(call);
    const start = this.x(call.from);
    const end = Math.max(this.x(call.to) - 1, start + (call.isFailed ? 8 : 3));
    const x = Math.max(start, LABEL_WIDTH);
    return { x, y: row.top + this.offsetY, width: Math.min(end, this.right) - x, height: row.height - 1 };
  }
}
