// The engine as a Web Worker: each message is a line of the native protocol.
//
// A search keeps its worker from receiving messages, so it runs in a second one, `search.js`. This
// one queues the lines, and acts on the few that cannot wait.

/** What a busy worker can learn without shared memory: whether an address still exists. */
class Signal {
  url = URL.createObjectURL(new Blob());
  isRaised = false;

  /** Returns the signal for the lines to come. */
  raise() {
    this.isRaised = true;
    URL.revokeObjectURL(this.url);
    return new Signal();
  }
}

/** @typedef {{ line: string, stop: Signal, ponderHit: Signal, isSearch?: boolean }} Order */

const search = new Worker(new URL("search.js", import.meta.url), { type: "module" });
let stop = new Signal();
let ponderHit = new Signal();
/** @type {Order[]} */
let orders = [];
/** @type {Order | undefined} */
let current;
/** @type {import("./host.js").Report[]} */
const reports = [];

/**
 * @param {string} line
 * @param {string[]} words
 */
function isOneOf(line, ...words) {
  return words.includes(line.trim().toLowerCase());
}

/** @param {Order} order */
function passOnReports(order) {
  for (let report; (report = reports[0]); reports.shift()) {
    if (report.kind === "line") {
      // Whoever reads `bestmove` may send more before the search reports that it is done.
      order.isSearch &&= !report.line.startsWith("bestmove");
      postMessage(report.line);
    } else if (report.kind === "search") {
      order.isSearch = true;
    } else if (report.kind === "wait") {
      if (!order.stop.isRaised && !(report.endsAtPonderHit && order.ponderHit.isRaised)) {
        return;
      }
    } else {
      current = undefined;
    }
  }
}

function advance() {
  if (current) {
    passOnReports(current);
  }
  if (current?.isSearch) {
    /** @param {Order} order */
    const isProbe = (order) => order.stop === current?.stop && isOneOf(order.line, "isready");
    orders.filter(isProbe).forEach(() => postMessage("readyok"));
    orders = orders.filter((order) => !isProbe(order));
  }
  for (let order; !current && (order = orders.shift());) {
    if (isOneOf(order.line, "quit")) {
      return close();
    } else if (isOneOf(order.line, "isready")) {
      postMessage("readyok");
    } else {
      current = order;
      search.postMessage([order.line, order.stop.url, order.ponderHit.url]);
    }
  }
}

onmessage = ({ data }) => {
  for (const line of String(data).split("\n")) {
    if (isOneOf(line, "stop", "quit")) {
      stop = stop.raise();
    } else if (isOneOf(line, "ponderhit")) {
      ponderHit = ponderHit.raise();
    }
    if (!isOneOf(line, "")) {
      orders.push({ line, stop, ponderHit });
    }
  }
  advance();
};

search.onmessage = (/** @type {MessageEvent} */ { data }) => {
  reports.push(data);
  advance();
};

search.onerror = (/** @type {ErrorEvent} */ event) => {
  event.preventDefault();
  throw new Error(event.message ?? "search.js could not be loaded");
};
