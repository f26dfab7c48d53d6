/* global page, element, stayStill */
/* exported Picture, drawn */

/** An SVG element around some of Python's tags. They hold no text of a user's. */
function drawn(tags) {
  return new DOMParser().parseFromString(`${page.svg}${tags}</svg>`, "image/svg+xml").documentElement;
}

const definitions = drawn(`<defs>${page.definitions}</defs>`);
document.body.append(element("div.definitions", { "aria-hidden": true }, definitions));

/** The tags that a list such as "0-7 12 9" names. */
function tagsOf(list) {
  return list.split(" ").flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return page.tags.slice(first, last + 1);
  });
}

/** One of Python's pictures at a time. */
class Picture {
  constructor(label) {
    this.label = label;
    this.root = element("div.picture");
  }

  show([viewBox, list], fadeSeconds = 0) {
    const [, , width, height] = viewBox.split(" ");
    const earlier = this.svg;
    this.ratio = width / height;
    this.root.style.setProperty("--ratio", this.ratio);
    this.svg = drawn(tagsOf(list).join(""));
    for (const [name, value] of Object.entries({ viewBox, role: "img", "aria-label": this.label }))
      this.svg.setAttribute(name, value);
    this.root.querySelector(".fading")?.remove();
    this.root.prepend(this.svg);
    if (earlier && fadeSeconds > 0.1 && !stayStill) {
      earlier.classList.add("fading");
      earlier.setAttribute("aria-hidden", true);
      earlier.animate({ opacity: [1, 0] }, 1000 * fadeSeconds).onfinish = () => earlier.remove();
    } else earlier?.remove();
  }
}
