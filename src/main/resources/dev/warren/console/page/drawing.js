// The picture: buttons for nodes, over one SVG for the edges. The server has worked out where each goes.

import { el, setText, svg } from "./dom.js";
import { count, number, rate } from "./format.js";
import { isFailing, isQueue, model, rateOf, rose, titleOf } from "./model.js";

const CORNER = 9;
const SMALLEST_FIT = 0.55;
const drawing = document.getElementById("drawing");
let nodes = new Map();
let edges = new Map();
let width = 0;

export function draw(layout, onSelect) {
  const focused = [...nodes].find(([, button]) => button === document.activeElement)?.[0];
  const inReadingOrder = layout.nodes.toSorted((a, b) => a.box[1] - b.box[1] || a.box[0] - b.box[0]);
  nodes = new Map(inReadingOrder.map((node) => [node.id, drawNode(node, onSelect)]));
  edges = new Map(layout.edges.map((edge) => [edge.id, [drawEdge(edge), ...edge.labels.map(drawKeys)]]));
  width = layout.width;
  Object.assign(drawing.style, { width: `${width}px`, height: `${layout.height}px` });
  const parts = [...edges.values()];
  drawing.replaceChildren(
    svg("svg", { "aria-hidden": true }, parts.map(([line]) => line)),
    ...parts.flatMap(([, ...keys]) => keys),
    ...nodes.values(),
  );
  tabTo(nodes.get(focused) ?? nodes.values().next().value);
  nodes.get(focused)?.focus();
}

function place(element, [left, top, width, height]) {
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

function drawNode(node, onSelect) {
  const name = { default: "default", private: "private queue" }[node.kind] ?? node.name;
  const title = node.kind === "default" ? `The default exchange, with the key ${node.name}` : `${node.kind}: ${titleOf(node)}`;
  const button = el(
    "button",
    { class: `node ${node.kind}`, "data-id": node.id, title, tabindex: -1 },
    el("b", {}, name),
    el("small"),
    el("mark"),
  );
  button.addEventListener("click", (event) => onSelect(node.id, event.detail === 0));
  button.addEventListener("focus", () => tabTo(button));
  button.addEventListener("keydown", (event) => step(node, event));
  return place(button, node.box);
}

function drawKeys(label) {
  return place(el("div", { class: "keys" }, label.lines.map((key) => el("div", { title: key }, key))), label.box);
}

function drawEdge({ id, points }) {
  const [x, y] = points.at(-1);
  const [fromX, fromY] = points.at(-2);
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const d = rounded(points);
  return svg(
    "g",
    { class: "edge", "data-id": id },
    svg("path", { class: "wire", d }),
    svg("path", { class: "dots", d }),
    svg("path", { class: "tip", d: "M0 0L-8 -4V4Z", transform: `translate(${x} ${y}) rotate(${turn})` }),
  );
}

function rounded(points) {
  const towards = ([x, y], [toX, toY]) => {
    const share = Math.min(CORNER / Math.hypot(toX - x, toY - y), 0.5);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const corners = points.slice(1, -1).map((at, i) => `L${towards(at, points[i])}Q${at} ${towards(at, points[i + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

/** The picture is one stop for the Tab key, at the node that last had the focus. */
function tabTo(button) {
  drawing.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  button?.setAttribute("tabindex", 0);
}

/** An arrow key moves to the nearest node on that side. */
function step(from, event) {
  const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (dx === undefined) return;
  event.preventDefault();
  const centre = ({ box: [left, top, width, height] }) => [left + width / 2, top + height / 2];
  const [x, y] = centre(from);
  const [nearest] = [...model.nodes.values()]
    .map((node) => {
      const [toX, toY] = centre(node);
      const ahead = (toX - x) * dx + (toY - y) * dy;
      return { id: node.id, ahead, distance: ahead + 4 * Math.abs((toX - x) * dy + (toY - y) * dx) };
    })
    .filter(({ ahead }) => ahead > 12)
    .sort((a, b) => a.distance - b.distance);
  if (nearest) focusNode(nearest.id);
}

export function focusNode(id) {
  nodes.get(id)?.focus();
}

export function update() {
  for (const [id, button] of nodes) {
    const node = model.nodes.get(id);
    const figures = model.figures[id];
    const [, line, badge] = button.children;
    setText(line, summary(node, figures));
    setText(badge, figures.dead ? `${number(figures.dead)} dead` : figures.failed ? `${number(figures.failed)} failed` : "");
    for (const state of ["paused", "waiting", "stopped"]) button.classList.toggle(state, figures.state === state);
    button.classList.toggle("missing", figures.exists === false);
    button.classList.toggle("backlog", figures.depth > 0);
    button.classList.toggle("failing", isFailing(id));
  }
  for (const { id, from } of model.edges) {
    // All edges into a route share its count, so the route at the other end must have been busy too.
    const idleCaller = model.nodes.get(from).kind === "route" && !rose(from) && !model.figures[from].inFlight;
    edges.get(id)[0].classList.toggle("flowing", rose(id) && !(idleCaller && id.includes(">route:")));
  }
}

function summary(node, figures) {
  if (node.kind === "default") return "";
  if (node.kind === "exchange") return node.detail || "exchange";
  if (isQueue(node)) {
    if (figures.depth === undefined) return figures.exists === false ? "does not exist" : "depth unknown";
    return `${number(figures.depth)} ready` + (node.kind === "queue" ? ` · ${count(figures.consumers, "consumer")}` : "");
  }
  if (figures.state !== "running") return figures.state;
  return `${rate(rateOf(node.id))} · ` + (figures.inFlight ? `${number(figures.inFlight)} in flight` : count(figures.count, "message"));
}

export function markSelected(selected) {
  for (const [id, button] of nodes) button.ariaCurrent = id === selected;
}

/** Lights up those edges, and the queues that they lead to. */
export function markMatched(matched) {
  const queues = new Set(model.edges.filter(({ id }) => matched.has(id)).map(({ to }) => to));
  for (const [id, parts] of edges) parts.forEach((part) => part.classList.toggle("matched", matched.has(id)));
  for (const [id, button] of nodes) button.classList.toggle("matched", queues.has(id));
}

/** Dims all but the nodes whose name has the text, and their neighbours. Returns the ids of those that have it. */
export function find(text) {
  const wanted = text.trim().toLowerCase();
  const found = new Set([...nodes.keys()].filter((id) => model.nodes.get(id).name.toLowerCase().includes(wanted)));
  const lit = new Set(found);
  for (const { id, from, to } of model.edges) {
    const touches = found.has(from) || found.has(to);
    if (touches) lit.add(from).add(to);
    edges.get(id).forEach((part) => part.classList.toggle("dim", !touches));
  }
  for (const [id, button] of nodes) button.classList.toggle("dim", !lit.has(id));
  return [...found];
}

export function reveal(id, block = "nearest") {
  nodes.get(id)?.scrollIntoView({ block, inline: "nearest" });
}

/** Shrinks the picture to the window's width, as far as it stays legible. */
export function fit(on) {
  drawing.style.zoom = on ? Math.min(1, Math.max(SMALLEST_FIT, (drawing.parentElement.clientWidth - 2) / width)) : 1;
}
