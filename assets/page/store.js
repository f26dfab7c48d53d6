/* exported Store, table */

const VERSION = 1;

/** With no prototype, so that any name, even __proto__, is only a key. */
function table(entries = {}) {
  return Object.assign(Object.create(null), entries);
}

/** What the browser remembers under one key, for all pages and tabs. What cannot be read is left alone. */
class Store {
  constructor(name, part, rest = {}) {
    Object.assign(this, { key: `knight-explorer ${name}`, part, isKept: true });
    this.value = { version: VERSION, ...rest, [part]: table() };
    this.change(() => {});
  }

  get entries() {
    return this.value[this.part];
  }

  /** Change what is stored now, so that two tabs do not undo each other. */
  change(edit) {
    const isTable = (it) => it && typeof it === "object" && !Array.isArray(it);
    this.attempt(() => {
      const text = localStorage.getItem(this.key) ?? JSON.stringify(this.value);
      const stored = JSON.parse(text, (_, it) => (isTable(it) ? table(it) : it));
      if (stored.version !== VERSION || !Object.values(stored[this.part]).every(isTable))
        throw new Error("a newer page has written it");
      this.value = stored;
    });
    edit(this.entries);
    this.attempt(() => localStorage.setItem(this.key, JSON.stringify(this.value)));
  }

  attempt(use) {
    try {
      if (this.isKept && !Store.course) use();
    } catch {
      this.isKept = false;
    }
  }
}

Store.course = null; // a course site that keeps the work in place of the browser
