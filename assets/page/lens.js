/* global element, button */
/* exported Lens */

const LENS = { from: 13, shows: 9, margin: 2.5 }; // squares a side

/** A large board can be zoomed in its frame, where a finger moves it about. The buttons stay where they are. */
class Lens {
  constructor(picture, { across, names, centres }) {
    this.zoom = centres ? 1 : Math.max(across, names.length / across) / LENS.shows;
    this.button = button("button.zoomer", "Zoom", () => this.setZoomed(!this.isZoomed), {
      "aria-pressed": false,
    });
    this.button.hidden = this.zoom < LENS.from / LENS.shows;
    if (this.button.hidden) return;
    this.root = element("div.lens", { style: `--ratio: ${picture.ratio}; --zoom: ${this.zoom}` });
    picture.root.replaceWith(this.root);
    this.root.append(picture.root);
  }

  setZoomed(isZoomed) {
    this.isZoomed = isZoomed;
    this.root?.classList.toggle("zoomed", isZoomed);
    this.button.setAttribute("aria-pressed", isZoomed);
    this.follow(this.square, LENS.shows / 2 - 1);
  }

  /** Keep a square's button in view, with so many squares round it. */
  follow(square, margin = LENS.margin) {
    this.square = square;
    if (!this.isZoomed) return;
    const [frame, box] = [this.root, square].map((it) => it.getBoundingClientRect());
    const room = margin * box.width;
    const shift = (low, high) =>
      Math.min(0, box[low] - room - frame[low]) + Math.max(0, box[high] + room - frame[high]);
    this.root.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
