// Reads what PageData.java writes, and sorts the calls into lanes and rows.

function readTrace(json) {
  const { ranks, isTruncated, failure, texts, ...tables } = JSON.parse(json);
  // The axis sets "from" and "to".
  const [calls, regions] = [tables.calls, tables.regions].map(table => table.map(
    ([rank, row, name, text, sourceLine, peer, start, end, isAsync, isComplete, isFailed]) => ({
      rank, row, peer, start, end, isAsync, isComplete, isFailed, from: 0, to: 0,
      name: texts[name], text: texts[text], sourceLine: texts[sourceLine], isRegion: table === tables.regions,
    })));
  const messages = tables.messages.map(([source, destination, start, end, bytes, tag, isInternal]) => ({
    source, destination, start, end, bytes, isInternal, tag: texts[tag], from: 0, to: 0,
  }));
  linkEnds(calls, messages);
  const latest = (end, item) => Math.max(end, item.end);
  return {
    ranks, isTruncated, failure, calls, regions, messages,
    cause: calls[failure?.firstCause],
    end: [calls, regions, messages].flat().reduce(latest, 0),
    failedCalls: calls.filter(call => call.isFailed),
    lanes: lanesOf(ranks, [...regions, ...calls], new Set(failure?.ranks)),
  };
}

/** Gives a message the send that started as it left, and a receive that ended as it arrived. */
function linkEnds(calls, messages) {
  const finder = (name, instant) => {
    const named = calls.filter(call => call.name.startsWith(name)).reverse();
    const groups = Map.groupBy(named, call => `${call.rank} ${call.peer} ${call[instant]}`);
    return (rank, peer, time) => groups.get(`${rank} ${peer} ${time}`)?.pop();
  };
  const [takeSend, takeReceive] = [finder("send", "start"), finder("receive", "end")];
  for (const message of messages.filter(each => !each.isInternal)) {
    message.send = takeSend(message.source, message.destination, message.start);
    message.receive = takeReceive(message.destination, message.source, message.end);
  }
}

/** The name of a call's colour in page.css. */
function kindOf({ name, isFailed, isRegion }) {
  if (isRegion) return "region";
  if (isFailed) return "failed";
  if (/^i?s?send/i.test(name)) return "send";
  if (/^i?(receive|recv|probe)/i.test(name)) return "receive";
  return /reduce|scan/i.test(name) ? "reduction" : "other";
}

/** A lane has rows of regions, of blocking calls, and of asynchronous ones. No calls of a row overlap. */
function lanesOf(ranks, calls, failedRanks) {
  const lanes = Array.from({ length: ranks }, (_, rank) => ({
    rank, regions: [], blocking: [[]], async: [], isFailed: failedRanks.has(rank),
  }));
  for (const call of calls) {
    const rows = lanes[call.rank][call.isRegion ? "regions" : call.isAsync ? "async" : "blocking"];
    (rows[call.row] ??= []).push(call);
  }
  return lanes;
}

function describeCall(call) {
  const time = call.isComplete
    ? `from ${formatTime(call.start)}, took ${formatTime(call.end - call.start)}`
    : `from ${formatTime(call.start)}, never completed`;
  return [
    call.isRegion ? "region " + call.text : call.text,
    call.sourceLine && "at " + call.sourceLine,
    `rank ${call.rank}, ${call.isAsync ? "asynchronous, " : ""}${time}`,
    call.isFailed && "part of a failure",
  ].filter(Boolean).join("\n");
}

function describeMessage(message) {
  return [
    `${message.isInternal ? "internal message" : "message"} from rank ${message.source} to rank ${message.destination}`,
    counted(message.bytes, "byte") + (message.isInternal ? "" : ", tag " + message.tag),
    `sent at ${formatTime(message.start)}, taken in at ${formatTime(message.end)}`,
  ].join("\n");
}
