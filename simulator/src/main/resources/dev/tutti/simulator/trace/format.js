// Numbers in words, and what both canvases share.

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Shows enough digits to tell apart times that differ by the resolution. */
function formatTime(nanos, resolution = 1) {
  const power = clamp(Math.floor(Math.log10(nanos) / 3), 0, 3);
  const unit = 1000 ** power;
  const digits = clamp(Math.ceil(Math.log10(unit / resolution)), 0, 3 * power);
  return `${Number((nanos / unit).toFixed(digits))} ${["ns", "\u00b5s", "ms", "s"][power]}`;
}

function formatBytes(bytes) {
  const power = clamp(Math.floor(Math.log2(bytes) / 10), 0, 4);
  const amount = bytes / 1024 ** power;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** The first index whose item passes a test that all later items pass too. */
function firstIndex(items, passes) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Clears a canvas, and returns a context that draws in CSS pixels, and the theme's colours. */
function beginDrawing(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  const style = getComputedStyle(canvas);
  const colours = {};
  return { pen, colour: name => (colours[name] ??= style.getPropertyValue("--" + name)) };
}
