/* global page, say, Walk, Tour */
/* exported Attempt */

/** One go at one puzzle, and what there is to draw and to say of it. */
class Attempt extends Walk {
  constructor(puzzle, { squares, hint = 0, hintsTaken = 0 } = {}) {
    super(puzzle.walk, squares);
    Object.assign(this, { puzzle, refusals: [], hint, hintsTaken, isPickedUp: false });
  }

  /** What to go on from after a reload. Hints count until the puzzle is solved. */
  get go() {
    const { squares, hint, hintsTaken } = this;
    return this.isDone ? undefined : { squares, hint, hintsTaken };
  }

  get isDone() {
    return this.puzzle.tour ? !this.state.left.length : this.toGo() === 0;
  }

  /** Of a tour. Each state has one look ahead, which an undo finds again. */
  get ahead() {
    return this.puzzle.tour ? (this.state.ahead ??= new Tour(this.table, this.state)) : undefined;
  }

  get isStuck() {
    if (this.puzzle.tour) return Boolean(this.ahead.proof);
    return !this.isDone && (this.toGo() < 0 || !this.landings().length);
  }

  get hints() {
    return this.puzzle.hints ?? ["SEE_NUMBERS"];
  }

  get stars() {
    if (!this.isDone) return 0;
    if (this.puzzle.tour) return 1 + (this.hintsTaken <= page.fewHints) + !this.hintsTaken;
    if (this.moves === this.par && !this.hintsTaken) return 3;
    return this.moves <= this.puzzle.mostForTwo ? 2 : 1;
  }

  choose(square) {
    if (this.isDone) return;
    const stays = square === this.state.square;
    const showsRoute = this.hints[this.hint - 1] === "SEE_ROUTE";
    const followsRoute = showsRoute && this.good().some((state) => state.square === square);
    this.refusals = stays ? [] : this.move(square);
    if (stays || this.refusals.length) this.isPickedUp = true;
    else if (!followsRoute) this.hint = 0;
  }

  undo() {
    const hint = this.ahead && !this.ahead.next ? this.hint : 0; // one that says to undo lasts until it can lead on
    super.undo();
    Object.assign(this, { refusals: [], hint });
  }

  nextHint() {
    Object.assign(this, { refusals: [], hint: this.hint + 1, hintsTaken: this.hintsTaken + 1 });
  }

  /** A headline and some lines. */
  words() {
    const { words } = page;
    const waste = this.puzzle.tour ? 0 : this.firstWaste;
    const values = { moves: this.moves, par: this.par, waste, squares: this.route.length };
    if (this.isDone && waste) {
      return [
        this.stars > 1 ? words.CLOSE : words.DONE,
        say(words.TOO_LONG, values),
        say(words.WASTED, values),
      ];
    }
    if (this.isDone) {
      const line = say(this.puzzle.tour ? words.TOURED : words.SHORTEST, values);
      return this.hintsTaken ? [words.HELPED, line, words.NO_HINT] : [words.PERFECT, line];
    }
    return [this.puzzle.aim, ...this.advice(words)];
  }

  advice(words) {
    if (this.refusals.length) return [this.refusals[0].words];
    if (this.isStuck) return [page.causes[this.ahead?.proof.cause] ?? words.NO_WAY_ON, words.UNDO];
    if (!this.hint) return this.puzzle.conditions;
    if (!this.puzzle.tour)
      return [words[this.hints[this.hint - 1]], say(words.TO_GO, { moves: this.toGo() })];
    const { next, onward } = this.ahead;
    if (!next) return page.unsure;
    const [[, fewest], [, chosen]] = [onward[0], onward.find(([square]) => square === next)];
    return [words.SEE_NUMBERS, fewest < chosen ? words.GO_RING : words.GO_FEWEST];
  }

  /** A figure and its unit. */
  count() {
    const { words } = page;
    const { targets, inOrder } = this.table;
    const values = { moves: this.moves, squares: targets.length + 1, flags: targets.length };
    if (this.puzzle.tour) return [this.route.length, say(words.OF_SQUARES, values)];
    if (inOrder) return [targets.length - this.state.left.length, say(words.OF_FLAGS, values)];
    return [this.moves, say(words.MOVES, values)];
  }

