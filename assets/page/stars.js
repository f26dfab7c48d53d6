/* exported Stars */

const STORE = "knight-explorer stars";
const VERSION = 1;

/** Each child's stars, as the browser remembers them. All pages share them, by the key of each puzzle. */
class Stars {
  constructor() {
    this.name = "";
    this.children = new Map(); // by name, and under "" for a child who has given none
    this.isKept = true;
    this.change(() => {});
  }

  /** Change what is stored now, so that two tabs do not undo each other. What cannot be read is left alone. */
  change(edit) {
    try {
      const stored = JSON.parse(localStorage.getItem(STORE)) ?? { version: VERSION, name: "", children: {} };
      if (stored.version !== VERSION) throw new Error("a newer page has written it");
      if (!this.children.size) this.name = String(stored.name);
      if (this.isKept) this.children = new Map(Object.entries(stored.children));
    } catch {
      this.isKept = false;
    }
    edit();
    this.children.set(this.name, this.own);
    try {
      const children = Object.fromEntries(this.children);
      if (this.isKept)
        localStorage.setItem(STORE, JSON.stringify({ version: VERSION, name: this.name, children }));
    } catch {
      this.isKept = false;
    }
  }

  get own() {
    return this.children.get(this.name) ?? {};
  }

  /** Of the children who have won a star. */
  get names() {
    return [...this.children]
      .filter(([name, won]) => name && Object.keys(won ?? {}).length)
      .map(([name]) => name);
  }

  of({ key }) {
    return this.own[key] ?? 0;
  }

  /** The best result stays. */
  award({ key }, stars) {
    this.children.set(this.name, { ...this.own, [key]: Math.max(stars, this.of({ key })) });
  }

  /** A name that is known is that child's, whatever its capitals. Stars won with no name go to the name. */
  rename(typed) {
    const name = typed.normalize().trim().replace(/\s+/g, " ");
    const nameless = this.name || !name ? {} : this.own;
    if (!this.name && name) this.children.delete("");
    this.name = [...this.children.keys()].find((it) => it.toLowerCase() === name.toLowerCase()) ?? name;
    for (const [key, stars] of Object.entries(nameless)) this.award({ key }, stars);
  }
}
