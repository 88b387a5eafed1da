// The only way that this page makes elements. Strings become text nodes, so nothing from a message is ever markup.

export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Builds an element's children again only if what they show has changed, so that focus and selection stay. */
export function rebuild(element, data, build) {
  const shown = JSON.stringify(data);
  if (element.shown !== shown) {
    element.shown = shown;
    element.replaceChildren(...[build(data)].flat());
  }
}

/** A line that says how an action ended. */
export function outcome() {
  const line = el("p", { role: "status" });
  line.say = (text, tone = "good") => Object.assign(line, { textContent: text, className: tone });
  return line;
}

/** A button that runs one action at a time, and puts its failure on the line. */
export function action(label, line, run, attributes = {}) {
  const button = el("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    try {
      await run();
    } catch (failure) {
      line.say(failure.message, "bad");
    } finally {
      button.ariaDisabled = "false";
    }
  });
  return button;
}
