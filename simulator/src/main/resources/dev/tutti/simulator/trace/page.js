// Connects the controls to the drawings. Users' text only ever goes to textContent or a canvas.

const element = id => document.getElementById(id);
const trace = readTrace(element("trace").textContent);
const view = new View(trace, element("scroller"));
const timeline = new Timeline(element("lanes"), view);
const matrix = new Matrix(element("matrix"), trace.ranks);
const usersMessages = trace.messages.filter(message => !message.isInternal);
const shownMessages = () => (element("internal").checked ? trace.messages : usersMessages);

function drawTimeline() {
  element("view").textContent = timeline.draw(shownMessages());
}

function drawMatrix() {
  matrix.count(shownMessages());
  element("matrix-note").textContent = matrix.draw(element("measure").value);
}

function drawAll() {
  element("extent").style.height = Math.max(0, view.arrangeLanes() - view.height) + "px";
  drawTimeline();
  drawMatrix();
}

/** A listener that changes the view, and then draws it. */
const changing = change => event => {
  change(event);
  element("tip").hidden = true;
  drawTimeline();
};

function showHeadings() {
  element("summary").textContent = [
    counted(trace.ranks, "rank"),
    counted(trace.calls.length, "call"),
    counted(trace.messages.length, "message"),
    formatTime(trace.end, trace.end / 1000),
  ].join(", ");
  element("truncated").hidden = !trace.isTruncated;
  if (trace.failure) {
    document.title += ": " + trace.failure.title;
    element("failure").hidden = false;
    element("failure-title").textContent = "Failure: " + trace.failure.title;
    element("failure-description").textContent = trace.failure.description;
    element("failure-story").textContent = trace.failure.story;
    element("failure-story").hidden = !trace.failure.story;
    element("failure-token").textContent = "--replay " + trace.failure.token;
    element("replay").hidden = !trace.failure.token;
  }
}

function showDetailsOnHover(drawing) {
  const tip = element("tip");
  drawing.canvas.addEventListener("pointermove", event => {
    const details = event.buttons ? undefined : drawing.describe(event.offsetX, event.offsetY);
    tip.hidden = !details;
    tip.textContent = details ?? "";
    const below = event.clientY + 16;
    const top = below + tip.offsetHeight < innerHeight ? below : event.clientY - 8 - tip.offsetHeight;
    tip.style.left = clamp(event.clientX + 12, 0, innerWidth - tip.offsetWidth - 4) + "px";
    tip.style.top = Math.max(0, top) + "px";
  });
  drawing.canvas.addEventListener("pointerleave", () => (tip.hidden = true));
}

function listenToPointer(canvas) {
  const turnWheel = changing(event => {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      view.pan((event.deltaX || event.deltaY) * pixels);
    } else {
      view.zoom(2 ** ((-event.deltaY * pixels) / 300), event.offsetX);
    }
  });
  canvas.addEventListener("wheel", event => {
    if (event.offsetX < LABEL_WIDTH) return; // Over the names, the wheel scrolls the ranks.
    event.preventDefault();
    turnWheel(event);
  }, { passive: false });

  let grip;
  const drag = changing(event => {
    view.pan(grip.clientX - event.clientX);
    view.scroller.scrollTop += grip.clientY - event.clientY;
    grip = event;
  });
  canvas.addEventListener("pointerdown", event => {
    grip = event;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", event => canvas.hasPointerCapture(event.pointerId) && drag(event));
}

function listenToControls() {
  const zoomIn = changing(() => view.zoom(2));
  const zoomOut = changing(() => view.zoom(0.5));
  const fit = changing(() => view.show(0, view.limit));
  const keys = {
    "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": fit,
    ArrowLeft: changing(() => view.pan(-100)),
    ArrowRight: changing(() => view.pan(100)),
  };
  addEventListener("keydown", event => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && event.target.tagName !== "SELECT") keys[event.key]?.(event);
  });
  element("zoom-in").onclick = zoomIn;
  element("zoom-out").onclick = zoomOut;
  element("fit").onclick = fit;
  element("show-failure").onclick = changing(() => view.showFailure());
  element("axis").onchange = changing(event => view.setAxis(event.target.value));
  element("internal").onchange = drawAll;
  element("measure").onchange = drawMatrix;
  view.scroller.onscroll = changing(() => {});
  new ResizeObserver(drawAll).observe(view.scroller);
  matchMedia("(prefers-color-scheme: dark)").onchange = drawAll;
}

showHeadings();
element("axis").value = bestAxisName(trace);
view.setAxis(element("axis").value);
drawAll();
if (trace.failure) changing(() => view.showFailure())();
showDetailsOnHover(timeline);
showDetailsOnHover(matrix);
listenToPointer(timeline.canvas);
listenToControls();
