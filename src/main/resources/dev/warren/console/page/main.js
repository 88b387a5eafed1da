// Asks for the state once a second while the page is in view, and connects the picture, the panel and the keys.

import { get } from "./api.js";
import { setText } from "./dom.js";
import * as drawing from "./drawing.js";
import { absorb, model } from "./model.js";
import { overview } from "./overview.js";
import { exchangePanel } from "./publish.js";
import { queuePanel } from "./queue.js";
import { routePanel } from "./route.js";

const POLL_MILLIS = 1000;
const PANELS = { route: routePanel, exchange: exchangePanel, queue: queuePanel, private: queuePanel };
const [status, find, fit, aside] = ["status", "find", "fit", "panel"].map((id) => document.getElementById(id));
let selected = null;
let panel;
let absences = 0;

function select(id, byKeyboard) {
  const previous = selected;
  selected = id?.replace(/^default:/, "queue:") ?? null;
  const node = model.nodes.get(selected);
  drawing.markMatched(new Set());
  drawing.markSelected(selected);
  drawing.reveal(selected);
  panel = node ? PANELS[node.kind](node, select) : overview(select);
  aside.replaceChildren(...panel.children);
  aside.scrollTop = 0;
  panel.update();
  if (byKeyboard && node) aside.focus();
  else if (byKeyboard) drawing.focusNode(previous);
}

function show(state) {
  absorb(state);
  if (state.layout) {
    drawing.draw(state.layout, select);
    drawing.markSelected(selected);
    drawing.find(find.value);
    applyFit();
  }
  drawing.update();
  // A route is gone for a moment while its file is reloaded.
  absences = selected && !model.nodes.has(selected) ? absences + 1 : 0;
  if (!panel || absences > 2) select(null);
  else if (absences === 0) panel.update();
  const errors = Object.keys(state.errors);
  say(state.obstacle ?? (errors.length ? `Not reloaded: ${errors.join(", ")}` : state.broker), state.obstacle || errors.length);
}

function say(text, bad) {
  setText(status, text);
  status.className = bad ? "bad" : "";
}

async function poll() {
  try {
    if (!document.hidden) show(await get("state", { drawn: model.version }));
    document.getElementById("drawing").classList.remove("dim");
  } catch (failure) {
    say(failure.message, true);
    document.getElementById("drawing").classList.add("dim");
  }
  setTimeout(poll, POLL_MILLIS);
}

function applyFit() {
  drawing.fit(fit.ariaPressed === "true");
}

fit.addEventListener("click", () => {
  fit.ariaPressed = fit.ariaPressed !== "true";
  applyFit();
});
addEventListener("resize", applyFit);
find.addEventListener("input", () => {
  const [first] = drawing.find(find.value);
  if (find.value) drawing.reveal(first, "center");
});
find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  drawing.focusNode(drawing.find(find.value)[0]);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && selected) select(null, true);
  if (event.key === "/" && !event.target.matches("input, textarea")) {
    event.preventDefault();
    find.focus();
    find.select();
  }
});
poll();