  /** What stands on the board, as [square, sprite]. */
  things({ square: mover, left }) {
    const { goal, men } = this.puzzle;
    const stands = ([square]) =>
      square !== mover && (left.includes(square) || !this.table.targets.includes(square));
    const stars = goal === "stars" ? left.map((square) => [square, "star"]) : [];
    const flags = goal === "flag" || goal === "in-order" ? left.slice(0, 1).map((it) => [it, "flag"]) : [];
    return [...Object.entries(men).filter(stands), ...stars, ...flags];
  }

  /** The state to draw, and its marks. A route that was too long is shown as it stood before it went wrong. */
  picture() {
    const waste = this.isDone && !this.puzzle.tour ? this.firstWaste : 0;
    const route = waste ? this.route.slice(0, waste) : this.route;
    const state = route[route.length - 1];
    const help = waste ? this.review(waste) : this.help();
    const first = Math.max(0, route.length - 1 - page.trail);
    let trail = help.some(([, kind]) => kind === "arrow.advice")
      ? []
      : Walk.marks(route.slice(first), "trail", first);
    if (this.puzzle.tour) trail = route.map(({ square }, at) => [square, "stop.trail", at + 1]);
    const isMan = (square) => square in this.puzzle.men;
    const things = this.things(state).map(([at, it]) => [
      at,
      it === "flag" && isMan(at) ? "sprite.aside" : "sprite",
      it,
    ]);
    const taken = [state.square, ...things.map(([square]) => square)];
    const aside = ([at, kind, detail]) => [at, taken.includes(at) ? `${kind}.taken` : kind, detail];
    return [state, [[state.square, "mover"], ...trail.map(aside), ...things, ...help.map(aside)]];
  }

  adviceFrom(state, first) {
    const route = this.bestRoute(state);
    const onward = route.filter(({ left }) => left.length === state.left.length).length;
    return Walk.marks(
      route.length > page.longestAdvice + 1 ? route.slice(0, onward + 1) : route,
      "advice",
      first,
    );
  }

  review(waste) {
    const [before, after] = this.route.slice(waste - 1);
    return [...this.adviceFrom(before, waste - 1), [before.square, "arrow.refused", after.square]];
  }

  help() {
    const { square } = this.state;
    if (this.isDone)
      return (this.puzzle.checks[square] ?? []).map(([man, king]) => [man, "arrow.refused", king]);
    const hints = this.hints.slice(0, this.hint);
    const attacks = this.refusals
      .filter((it) => it.attacker)
      .map((it) => [it.attacker, "arrow.refused", it.crossed]);
    const showsAttacks = attacks.length || (hints.includes("SEE_ATTACKS") && !hints.includes("SEE_ROUTE"));
    const isAttacked = (it) => this.dangers(it).some(({ crossed }) => crossed === it);
    const attacked = showsAttacks ? this.puzzle.grid.names.filter(isAttacked) : [];
    const legal = this.landings().filter((it) => !this.dangers(it).some(({ isCheck }) => isCheck));
    let moves = this.isPickedUp ? legal.map((it) => [it, "landing"]) : [];
    if (hints.includes("SEE_MOVE")) moves = this.good().map((it) => [it.square, "hint"]);
    if (hints.includes("SEE_ROUTE")) moves = this.adviceFrom(this.state, this.moves);
    const { next, onward, proof } = this.ahead ?? {};
    if (hints.includes("SEE_NUMBERS") && next)
      moves = onward.map(([it, ways]) => [it, it === next ? "ways.hint" : "ways", ways]);
    const crossed = this.refusals.length ? [this.refusals[0].crossed] : (proof?.squares ?? []);
    const crosses = crossed.map((it) => [it, "cross"]);
    return [...attacked.map((it) => [it, "attacked"]), ...moves, ...attacks, ...crosses];
  }
}
