/* global page, element, button, fill, bytesOf, drawn, Picture, Lane, Squares, ARROWS */
/* exported LiveLane */

const SLIP = 8; // pixels that a finger may move and still tap

/** Many frames a second. A tag that the last frame had too keeps its element. */
class LivePicture extends Picture {
  constructor(label) {
    super(label);
    this.svg = drawn("");
    this.root.append(this.svg);
    this.elements = new Map();
  }

  show({ frame, tags, mosaic, inset }) {
    this.frame(this.svg, frame);
    const spare = this.elements;
    const used = tags.map((tag) => spare.get(tag)?.pop());
    // A clip comes as an opening and a closing tag, around what it holds.
    const whole = (tag) => (tag.startsWith("<g clip-path") ? `${tag}</g>` : tag);
    const lacking = tags.filter((tag, at) => !used[at] && tag !== "</g>");
    const made = [...drawn(lacking.map(whole).join("")).children].reverse();
    for (const unused of spare.values()) unused.forEach((it) => it.remove());
    this.elements = new Map();
    let [parent, last] = [this.svg, null];
    tags.forEach((tag, at) => {
      if (tag === "</g>") return ([parent, last] = [this.svg, parent]);
      const it = used[at] ?? made.pop();
      const next = last ? last.nextSibling : parent.firstChild;
      if (it !== next) parent.insertBefore(it, next);
      this.elements.set(tag, [it, ...(this.elements.get(tag) ?? [])]);
      [parent, last] = whole(tag) === tag ? [parent, it] : [it, null];
    });
    if (!mosaic) return this.canvas?.parentNode.remove();
    this.showCells({ ...mosaic, cells: bytesOf(mosaic.cells) }, inset);
    this.canvas.style.cssText = placed(mosaic.place);
  }
}

/** CSS for what has these insets. A canvas does not take its size from them. */
function placed(inset) {
  const [top, right, bottom, left] = inset.split(" ");
  const size = `width: calc(100% - ${left} - ${right}); height: calc(100% - ${top} - ${bottom})`;
  return `position: absolute; top: ${top}; left: ${left}; ${size}`;
}

/** What lies over a board. It tells Python of taps, drags, pinches and keys, and decides nothing. */
class Hands {
  constructor(python) {
    this.python = python;
    this.root = element("div.hands");
    this.pointers = new Map();
    this.note = element("span.for-screen-readers", { role: "status" });
    const on = (type, handle, options) => this.root.addEventListener(type, handle, options);
    on("pointerdown", (event) => this.press(event));
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.lift(event));
    on("pointercancel", (event) => this.lift(event));
    on("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(null));
    on("click", (event) => this.hasDragged && event.detail && event.stopPropagation(), true);
    on("wheel", (event) => this.wheel(event), { passive: false });
    on("keydown", (event) => this.key(event), true);
    on(
      "focusin",
      ({ target }) => this.isWhole && target.matches(":focus-visible") && this.point(target.dataset.square),
    );
    on(
      "focusout",
      ({ relatedTarget }) => !this.isRebuilding && !this.root.contains(relatedTarget) && this.point(null),
    );
  }

  call(name, ...given) {
    this.python.call("stage", name, ...given);
  }

  point(name) {
    this.call("point", name);
  }

  choose(name) {
    // Until Python can draw it, a ring shows that the tap has counted.
    if (!this.python.isReady) this.squares.buttons[this.squares.names.indexOf(name)].classList.add("tapped");
    this.call("choose", name);
  }

  tap(x, y) {
    const style = `left: ${100 * x}%; top: ${100 * y}%`;
    if (!this.python.isReady) this.root.append(element("span.tapped", { style }));
    this.call("tap", x, y);
  }

