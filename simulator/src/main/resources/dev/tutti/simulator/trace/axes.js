// An axis gives each call and message its positions "from" and "to", between 0 and its length.

const AXES = { time: timeAxis, steps: stepAxis };

/** Steps, if most calls of a short run would be slivers, or if their order matters most. */
function bestAxisName(trace) {
  const slivers = trace.calls.filter(call => call.end - call.start <= trace.end / 1000).length;
  const isHidden = trace.calls.length <= 200 && slivers > trace.calls.length / 2;
  return trace.failure || trace.end === 0 || isHidden ? "steps" : "time";
}

function timeAxis(trace) {
  for (const call of [...trace.calls, ...trace.regions]) {
    call.from = call.start;
    call.to = call.isComplete ? call.end : Infinity;
  }
  for (const message of trace.messages) {
    message.from = message.start;
    message.to = message.end;
  }
  return {
    length: Math.max(trace.end, 1),
    timeAt: position => clamp(position, 0, trace.end),
    tickAfter(position, gap) {
      const power = 10 ** Math.floor(Math.log10(Math.max(gap, 1)));
      const step = power * [1, 2, 5, 10].find(factor => factor * power >= gap);
      const time = Math.ceil(position / step) * step;
      return time <= trace.end && { position: time, label: formatTime(time, step) };
    },
  };
}

/** One step from each instant to the next, and one for each call that takes no time. */
function stepAxis(trace) {
  const instants = new Map([[0, { time: 0, width: 0 }]]);
  const at = time => instants.get(time) ?? instants.set(time, { time, width: 0 }).get(time);
  const callsAt = (time, rank) => instants.get(time).instantCalls?.get(rank) ?? [];
  for (const item of [...trace.calls, ...trace.regions, ...trace.messages]) {
    at(item.start);
    at(item.end);
  }
  for (const call of trace.calls) {
    const earlier = callsAt(call.start, call.rank);
    call.from = earlier.length;
    if (call.isComplete && call.end === call.start) {
      const instant = at(call.start);
      (instant.instantCalls ??= new Map()).set(call.rank, earlier);
      instant.width = Math.max(instant.width, earlier.push(call));
    }
  }
  const sorted = [...instants.values()].sort((a, b) => a.time - b.time);
  let next = 0;
  for (const instant of sorted) {
    instant.position = next;
    next += instant.width + 1;
  }
  for (const call of trace.calls) {
    call.from += at(call.start).position;
    call.to = call.isComplete ? Math.max(at(call.end).position, call.from + 1) : Infinity;
  }
  for (const region of trace.regions) {
    region.from = at(region.start).position;
    region.to = at(region.end).position + (region.end === region.start ? at(region.end).width : 0);
  }
  for (const message of trace.messages) {
    const { source, start, end, send } = message;
    message.from = send?.from ?? at(start).position + callsAt(start, source).length;
    message.to = Math.max(message.from, at(end).position);
  }
  return {
    length: Math.max(next - 1, 1),
    timeAt: position => sorted[Math.max(0, firstIndex(sorted, each => each.position > position) - 1)].time,
    tickAfter(position) {
      const index = firstIndex(sorted, each => each.position >= position);
      if (index === sorted.length) return false;
      const { time } = sorted[index];
      const resolution = index > 0 ? Math.min(time - sorted[index - 1].time, time / 100) : 1;
      return { position: sorted[index].position, label: formatTime(time, resolution) };
    },
  };
}
