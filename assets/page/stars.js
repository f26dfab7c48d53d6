/* global Store, table, UNTRIED */
/* exported Stars */

const TAB = "knight-explorer child";

/** Each child's stars and unfinished goes, by the key of each puzzle. A child with no name is "". */
class Stars {
  constructor() {
    // Pages that are out already read and rewrite the stars, so the goes have a store of their own.
    this.won = new Store("stars", "children", { name: "" });
    this.goes = new Store("goes", "children");
    this.name = String(this.won.value.name ?? "");
    this.won.attempt(() => {
      this.name = sessionStorage.getItem(TAB) ?? this.name; // a tab keeps its child, whatever another does
      sessionStorage.setItem(TAB, this.name);
    });
  }

  get own() {
    return this.won.entries[this.name] ?? {};
  }

  get total() {
    return Object.values(this.own).reduce((sum, stars) => sum + stars, 0);
  }

  /** Of the children who have won a star. */
  get names() {
    return Object.keys(this.won.entries).filter((it) => it && Object.keys(this.won.entries[it]).length);
  }

  /** A name that is known is that child's, whatever its capitals. */
  knownAs(name) {
    this.won.change(() => {});
    return this.names.find((it) => it.toLowerCase() === name.toLowerCase());
  }

  of({ key }) {
    return this.own[key] ?? 0;
  }

  /** Its stars, or 0 if it was begun and not solved. */
  markOf({ key }, name = this.name) {
    return this.won.entries[name]?.[key] ?? (this.goes.entries[name]?.[key] ? 0 : UNTRIED);
  }

  /** The other children who have begun one of these puzzles. */
  othersAt(puzzles) {
    for (const store of [this.won, this.goes]) store.change(() => {});
    const all = Object.keys({ ...this.won.entries, ...this.goes.entries });
    const hasBegun = (name) => puzzles.some((puzzle) => this.markOf(puzzle, name) !== UNTRIED);
    return all.filter((name) => name && name !== this.name && hasBegun(name));
  }

  /** The best result stays. */
  award({ key }, stars) {
    this.won.change(
      (children) => ((children[this.name] ??= table())[key] = Math.max(stars, this.of({ key }))),
    );
  }

  goAt({ key }) {
    return this.goes.entries[this.name]?.[key];
  }

  /** With no go, it is forgotten. */
  keep({ key }, go) {
    this.goes.change((children) => {
      const own = (children[this.name] ??= table());
      if (go) own[key] = go;
      else delete own[key];
    });
  }

  choose(name) {
    this.name = name;
    this.goes.change(() => {});
    this.won.change(() => (this.won.value.name = name));
    this.won.attempt(() => sessionStorage.setItem(TAB, name));
  }

  /** The same child under another name, so the stars and the goes go along. */
  rename(name) {
    const move = (join) => (children) => {
      const own = children[this.name] ?? {};
      delete children[this.name];
      const into = (children[name] ??= table());
      for (const [key, it] of Object.entries(own)) into[key] = into[key] ? join(it, into[key]) : it;
    };
    this.won.change(move(Math.max));
    this.goes.change(move((go, other) => ({ ...go, hintsTaken: Math.max(go.hintsTaken, other.hintsTaken) })));
    this.choose(name);
  }
}
