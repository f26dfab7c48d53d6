/* global page, main, element, fill, button, onKeys, loadPictures, drawn, Picture, Board, Attempt */
/* global Stars, NameBox, markPlace, markedPlace, measure, sending, Store */

const NOTES = {
  hint: "a good move",
  "ways.hint": "a good move",
  landing: "can go here",
  attacked: "attacked",
  cross: "crossed out",
};

function starRow(won) {
  const star = (number) => {
    const made = drawn(page.sprites[number < won ? "star" : "no star"]);
    made.setAttribute("viewBox", "-40 -40 80 80");
    return made;
  };
  return element("span.stars", { role: "img", "aria-label": `${won} of 3 stars` }, ...[0, 1, 2].map(star));
}

class Puzzles {
  constructor() {
    this.stars = new Stars();
    Store.course?.followPuzzles(this.stars);
    this.instruction = element("div.instruction");
    this.advice = element("div.telling", { role: "status" });
    const words = element("section.card.words", {}, this.instruction, this.advice);
    measure(words, "--words");
    this.stage = element("div.stage");
    this.score = element("p.count");
    this.undo = button("button.repeats", "Undo", () => this.act(() => this.attempt.undo()));
    this.hint = button("button", "Hint", () => this.act(() => this.attempt.nextHint()));
    this.again = button("button", "", () => this.startOver());
    this.next = button("button.primary", "", () => this.begin(this.number + 1));
    this.zoom = element("button");
    const buttons = element("div.controls", {}, this.zoom, this.undo, this.hint, this.again, this.next);
    this.numbers = element("div.numbers");
    this.nameBox = new NameBox(this.stars, (isSame) => this.followName(isSame));
    this.correct = button("button", "Correct my name", () => this.nameBox.correct());
    const result = button("button", "Show my result", () => this.begin(page.puzzles.length));
    this.trouble = element(
      "p.bad",
      {},
      "This browser cannot keep your stars. They last until you close the page.",
    );
    const choice = element(
      "section.card.set",
      {},
      element("div.controls", {}, result, this.correct),
      this.numbers,
      this.trouble,
    );
    this.side = element("div.side", {}, words, element("section.answer", {}, this.score, buttons), choice);
    this.place = element("b");
    document.querySelector("header").append(this.nameBox.field, this.nameBox.list, this.place);
    this.nameBox.field.hidden = Boolean(Store.course?.name);
    this.number = this.firstUnsolved;
    this.begin(markedPlace() ?? this.number);
    addEventListener("hashchange", () => this.begin(markedPlace() ?? this.number));
  }

  /** One that has been begun comes before the others. */
  get firstUnsolved() {
    const begun = page.puzzles.findIndex((puzzle) => this.stars.goAt(puzzle)?.squares.length);
    return begun < 0
      ? Math.max(
          0,
          page.puzzles.findIndex((puzzle) => !this.stars.of(puzzle)),
        )
      : begun;
  }

  /** The puzzle stays the same, as a tap may be on its way to it. */
  followName(isSame) {
    if (!this.side.isConnected) return this.showResult();
    if (!(isSame && this.attempt.isDone)) this.takeUp();
    this.show();
  }

  takeUp() {
    const puzzle = page.puzzles[this.number];
    this.attempt = new Attempt(puzzle, this.stars.goAt(puzzle));
  }

  startOver() {
    const { puzzle, go } = this.attempt;
    this.stars.keep(puzzle, go && { ...go, squares: [], hint: 0 });
    this.begin(this.number);
  }

