/* global page, drawn, Squares, Lens */
/* exported Board */

function shape(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** One of the symbols that the window draws with. */
function sprite(name) {
  return drawn(page.sprites[name]).firstChild;
}

/** What a player puts on the squares of a picture. A square is 100 units wide. */
class Board extends Squares {
  constructor(picture, grid, choose, moverSprite) {
    super(grid, choose);
    this.shapes = shape("g", {});
    this.mover = shape("g.moving", {}, ...(moverSprite ? [sprite(moverSprite)] : []));
    const viewBox = `0 0 ${this.size.join(" ")}`;
    this.root.append(shape("svg", { viewBox, "aria-hidden": true }, this.shapes, this.mover));
    this.root.addEventListener("pointerdown", (event) => this.carry(event));
    picture.cover(this);
    this.lens = new Lens(picture, grid);
  }

  centre(square) {
    const place = this.names.indexOf(square);
    if (this.centres) return this.centres[place];
    return [100 * (place % this.across) + 50, 100 * Math.floor(place / this.across) + 50];
  }

  /** The mover follows the pointer, and is put down where that lets go. */
  carry(down) {
    const { target } = down;
    const from = this.moverAt;
    if (!from || target.dataset.square !== from) return;
    const box = this.root.getBoundingClientRect();
    const scale = (100 * this.across) / box.width;
    target.setPointerCapture(down.pointerId);
    target.onpointermove = ({ clientX, clientY }) => {
      this.mover.classList.add("carried");
      this.mover.style.transform = `translate(${(clientX - box.x) * scale}px, ${(clientY - box.y) * scale}px)`;
    };
    target.onpointerup = target.onpointercancel = ({ type, clientX, clientY }) => {
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      const square = document.elementFromPoint(clientX, clientY)?.dataset.square;
      this.mover.classList.remove("carried");
      this.putMover(from);
      if (type !== "pointerup" || square === from) return;
      target.onclick = null; // or the click that follows a drag would choose this square again
      setTimeout(() => (target.onclick = () => this.choose(from)));
      if (square) this.choose(square);
    };
  }

  putMover(square) {
    if (square !== this.moverAt && !this.root.contains(document.activeElement)) {
      this.setCursor(this.names.indexOf(square));
    }
    if (square !== this.moverAt) this.lens.follow(this.buttons[this.names.indexOf(square)]);
    this.moverAt = square;
    this.mover.style.transform = `translate(${this.centre(square).join("px, ")}px)`;
    this.buttons.forEach((it) => it.classList.toggle("holds-mover", it.dataset.square === square));
  }

  /** A mark is [square, kind, text or sprite or other square]. `notes` tell a screen reader what is there. */
  draw(marks, notes) {
    const groups = marks.map(([square, kind, detail = ""]) =>
      shape(
        `g.${kind}`,
        { transform: `translate(${this.centre(square)})` },
        ...this.parts(square, kind, detail),
      ),
    );
    this.shapes.replaceChildren(...groups);
    this.describe(this.notes, notes);
  }

  parts(square, kind, detail) {
    if (kind.startsWith("sprite")) return [sprite(detail)];
    const name = kind === "landing.taken" ? "capture" : kind.replace(/^ways\.|\.taken$/g, "");
    const parts = page.sprites[name] ? [sprite(name)] : [];
    if (kind.startsWith("stop")) parts.push(shape("circle", { r: 21 }));
    if (/^(stop|ways)/.test(kind)) parts.push(shape("text", { y: 9 }, detail));
    if (!kind.startsWith("arrow")) return [shape("g", {}, ...parts)];
    const [[x1, y1], [x2, y2]] = [this.centre(square), this.centre(detail)];
    const tip = Math.hypot(x2 - x1, y2 - y1) - 28;
    const transform = `rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`;
    const head = shape("path", { d: `M${tip} 0l-22 -12v24z`, transform });
    return [shape("line", { x1: 28, x2: tip - 20, transform }), head];
  }
}
