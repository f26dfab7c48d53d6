/* exported page, loadPage, main, stayStill, element, build, fill, button, say, onKeys, ask, markPlace, markedPlace */
/* exported LEFTWARD, measure */
"use strict";

// Python has worked out every picture, sentence and table. The scripts only show them and look things up.
const page = {};
const main = document.querySelector("main");
const stayStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64); // many times as fast
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

async function inflated(base64) {
  const stream = new Response(bytesOf(base64)).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The data is packed: a line of JSON, and then the cells of large boards. */
async function loadPage() {
  const bytes = await inflated(document.getElementById("data").textContent);
  const end = bytes.indexOf("\n".charCodeAt(0));
  Object.assign(page, JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))));
  page.cells = bytes.subarray(end + 1);
}

/** Such as element("p.note", { role: "status" }, "Hello"). A string is always text, and never HTML. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const LEFTWARD = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** By a first mark, or else by most of its words. The browser would go by the first letter, which may be that of a square. */
function directed(made) {
  const words = made.textContent.match(/[\p{L}\p{M}]+(?!\d)/gu) ?? [];
  const leftward = words.filter((word) => LEFTWARD.test(word)).length;
  const stated = { "\u200e": "ltr", "\u200f": "rtl" }[made.textContent[0]];
  if (stated) made.dir = stated;
  else if (words.length) made.dir = 2 * leftward >= words.length ? "rtl" : "ltr";
  return made;
}

/** Python's markup is text, or ["tag.class", ...children]. */
function build(node) {
  if (!Array.isArray(node)) return node;
  const made = element(node[0], {}, ...node.slice(1).map(build));
  return made.matches("h2, p, ul, li, bdi, button") ? directed(made) : made;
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

/** Keep a part's height in a variable of the styles, which give the board the room that is left. */
function measure(part, variable) {
  const note = () => part.isConnected && document.body.style.setProperty(variable, `${part.offsetHeight}px`);
  new ResizeObserver(note).observe(part);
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
    const isWriting = target.matches("textarea, [contenteditable]");
    const isPressing = target.matches("button, summary") && (key === " " || key === "Enter");
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog") || (event.repeat && !key.startsWith("Arrow"))) return;
    if (isTyping || isWriting || isPressing || !actions[key]) return;
    event.preventDefault();
    actions[key]();
  });
}

/** A question over the page. `answers` holds what to do, by the words on each button. */
function ask(nodes, answers, cancel = () => {}) {
  const close = (run) => () => {
    dialog.close();
    dialog.remove();
    run();
  };
  const all = Object.entries({ ...answers, Cancel: cancel });
  const buttons = all.map(([words, run]) => button("button", words, close(run)));
  const dialog = fill(element("dialog.card"), [...nodes, ...buttons]);
  dialog.oncancel = close(cancel);
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    buttons[0].click();
  };
  document.body.append(dialog);
  dialog.showModal();
}

/** The step or the puzzle, from 0, is in the address, so that a reload and Back find it. */
function markPlace(number) {
  if (number !== markedPlace())
    history[location.hash ? "pushState" : "replaceState"](null, "", `#${number + 1}`);
}

function markedPlace() {
  return /^#[1-9]\d*$/.test(location.hash) ? location.hash.slice(1) - 1 : undefined;
}

// The second tap of a double tap would land on whatever the first has put there, such as "Show the answer".
// Another button under the finger must be read before it is meant, so it waits longer.
const DOUBLE_TAP = { milliseconds: 450, ifChanged: 1000, pixels: 30 };
let lastTap = null;
addEventListener(
  "click",
  (event) => {
    const { timeStamp, clientX: x, clientY: y, target } = event;
    if (!event.detail) return; // a key pressed it
    const { square } = target.dataset;
    const label = target.closest("button")?.textContent;
    const wait = label && label !== lastTap?.label ? DOUBLE_TAP.ifChanged : DOUBLE_TAP.milliseconds;
    const isSoon = lastTap && timeStamp - lastTap.timeStamp < wait;
    const isNear = isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
    if (isNear && !(square && lastTap.square && square !== lastTap.square)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastTap = target.closest("button:not(.repeats)") && { timeStamp, x, y, square, label };
  },
  true,
);