  begin(number) {
    const puzzle = page.puzzles[number];
    markPlace(number);
    this.place.textContent = puzzle ? `${number + 1} of ${page.puzzles.length}` : "";
    if (!puzzle) return this.showResult();
    const wasInside = main.contains(document.activeElement);
    const picture = new Picture("The board");
    picture.show(puzzle.board);
    this.number = number;
    this.takeUp();
    this.stage.replaceChildren(picture.root);
    this.board = new Board(
      picture,
      puzzle.grid,
      (square) => this.act(() => this.attempt.choose(square)),
      puzzle.mover,
    );
    this.zoom.replaceWith((this.zoom = this.board.lens.button));
    fill(this.instruction, puzzle.instruction ? [["p", puzzle.instruction]] : []);
    this.advice.style.setProperty("--lines", Math.max(2, puzzle.conditions.length));
    if (!this.side.isConnected) main.replaceChildren(this.side, this.stage);
    main.className = "";
    this.show();
    if (wasInside) this.board.root.querySelector("[tabindex='0']").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  act(change) {
    this.nameBox.whenSettled(() => this.play(change));
  }

  play(change) {
    const { attempt } = this;
    const wasDone = attempt.isDone;
    change();
    const isSolved = attempt.isDone && !wasDone;
    if (isSolved) this.stars.award(attempt.puzzle, attempt.stars);
    this.stars.keep(attempt.puzzle, attempt.go);
    if (!wasDone) this.show();
    if (isSolved) this.next.focus({ preventScroll: true });
  }

  show() {
    const { attempt } = this;
    const { puzzle, isDone } = attempt;
    const [state, marks] = attempt.picture();
    const note = ([, kind, detail]) =>
      kind.startsWith("sprite") ? detail : NOTES[kind.replace(".taken", "")];
    this.board.draw(marks, (square) => [
      square === state.square && puzzle.mover,
      puzzle.blocks.includes(square) && "block",
      puzzle.tour && square !== state.square && !state.left.includes(square) && "visited",
      ...marks.filter(([at]) => at === square).map(note),
    ]);
    this.board.putMover(state.square);
    const [headline, ...lines] = attempt.words();
    const tag = attempt.refusals.length || attempt.isStuck ? "p.bad" : "p";
    fill(this.advice, [["h2", headline], ...lines.map((line) => [tag, line])]);
    const [figure, unit] = attempt.count();
    fill(this.score, isDone ? [starRow(attempt.stars)] : [["b", figure], " ", unit]);
    Object.assign(this.undo, { hidden: isDone, disabled: !attempt.moves });
    Object.assign(this.hint, {
      hidden: isDone,
      disabled: attempt.isStuck || attempt.hint === attempt.hints.length,
    });
    this.again.textContent = isDone ? "Try again" : "Start over";
    Object.assign(this.next, {
      hidden: !isDone,
      textContent: page.puzzles[this.number + 1] ? "Next" : "My result",
    });
    this.trouble.hidden = this.stars.won.isKept;
    this.correct.hidden = !this.stars.name || this.nameBox.field.hidden;
    this.nameBox.show();
    this.showNumbers();
  }

  showNumbers() {
    page.puzzles.forEach((puzzle, number) => {
      const won = this.stars.of(puzzle);
      const disc =
        this.numbers.children[number] ??
        this.numbers.appendChild(button("button", "", () => this.begin(number)));
      fill(disc, [[won ? "b.solved" : "b", number + 1], ...(won ? [starRow(won)] : [])]);
      disc.setAttribute("aria-label", `Puzzle ${number + 1}, ${won} of 3 stars`);
      disc.setAttribute("aria-current", number === this.number);
    });
  }

  resultOf(name) {
    const marks = page.puzzles.map((puzzle) => this.stars.markOf(puzzle, name));
    const total = marks.reduce((sum, mark) => sum + Math.max(0, mark), 0);
    return { name, marks, score: `${total} of ${3 * marks.length} stars` };
  }

  gather(send) {
    this.nameBox.whenSettled(() => {
      const others = this.stars.othersAt(page.puzzles).map((name) => this.resultOf(name));
      send(this.resultOf(this.stars.name), others);
    });
  }

  showResult() {
    const won = page.puzzles.map((puzzle) => this.stars.of(puzzle));
    const total = won.reduce((sum, stars) => sum + stars);
    const result = fill(element("section.card.words", { tabindex: -1 }), [
      ["h2", this.stars.name || "My result"],
      this.stars.name ? "" : ["p.bad", "Type your name in the box at the top."],
      ["p", document.title],
      ["p.count", ["b", total], ` of ${3 * won.length} stars`],
      ["p", `Solved: ${won.filter(Boolean).length} of ${won.length}.`],
      sending((send) => this.gather(send), this.nameBox.field),
      ["ol.result", ...won.map((stars, at) => ["li", ["b", at + 1], starRow(stars)])],
      ["p", new Date().toLocaleDateString(undefined, { dateStyle: "long" })],
      button("button", "Back to the puzzles", () => this.begin(this.number)),
    ]);
    main.className = "ended";
    main.replaceChildren(result);
    result.focus();
  }
}

loadPictures().then(() => {
  const puzzles = new Puzzles();
  const press = (it) => () => it.isConnected && !it.hidden && it.click();
  const turn = (by) => () => page.puzzles[puzzles.number + by] && puzzles.begin(puzzles.number + by);
  onKeys({
    h: press(puzzles.hint),
    r: press(puzzles.again),
    Backspace: press(puzzles.undo),
    Escape: () => puzzles.side.isConnected || puzzles.begin(puzzles.number),
    PageUp: turn(-1),
    PageDown: turn(1),
  });
});
