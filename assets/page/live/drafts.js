/* global page, Store */
/* exported Drafts */

/**
 * The student's programs, which the browser keeps as they are typed. Each belongs to the key of its page.
 * One that came with the page has a text here only once it has been changed.
 */
class Drafts {
  constructor() {
    this.store = new Store("code", "programs");
    const own = Object.entries(this.store.entries).filter(([, draft]) => draft.page === page.key);
    const [last] = own.sort(([, one], [, other]) => other.time - one.time);
    this.key = last && this.all.has(last[0]) ? last[0] : Drafts.keyOf(page.programs[0].file);
  }

  static keyOf(file) {
    return `${page.key}/${file}`;
  }

  /** By key, with the page's own first. */
  get all() {
    const ready = page.programs.map((it) => [Drafts.keyOf(it.file), { ...it, original: it.text, input: "" }]);
    const all = new Map(ready);
    for (const [key, kept] of Object.entries(this.store.entries)) {
      const isOurs = kept.page === page.key;
      const elsewhere = String(kept.page).replace(/ \w+$/, "") || "Knight Explorer";
      const group = isOurs ? "Your own" : "From other pages";
      const title = isOurs ? kept.file : `${kept.file}, of ${elsewhere}`;
      if (all.has(key) || typeof kept.text === "string")
        all.set(key, { title, group, input: "", ...all.get(key), ...kept });
    }
    return all;
  }

  get current() {
    return this.all.get(this.key);
  }

  keep(changes) {
    const { file, page: key = page.key, text, original } = { ...this.current, ...changes };
    const own = { page: key, file, time: Date.now(), text: text === original ? undefined : text };
    this.store.change((entries) => {
      entries[this.key] = JSON.parse(JSON.stringify({ ...entries[this.key], ...changes, ...own }));
    });
  }

  /** It never takes the place of another. */
  add(file, text, input, isFromALink) {
    this.store.change(() => {});
    const { all } = this;
    const nameOf = (number) => (number > 1 ? file.replace(/(\.py)?$/i, `-${number}.py`) : file);
    let number = 1;
    while (![undefined, text].includes(all.get(Drafts.keyOf(nameOf(number)))?.text)) number++;
    this.key = Drafts.keyOf(nameOf(number));
    this.keep({ file: nameOf(number), text, isFromALink, ...(input ? { input } : {}) });
  }

  /** The page's own go back to how they began. */
  remove() {
    this.store.change((entries) => delete entries[this.key]);
    if (!this.current) this.key = Drafts.keyOf(page.programs[0].file);
  }
}
