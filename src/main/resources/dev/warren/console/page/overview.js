// The panel while nothing is selected: the totals, what needs attention, and how to read the picture.

import { el, rebuild } from "./dom.js";
import { count, number, rate } from "./format.js";
import { isFailing, isQueue, model, rateOf } from "./model.js";
import { link, numbers, reloadError } from "./parts.js";

const LEGEND = [
  ["route", "Source, counts, pause"],
  ["exchange", "Try keys against its bindings"],
  ["queue", "Dead letters, publish"],
  ["private", "A subscriber's own queue"],
];

export function overview(select) {
  const totals = el("dl", { class: "numbers" });
  const errors = el("div");
  const attention = el("ul", { class: "rows" });
  const legend = LEGEND.flatMap(([kind, text]) => [el("dt", { class: `node ${kind}` }, kind), el("dd", {}, text)]);
  return {
    children: [
      el("h2", {}, "Overview"),
      totals,
      errors,
      el("h3", {}, "Needs attention"),
      attention,
      el("h3", {}, "Select in the picture"),
      el("dl", { class: "legend" }, legend),
      el("h3", {}, "Keys"),
      el("p", { class: "faint" }, "Arrows move in the picture, Enter opens, Esc goes back, and / finds."),
    ],
    update() {
      const nodes = [...model.nodes.values()];
      rebuild(totals, sums(nodes), numbers);
      rebuild(errors, Object.entries(model.errors), (files) => files.map((file) => reloadError(...file)));
      const troubles = nodes.map((node) => [node.id, trouble(node)]).filter(([, found]) => found);
      rebuild(attention, troubles.map(([id]) => id), (ids) =>
        ids.length
          ? ids.map((id) => el("li", {}, link(model.nodes.get(id), select), el("span")))
          : el("li", { class: "faint" }, "Nothing."),
      );
      troubles.forEach(([, [textContent, className]], i) =>
        Object.assign(attention.children[i].lastChild, { textContent, className }),
      );
    },
  };
}

function sums(nodes) {
  const sum = (some, figure) => some.reduce((total, { id }) => total + (model.figures[id][figure] ?? 0), 0);
  const sumOfRates = (some) => some.reduce((total, { id }) => total + rateOf(id), 0);
  const routes = nodes.filter(({ kind }) => kind === "route");
  const queues = nodes.filter(isQueue);
  const known = queues.length === 0 || queues.some(({ id }) => "dead" in model.figures[id]);
  const dead = sum(queues, "dead");
  const fed = new Set(model.edges.filter(({ from }) => isQueue(model.nodes.get(from))).map(({ to }) => to));
  return [
    ["routes", number(routes.length)],
    ["published", rate(sumOfRates(nodes.filter(({ kind }) => kind === "exchange" || kind === "default")))],
    ["delivered", rate(sumOfRates(routes.filter(({ id }) => fed.has(id))))],
    ["queues", number(queues.length)],
    ["ready", number(known ? sum(queues, "depth") : undefined)],
    ["dead letters", number(known ? dead : undefined), dead > 0 && "bad"],
  ];
}

function trouble(node) {
  const figures = model.figures[node.id];
  if (figures.dead) return [count(figures.dead, "dead letter"), "bad"];
  if (figures.exists === false) return ["does not exist", "warn"];
  if (figures.depth > 0 && figures.consumers === 0) return [`${number(figures.depth)} ready, no consumer`, "warn"];
  if (node.kind !== "route") return null;
  if (figures.state !== "running") return [figures.state, "warn"];
  return isFailing(node.id) ? ["failing", "bad"] : null;
}
