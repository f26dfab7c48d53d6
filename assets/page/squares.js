/* global element, button */
/* exported Squares, ARROWS */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** A button over each square of a picture, or over each node. Tab stops at one, and the arrow keys move on. */
class Squares {
  constructor({ across = 1, names, inset, size, centres }, choose) {
    Object.assign(this, { across, names, centres, choose });
    this.size = size ?? [100 * across, (100 * names.length) / across];
    this.buttons = names.map((name) =>
      button("button", "", () => choose(name), { "data-square": name, "aria-label": name }),
    );
    // A graph's nodes stand where they like.
    centres?.forEach(([x, y], place) => {
      const [width, height] = size;
      const shares = {
        left: (x - 50) / width,
        top: (y - 50) / height,
        width: 100 / width,
        height: 100 / height,
      };
      for (const [side, share] of Object.entries(shares)) this.buttons[place].style[side] = `${100 * share}%`;
      this.buttons[place].style.position = "absolute";
    });
    const role = { role: "group", "aria-label": "Squares. The arrow keys move, and Enter chooses." };
    this.root = element("div.squares", role, ...this.buttons);
    Object.assign(this.root.style, { inset, gridTemplateColumns: `repeat(${across}, 1fr)` });
    this.root.addEventListener("keydown", (event) => this.moveCursor(event));
    this.setCursor(0);
  }

  /** Tell a screen reader what the picture shows on each square, and then what the player has put there. */
  describe(notes = this.notes ?? [], marks = this.marks ?? (() => [])) {
    Object.assign(this, { notes, marks });
    this.names.forEach((name, place) => {
      const [it, label] = [
        this.buttons[place],
        [notes[place] ?? name, ...marks(name)].filter(Boolean).join(", "),
      ];
      if (it.getAttribute("aria-label") !== label) it.setAttribute("aria-label", label);
    });
  }

  setCursor(place) {
    this.buttons.forEach((it, number) => (it.tabIndex = number === place ? 0 : -1));
  }

  moveCursor(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const [[right, up], from] = [ARROWS[event.key], this.buttons.indexOf(event.target)];
    const [place, column] = [from + right - up * this.across, (from % this.across) + right];
    const leavesItsRow = !this.centres && (column < 0 || column >= this.across);
    if (!this.buttons[place] || leavesItsRow) return;
    this.setCursor(place);
    this.buttons[place].focus();
  }
}
