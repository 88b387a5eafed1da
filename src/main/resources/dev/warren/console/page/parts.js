// Pieces that the panels share.

import { el } from "./dom.js";
import { titleOf } from "./model.js";

export function heading(kind, title, select) {
  const back = el("button", { class: "link", type: "button", click: () => select(null, true) }, "Overview (Esc)");
  return [el("p", { class: "kind" }, kind, back), el("h2", {}, title)];
}

/** Figures, from rows of a label, a value and perhaps a tone. */
export function numbers(rows) {
  return rows.map(([label, value, tone]) => el("div", {}, el("dt", {}, label), el("dd", { class: tone || "" }, value)));
}

export function link(node, select) {
  return el("button", { class: "link", type: "button", click: () => select(node.id, true) }, titleOf(node));
}

export function reloadError(file, reasons) {
  return el(
    "div",
    { class: "problem", role: "alert" },
    el("p", {}, el("b", {}, `${file} was not reloaded.`), " What ran before runs on."),
    reasons.map((reason) => el("p", { class: "mono" }, reason)),
  );
}
