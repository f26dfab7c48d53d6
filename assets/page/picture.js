/* global page, element, stayStill */
/* exported loadPictures, Picture */

function loadPictures() {
  const load = (source) =>
    new Promise((resolve, reject) => {
      const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject });
      image.src = source;
    });
  return Promise.all(page.tiles.map(async (it) => (it.images = await Promise.all(it.sheets.map(load)))));
}

/** One of Python's pictures at a time, put together from its tiles. */
class Picture {
  constructor(label) {
    this.canvas = element("canvas", { role: "img", "aria-label": label });
    this.fading = element("canvas.fading", { "aria-hidden": true });
    this.root = element("div.picture", {}, this.canvas, this.fading);
    this.tiles = [];
  }

  show([set, number], fadeSeconds = 0) {
    const { side, across, inARow, shown, images, pictures } = page.tiles[set];
    const [left, top, width, height] = shown;
    if (!this.tiles.length) {
      for (const canvas of [this.canvas, this.fading]) Object.assign(canvas, { width, height });
      this.root.style.setProperty("--ratio", width / height);
    } else if (fadeSeconds > 0.1 && !stayStill) {
      this.fading.getContext("2d").drawImage(this.canvas, 0, 0);
      this.fading.animate({ opacity: [1, 0] }, 1000 * fadeSeconds);
    }
    const context = this.canvas.getContext("2d");
    const corner = (place, inRow) => [(place % inRow) * side, Math.floor(place / inRow) * side];
    pictures[number].forEach((tile, place) => {
      if (tile === this.tiles[place]) return;
      const [x, y] = corner(place, across);
      const sheet = images[Math.floor(tile / inARow ** 2)];
      context.drawImage(
        sheet,
        ...corner(tile % inARow ** 2, inARow),
        side,
        side,
        x - left,
        y - top,
        side,
        side,
      );
    });
    this.tiles = pictures[number];
  }
}
