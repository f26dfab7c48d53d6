/* exported Walk */

/** A piece that is moved by hand. A state is its square and the targets left; Python's table knows the rest. */
class Walk {
  /** `squares` are those of an earlier walk, to go on from. */
  constructor(table, squares = []) {
    this.table = table;
    this.route = [{ square: table.start, left: table.targets }];
    this.par = this.toGo();
    squares.some((square) => this.move(square).length);
  }

  get squares() {
    return this.route.slice(1).map((state) => state.square);
  }

  get state() {
    return this.route[this.moves];
  }

  get moves() {
    return this.route.length - 1;
  }

  /** Of these bars, those that hold while these targets are left. */
  holding(numbers = [], left) {
    const isLeft = (target) => left.includes(target);
    return numbers
      .map((it) => this.table.bars[it])
      .filter((bar) => bar.needs.every(isLeft) && !bar.unless.some(isLeft));
  }

  /** Where it can go, safe or not. */
  landings({ square, left } = this.state) {
    const moves = Object.entries(this.table.moves[square] ?? {});
    return moves.filter(([, bars]) => !this.holding(bars, left).length).map(([landing]) => landing);
  }

  dangers(square, left = this.state.left) {
    return this.holding(this.table.dangers[square], left);
  }

  after({ left }, square) {
    const counts = !this.table.inOrder || square === left[0];
    return { square, left: left.filter((target) => !(counts && target === square)) };
  }

  /** Make the move, or give the reasons against it. */
  move(square) {
    const bars = this.table.moves[this.state.square]?.[square];
    if (!bars) return [{ words: this.table.rule, crossed: square }];
    const inTheWay = this.holding(bars, this.state.left).slice(0, 1);
    const refusals = inTheWay.length ? inTheWay : this.dangers(square);
    if (!refusals.length) this.route.push(this.after(this.state, square));
    return refusals;
  }

  undo() {
    if (this.moves) this.route.pop();
  }

  /** Below 0 where there is no way, and NaN where the table does not say. */
  toGo({ square, left } = this.state) {
    const { targets, weights, toGo, lowest } = this.table;
    const entry = left.reduce((sum, target) => sum + weights[targets.indexOf(target)], 0);
    return toGo[square]?.charCodeAt(entry) - lowest;
  }

  /** The states after the moves that begin a best route. */
  good(state = this.state) {
    const safe =
      this.toGo(state) > 0 ? this.landings(state).filter((it) => !this.dangers(it, state.left).length) : [];
    return safe.map((it) => this.after(state, it)).filter((it) => this.toGo(it) === this.toGo(state) - 1);
  }

  bestRoute(state) {
    const route = [];
    for (; state; [state] = this.good(state)) route.push(state);
    return route;
  }

  /** The number of the first move that did not bring the goal nearer, or 0. */
  get firstWaste() {
    return Math.max(
      0,
      this.route.findIndex((state, number) => this.toGo(state) !== this.par - number),
    );
  }

  /** Marks for a board: an arrow for each move, and its number. A square may have several. */
  static marks(route, kind, first = 0) {
    const squares = route.map((state) => state.square);
    const numbers = (square) =>
      squares.flatMap((it, at) => (at && it === square ? [first + at] : [])).slice(-2);
    return [
      ...squares.slice(1).map((square, at) => [squares[at], `arrow.${kind}`, square]),
      ...squares.slice(1).map((square) => [square, `stop.${kind}`, numbers(square).join()]),
    ];
  }
}
