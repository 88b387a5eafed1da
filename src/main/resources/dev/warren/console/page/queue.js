// A queue's panel: its depth, and its dead letters.

import { post } from "./api.js";
import { action, el, outcome, rebuild, setText } from "./dom.js";
import { count, number, rate } from "./format.js";
import { model, rateOf, titleOf } from "./model.js";
import { heading, numbers } from "./parts.js";
import { publishForm } from "./publish.js";

const PROPERTIES = ["id", "exchange", "routingKey", "contentType", "contentEncoding", "correlationId", "replyTo", "type"];

export function queuePanel(node, select) {
  const counts = el("dl", { class: "numbers" });
  const dead = deadLetters(node);
  const named = node.kind === "queue";
  return {
    children: [
      ...heading(named ? "Queue" : "Private queue", titleOf(node), select),
      counts,
      ...dead.children,
      ...(named ? [el("h3", {}, "Publish"), publishForm(() => ({ exchange: "", key: node.name }))] : []),
    ],
    update() {
      const figures = model.figures[node.id];
      rebuild(counts, [["ready", number(figures.depth)], ["consumers", number(figures.consumers)], ["delivered", rate(rateOf(node.id))]], numbers);
      dead.update(figures.dead);
    },
  };
}

/** Reading dead letters takes them from the broker for a moment, so the list changes only when the user asks. */
function deadLetters(node) {
  const queue = model.figures[node.id].deadQueue;
  const summary = el("p", { class: "faint", tabindex: -1 }, "Reading.");
  const list = el("div");
  const line = outcome();
  const to = el("input", { name: "to", placeholder: node.kind === "queue" ? node.name : "a queue's name" });
  let depth = 0;

  async function load() {
    const answer = await post("list", { queue }).catch((failure) => setText(summary, `Not read: ${failure.message}`));
    if (!answer) return;
    depth = answer.depth;
    const cut = depth > answer.letters.length ? `, of which these are the oldest ${answer.letters.length}` : "";
    setText(summary, depth ? `${count(depth, "dead letter")} in ${queue}${cut}.` : "None.");
    list.replaceChildren(...answer.letters.map((letter) => card(letter, buttons({ fingerprint: letter.fingerprint }, ""))));
    whenAny.forEach((element) => (element.hidden = depth === 0));
    setText(refresh, "Refresh");
  }

  async function act(name, done, which) {
    line.say("Working.", "faint");
    const { removed, homeless, failure } = await post(name, { queue, to: to.value, first: depth, ...which });
    const left = homeless ? `Left ${homeless} with no queue to go back to: name one under "Replay to".` : failure;
    line.say(`${done} ${count(removed, "dead letter")}. ${left}`, left ? "bad" : "good");
    await load();
    summary.focus();
  }

  function buttons(which, all) {
    const sure = () => confirm(`Delete ${count(all ? depth : 1, "dead letter")} from ${queue} for good?`);
    return [
      action(`Replay${all}`, line, () => act("replay", "Replayed", which)),
      action(`Purge${all}`, line, () => sure() && act("purge", "Purged", which), { class: "danger" }),
    ];
  }

  const refresh = action("Refresh", line, load);
  const all = buttons({}, " all");
  const target = el("label", {}, "Replay to", to);
  const whenAny = [...all, target];
  whenAny.forEach((element) => (element.hidden = true));
  refresh.click();
  return {
    children: [el("h3", {}, "Dead letters"), summary, el("div", { class: "buttons" }, all, refresh), target, line, list],
    update(deadNow) {
      if (deadNow > 0 && depth === 0) refresh.click();
      setText(refresh, depth > 0 && deadNow > depth ? `Refresh (${number(deadNow - depth)} new)` : "Refresh");
    },
  };
}

function card(letter, buttons) {
  const when = letter.failedAt && `${new Date(letter.failedAt).toLocaleString()} · ${count(letter.attempts, "attempt")} in ${letter.route} · `;
  const properties = PROPERTIES.filter((name) => letter[name]).map((name) => [name, letter[name]]);
  const table = (rows) => el("pre", { class: "wrapped" }, rows.map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`).join("\n"));
  const headers = Object.entries(letter.headers);
  return el(
    "article",
    { class: "letter" },
    el("p", { class: "bad" }, letter.cause ?? "Not parked by Warren"),
    el("p", { class: "faint" }, when, count(letter.bytes, "byte").replace(" ", "\u00a0"), letter.binary && ", in hexadecimal"),
    el("pre", { class: "wrapped body" }, letter.preview),
    el("details", {}, el("summary", {}, `Properties and ${count(headers.length, "header")}`), table(properties), headers.length > 0 && table(headers)),
    el("div", { class: "buttons" }, buttons),
  );
}
