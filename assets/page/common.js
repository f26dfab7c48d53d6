/* exported page, main, stayStill, element, build, fill, button, say, onKeys */
"use strict";

// Python has worked out every picture, sentence and table. The scripts only show them and look things up.
const page = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const stayStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Such as element("p.note", { role: "status" }, "Hello"). A string is always text, and never HTML. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Python's nodes are text, or ["tag.class", ...children]. */
function build(node) {
  return Array.isArray(node) ? element(node[0], {}, ...node.slice(1).map(build)) : node;
}

function fill(parent, nodes) {
  parent.replaceChildren(...nodes.map(build));
  return parent;
}

function button(selector, text, run, attributes = {}) {
  const made = element(selector, { type: "button", ...attributes }, text);
  made.onclick = run;
  return made;
}

/** Fill in a sentence's {name} and {name:# singular|# plural}. */
function say(sentence, values) {
  return sentence.replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name, one = "#", many = "#") =>
    (values[name] === 1 ? one : many).replace("#", values[name]),
  );
}

/** Keys for the whole page. Those that the focused control has a use for are left to it. */
function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.matches("input[type=text], select") && !key.startsWith("Page");
    const isPressing = target.matches("button") && (key === " " || key === "Enter");
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTyping || isPressing || !actions[key]) return;
    event.preventDefault();
    actions[key]();
  });
}
