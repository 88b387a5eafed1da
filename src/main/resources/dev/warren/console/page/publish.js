// An exchange's panel, and the form for publishing that a queue's panel has too.

import { post } from "./api.js";
import { action, el, outcome, rebuild } from "./dom.js";
import { markMatched } from "./drawing.js";
import { count, number, rate } from "./format.js";
import { model, rateOf } from "./model.js";
import { heading, link, numbers } from "./parts.js";

const RULES = {
  topic: "Keys are words between dots. In a binding, * stands for one word and # for any number.",
  direct: "A binding matches if its key is the message's key.",
  fanout: "Every binding matches, whatever the key.",
  headers: "A binding matches by the message's headers, whatever the key.",
};

/** @param address gives the exchange and the key */
export function publishForm(address, ...first) {
  const body = el("textarea", { name: "body", rows: 2 }, "Hello World!");
  const type = el("input", { name: "type", value: "text/plain" });
  const headers = el("textarea", { name: "headers", rows: 2, placeholder: "name=value, one on each line" });
  const lines = () => headers.value.split("\n").filter((line) => line.trim());
  const split = (line) => line.match(/^([^=]*)=?(.*)$/s).slice(1).map((part) => part.trim());
  const line = outcome();
  const publish = async () => {
    const unreadable = lines().find((header) => header.trim().indexOf("=") < 1);
    if (unreadable) throw new Error(`Write the header "${unreadable}" as name=value.`);
    line.say("Waiting for the broker.", "faint");
    await post("publish", { ...form.message(), body: body.value, contentType: type.value });
    line.say("Stored and confirmed.");
  };
  const form = el(
    "form",
    {},
    first,
    el("label", {}, "Body", body),
    el("details", {}, el("summary", {}, "Headers and content type"), el("label", {}, "Headers", headers), el("label", {}, "Content type", type)),
    el("div", { class: "buttons" }, action("Publish", line, publish, { type: "submit", class: "primary" })),
    line,
  );
  form.addEventListener("input", () => line.say(""));
  form.message = () => ({ ...address(), headers: Object.fromEntries(lines().map(split)) });
  return form;
}

export function exchangePanel(node, select) {
  const counts = el("dl", { class: "numbers" });
  const key = el("input", { name: "key", autocomplete: "off", spellcheck: false });
  const verdict = el("p", { id: "verdict", role: "status" });
  const bindings = el("ul", { class: "rows" });
  const form = publishForm(() => ({ exchange: node.name, key: key.value }), el("label", {}, "Routing key", key), verdict);
  form.querySelector("details").open = node.detail === "headers";
  form.addEventListener("input", match);
  const edges = () => model.edges.filter(({ from }) => from === node.id);
  let asked = 0;
  let version;

  async function match() {
    const turn = ++asked;
    const answer = await post("match", form.message()).catch(() => null);
    if (!answer || turn !== asked || !form.isConnected) return;
    const matched = new Set(answer.edges);
    markMatched(matched);
    edges().forEach(({ id }, i) => bindings.children[i]?.classList.toggle("matched", matched.has(id)));
    verdict.className = matched.size ? "good" : "faint";
    verdict.textContent = matched.size ? `Goes to ${count(matched.size, "queue")}.` : "No binding of these routes matches.";
  }

  return {
    children: [
      ...heading(`${node.detail} exchange`, node.name, select),
      el("p", { class: "faint" }, RULES[node.detail] ?? "No route gives its type, so keys are matched here as on a direct exchange."),
      counts,
      el("h3", {}, "Publish"),
      form,
      el("h3", {}, "Bindings"),
      bindings,
    ],
    update() {
      const figures = model.figures[node.id];
      rebuild(counts, [["rate", rate(rateOf(node.id))], ["from routes", number(figures.count)], ["queues", number(edges().length)]], numbers);
      if (version !== model.version) {
        version = model.version;
        const row = ({ to, keys }) => el("li", {}, link(model.nodes.get(to), select), el("code", {}, keys.join(", ") || "(no key)"));
        bindings.replaceChildren(...edges().map(row));
        match();
      }
    },
  };
}
