/* global page, loadPage, element, stayStill */
/* exported loadPictures, Picture, drawn */

/** An SVG element around some of Python's tags. Python has escaped any node's name in them. */
function drawn(tags) {
  return new DOMParser().parseFromString(`${page.svg}${tags}</svg>`, "image/svg+xml").documentElement;
}

async function loadPictures() {
  await loadPage();
  const definitions = drawn(`<defs>${page.definitions}</defs>`);
  document.body.append(element("div.definitions", { "aria-hidden": true }, definitions));
  // A large board's cells come as their difference from those of an earlier frame.
  for (const mosaic of page.mosaics) {
    const [down, across] = mosaic.shape;
    const cells = (mosaic.cells = page.cells.subarray(mosaic.at, mosaic.at + down * across));
    const earlier = page.mosaics[mosaic.base]?.cells ?? [];
    for (let at = 0; at < earlier.length; at++) cells[at] ^= earlier[at];
  }
}

/** One of Python's pictures at a time. */
class Picture {
  constructor(label) {
    this.label = label;
    this.root = element("div.picture");
  }

  frame(svg, frame) {
    if (svg.getAttribute("viewBox") === frame.join(" ")) return;
    this.ratio = frame[2] / frame[3];
    this.root.style.setProperty("--ratio", this.ratio);
    const attributes = { viewBox: frame.join(" "), role: "img", "aria-label": this.label };
    for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  }

  show({ frame, tags, mosaic, inset }, fadeSeconds = 0) {
    const earlier = this.svg;
    this.svg = drawn(tags.map((number) => page.tags[number]).join(""));
    this.frame(this.svg, frame);
    this.root.querySelector(".fading")?.remove();
    this.root.prepend(this.svg);
    if (inset) this.showCells(page.mosaics[mosaic], inset);
    if (earlier && fadeSeconds > 0.1 && !stayStill) {
      earlier.classList.add("fading");
      earlier.setAttribute("aria-hidden", true);
      earlier.animate({ opacity: [1, 0] }, 1000 * fadeSeconds).onfinish = () => earlier.remove();
    } else earlier?.remove();
  }

  /** For a screen reader: a table of the squares, unless they have buttons. */
  describe(rows) {
    this.notes = rows.flat().map((number) => page.notes[number]);
    if (this.squares) return this.squares.describe(this.notes);
    if (!rows.length) return;
    if (!this.table) {
      const cells = rows.map((row) => element("tr", {}, ...row.map(() => element("td"))));
      this.table = element("table", { role: "table", "aria-label": `${this.label}, in words` }, ...cells);
      this.root.append(element("div.for-screen-readers", {}, this.table));
    }
    this.table.querySelectorAll("td").forEach((cell, place) => {
      if (cell.textContent !== this.notes[place]) cell.textContent = this.notes[place];
    });
  }

  /** Lay a button over each square. */
  cover(squares) {
    this.squares = squares;
    this.table?.parentNode.remove();
    this.root.append(squares.root);
    squares.describe(this.notes);
  }

  /** A pixel for each, under the SVG. Older iPads would blur an image inside it. */
  showCells({ shape: [height, width], cells, palette }, inset) {
    this.canvas ??= element("canvas");
    if (!this.root.contains(this.canvas)) this.root.append(element("div.cells", {}, this.canvas));
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    this.canvas.parentNode.style.inset = inset;
    const image = new ImageData(width, height);
    const colours = new Uint8Array(4 * 256);
    for (const [code, colour] of Object.entries(palette)) colours.set([...colour, 255], 4 * code);
    const [pixels, byCode] = [image.data, colours].map((bytes) => new Uint32Array(bytes.buffer));
    for (let at = 0; at < cells.length; at++) pixels[at] = byCode[cells[at]];
    this.canvas.getContext("2d").putImageData(image, 0, 0);
  }
}
