// What the page knows: the last state from the server, and enough earlier ones to make rates.

const RATE_MILLIS = 10_000;
const FLOW_MILLIS = 2_500;
const history = [];

export const model = { version: "", nodes: new Map(), edges: [], figures: {}, errors: {} };

export function absorb(state) {
  if (state.layout) {
    model.nodes = new Map(state.layout.nodes.map((node) => [node.id, node]));
    model.edges = state.layout.edges;
  }
  Object.assign(model, { version: state.version, figures: state.figures, errors: state.errors });
  const now = performance.now();
  history.push({ at: now, figures: state.figures });
  while (history.length > 2 && now - history[1].at >= RATE_MILLIS) history.shift();
}

/** Messages a second, over the last ten seconds or since a reload set the count back. */
export function rateOf(id) {
  const last = history.at(-1);
  const count = last.figures[id].count;
  const first = history.slice(history.findLastIndex((past) => !(past.figures[id]?.count <= count)) + 1)[0];
  return first === last ? 0 : ((count - first.figures[id].count) * 1000) / (last.at - first.at);
}

/** Whether a figure has risen in the last moments. */
export function rose(id, figure = "count", millis = FLOW_MILLIS) {
  const last = history.at(-1);
  const before = history.findLast((past) => last.at - past.at >= millis) ?? history[0];
  return last.figures[id][figure] > before.figures[id]?.[figure];
}

export const isFailing = (id) => ["failed", "retried", "parked"].some((figure) => rose(id, figure, RATE_MILLIS));

export const isQueue = (node) => node.kind === "queue" || node.kind === "private";

export const titleOf = (node) => (node.kind === "private" ? `queue of ${node.name}` : node.name);