  showSquares(squares) {
    if (this.isDragging) return (this.later = squares);
    const hadFocus = this.root.contains(document.activeElement);
    this.later = null;
    this.isZoomed = squares.isZoomed;
    this.isWhole = squares.names.length > 0 && !squares.isZoomed;
    this.root.style.inset = squares.inset;
    this.squares = new Squares({ ...squares, inset: squares.place ?? 0 }, (name) => this.choose(name));
    if (!squares.names.length) {
      const tap = (event) => (event.detail ? this.tap(...this.shares(event)) : this.call("choose"));
      const label = "The board. The arrow keys move, further with Shift, and Enter chooses.";
      this.squares.root.append(button("button", "", tap, { "aria-label": label }));
    }
    this.isRebuilding = true;
    this.root.replaceChildren(this.squares.root, this.note);
    this.isRebuilding = false;
    this.showNotes(this.notes);
    if (this.state) this.showState(this.state, hadFocus);
  }

  /** By square. Where the squares have no buttons, there is only the cursor's, which is read out. */
  showNotes(notes = {}) {
    const { names } = this.squares;
    this.notes = notes;
    this.squares.describe(names.map((name) => notes[name]));
    const note = names.length ? "" : Object.values(notes).join();
    if (this.note.textContent !== note) this.note.textContent = note;
  }

  showState(state, takesFocus = false) {
    const { cursor, ends, paints } = (this.state = state);
    const { names, buttons, root } = this.squares;
    const hasFocus = this.root.contains(document.activeElement);
    this.root.classList.toggle("takes-drags", paints || this.isZoomed);
    buttons.forEach((it, place) => it.classList.toggle("holds-mover", ends.includes(names[place])));
    if (!names.length) root.firstChild.dataset.cursor = cursor;
    if (this.isWhole && hasFocus) return; // there the keys are ahead of Python
    const place = Math.max(0, names.indexOf(cursor));
    this.squares.setCursor(place);
    if (hasFocus || takesFocus) root.children[place].focus({ preventScroll: true });
  }

  key(event) {
    const arrow = ARROWS[event.key];
    if (this.isWhole || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) this.call("move_cursor", ...arrow, event.shiftKey);
    else this.call("choose");
  }

  shares({ clientX, clientY }) {
    const box = this.root.getBoundingClientRect();
    return [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
  }

  press(event) {
    if (event.button) return;
    if (event.isPrimary) this.pointers.clear();
    if (this.pointers.size) this.call("release"); // a second finger makes it a pinch
    this.hasDragged = this.pointers.size > 0;
    this.pointers.set(event.pointerId, event);
  }

  move(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before || !event.buttons) return event.pointerType === "mouse" && this.hover(event);
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (!this.hasDragged && apart(event, before) < SLIP) return;
    this.root.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((it) => it !== event);
    if (!this.hasDragged) this.call("grab", ...this.shares(before));
    this.hasDragged = this.isDragging = true;
    if (!other) return this.call("drag", ...this.shares(event));
    const [[x, y], [oldX, oldY], [otherX, otherY]] = [event, before, other].map((it) => this.shares(it));
    const factor = Math.max(1, apart(event, other)) / Math.max(1, apart(before, other));
    this.call("pinch", factor, (x + otherX) / 2, (y + otherY) / 2, (x - oldX) / 2, (y - oldY) / 2);
  }

  hover(event) {
    if (this.python.isReady) this.call("hover", ...this.shares(event));
  }

  lift(event) {
    this.pointers.delete(event.pointerId);
    if (this.pointers.size || !this.isDragging) return;
    this.isDragging = false;
    this.call("release");
    if (this.later) this.showSquares(this.later);
  }

  /** A pinch on a trackpad comes as the wheel with Ctrl. The wheel alone scrolls the page. */
  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const turns = Math.max(-25, Math.min(event.deltaY, 25));
    this.call("pinch", Math.exp(-turns / 100), ...this.shares(event), 0, 0);
  }
}

class LiveLane extends Lane {
  /** In a race it has a menu of searches. */
  constructor(menu, python) {
    super({ code: [] }, LivePicture);
    this.heading = element("h3");
    if (menu) this.stage.prepend(menu);
    if (menu) this.panes.prepend(this.heading);
    this.hands = new Hands(python);
    this.picture.root.append(this.hands.root);
  }

  showPanes(panes) {
    if (panes.code !== this.search) fill(this.code, page.code[panes.code] ?? []);
    this.search = panes.code;
    this.heading.textContent = panes.frontier.length ? panes.name : "";
    if (!panes.chart) this.chart.replaceChildren();
    super.showPanes(panes);
  }
}
