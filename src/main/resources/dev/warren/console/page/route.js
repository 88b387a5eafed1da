// A route's panel: its state, counts and source.

import { get, post } from "./api.js";
import { action, el, outcome, rebuild, setText } from "./dom.js";
import { number, rate, time } from "./format.js";
import { model, rateOf } from "./model.js";
import { heading, numbers, reloadError } from "./parts.js";

export function routePanel(node, select) {
  const figures = () => model.figures[node.id];
  const isOn = () => ["running", "waiting"].includes(figures().state);
  const state = el("b");
  const counts = el("dl", { class: "numbers" });
  const errors = el("div");
  const fileName = el("p", { class: "mono faint" });
  const source = el("pre", { tabindex: 0, role: "region", "aria-label": "Source" });
  const line = outcome();
  const toggle = action("", line, async () => {
    line.say(isOn() ? "Waiting for running work to end." : "", "faint");
    figures().state = (await post(isOn() ? "pause" : "resume", { route: node.name })).state;
    line.say("");
    update();
  });
  let file = "";
  let revision;

  async function loadSource() {
    const answer = await get("source", { route: node.name });
    file = answer.file;
    setText(fileName, file || "Written in Java, and shown as YAML");
    showSource(source, answer.text, node.name);
    update();
  }

  function update() {
    const now = figures();
    Object.assign(state, { textContent: now.state, className: now.state === "running" ? "good" : "warn" });
    setText(toggle, isOn() ? "Pause" : "Resume");
    toggle.hidden = !now.canPause;
    rebuild(counts, rows(node, now), numbers);
    rebuild(errors, model.errors[file] ?? [], (reasons) => (reasons.length ? reloadError(file, reasons) : []));
    if (revision !== now.revision) {
      revision = now.revision;
      loadSource().catch(() => (revision = undefined));
    }
  }

  return {
    children: [
      ...heading("Route", node.name, select),
      el("p", {}, state, el("span", { class: "faint" }, " from "), el("code", {}, node.detail)),
      errors,
      counts,
      el("div", { class: "buttons" }, toggle),
      line,
      el("h3", {}, "Source"),
      fileName,
      source,
    ],
    update,
  };
}

function rows(node, now) {
  const counted = (label, value, tone) => [label, number(value), value > 0 && tone];
  const consumes = model.edges.some(({ from, to }) => to === node.id && !from.startsWith("route:"));
  return [
    ["rate", rate(rateOf(node.id))],
    counted("messages", now.count),
    counted("in flight", now.inFlight),
    ["mean time", time(now.meanSeconds)],
    ["99% within", time(now.p99Seconds)],
    counted("failed", now.failed, "bad"),
    ...(consumes ? [counted("acked", now.acked), counted("retried", now.retried, "warn"), counted("parked", now.parked, "bad")] : []),
    ...(now.published ? [counted("published", now.published), counted("confirmed", now.confirmed), counted("returned", now.returned, "bad")] : []),
  ];
}

/** Shows the whole file, scrolled to the entry that has the route's id, with the other entries faint. */
function showSource(pre, text, id) {
  const entries = text.split(/^(?=- )/m);
  const hasId = (entry) => entry.split("\n").some((line) => line.trim().replace(/["']/g, "") === `id: ${id}`);
  const own = entries.findIndex(hasId);
  pre.replaceChildren(...entries.map((entry, i) => el("span", { class: own < 0 || i === own ? "" : "other" }, entry)));
  pre.scrollTop = own < 0 ? 0 : pre.children[own].offsetTop - 10;
}
