/* global element, build, button, say, Board, Walk */
/* exported QUESTIONS, inPlainDigits */

// Each kind of question takes its table, `lesson`, and the answer that was given before, if one was. It tells
// the lesson of each change of the answer. It gives its controls, says whether an answer has been tried, and
// checks that or shows the right one. Some also take a digit that is typed anywhere on the page.

/** 6 for ٦ or ６. Each script's ten digits stand in a row. */
function inPlainDigits(text) {
  const isDigit = (code) => /\p{Nd}/u.test(String.fromCodePoint(code));
  return text.normalize("NFKC").replace(/\p{Nd}/gu, (digit) => {
    let below = 0;
    while (isDigit(digit.codePointAt(0) - below - 1)) below++;
    return below % 10;
  });
}

function askNumber({ truth, close, right, wrong }, lesson, before = "") {
  const field = element("input", {
    type: "text",
    inputmode: close ? "numeric" : "decimal",
    "aria-label": "Your answer",
  });
  const tried = () => field.value.trim();
  const check = () => {
    const typed = inPlainDigits(tried());
    if (!typed) return lesson.conclude("SHOWN", right);
    if (!close) {
      // A graph's number may have decimals, and is right or wrong.
      if (!/^(\d{1,12}([.,]\d{0,9})?|[.,]\d{1,9})$/.test(typed)) return lesson.remark("Type a number.");
      if (/^[1-9]\d{0,2},\d{3}$/.test(typed))
        return lesson.remark("Use a point for a decimal, and no comma for thousands.");
      if (Number(typed.replace(",", ".")) === Number(truth)) return lesson.conclude("RIGHT", right);
      return lesson.conclude("WRONG", say(wrong, { attempt: typed }));
    }
    if (!/^(\d{1,100}|\d{1,3}([,.٬ ]\d{3}){1,30})$/.test(typed)) return lesson.remark("Type a whole number.");
    const given = BigInt(typed.replace(/\D/g, ""));
    if (given === BigInt(truth)) return lesson.conclude("RIGHT", right);
    const isClose = BigInt(close[0]) <= given && given <= BigInt(close[1]);
    lesson.conclude(isClose ? "CLOSE" : "WRONG", say(wrong, { attempt: given.toLocaleString("en") }));
  };
  Object.assign(field, {
    placeholder: "Type a number",
    value: before,
    oninput: () => lesson.note(field.value),
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !tried()) return;
    event.preventDefault();
    check();
  });
  return { controls: [field], tried, check, digit: () => field.focus() };
}

function askChoice({ choices, marks }, lesson, chosen = 0) {
  const check = () => lesson.conclude(...marks[chosen]);
  const controls = choices.map((nodes, at) => {
    const onclick = () => {
      lesson.note((chosen = at + 1));
      check();
    };
    return Object.assign(build(["button.choice", ...nodes]), { type: "button", onclick });
  });
  return { controls, tried: () => false, check, digit: (it) => controls[it - 1]?.click() };
}

/** Squares are marked and then checked. With `marks`, only one is, and the table has the verdict on each. */
function askSquares(question, lesson, marked = []) {
  let { answer } = question;
  let isChecked = false;
  const badge = (square) => {
    if (!marked.includes(square)) return isChecked && answer.includes(square) && "missed";
    if (!isChecked) return "marked";
    return answer.includes(square) ? "right" : "wrong";
  };
  const draw = () => {
    const badged = question.grid.names.filter(badge);
    const badges = badged.map((square) => [square, `badge.${badge(square)}`]);
    board.draw(badges, (square) => [badge(square)]);
  };
  const board = new Board(lesson.picture, question.grid, (square) => {
    if (isChecked) return;
    const others = question.marks ? [] : marked.filter((it) => it !== square);
    marked = marked.includes(square) ? others : [...others, square];
    draw();
    lesson.note(marked);
  });
  const feedback = () => {
    const missed = answer.filter((square) => !marked.includes(square));
    const score = say(question.found, { found: answer.length - missed.length, total: answer.length });
    const faults = [[question.missed, missed]];
    question.sentences.forEach((it, at) =>
      faults.push([it, marked.filter((square) => question.objections[square] === at)]),
    );
    const said = faults
      .filter(([, all]) => all.length)
      .map(([it, all]) => say(it, { squares: new Intl.ListFormat("en-GB").format(all) }));
    return [said.length ? "WRONG" : "RIGHT", [score, ...said].join(" ")];
  };
  const check = () => {
    const verdict = marked.length
      ? (question.marks?.[marked[0]] ?? feedback())
      : ["SHOWN", question.solution];
    if (verdict[0] === "RIGHT") answer = marked; // one that ties with it
    if (verdict[0] === "SHOWN") marked = answer;
    isChecked = true;
    board.lens.setZoomed(false);
    draw();
    lesson.conclude(...verdict);
  };
  const start = Math.max(0, question.grid.names.indexOf(question.start));
  board.setCursor(start);
  board.lens.follow(board.buttons[start]);
  draw();
  return { controls: [board.lens.button], tried: () => marked.length, check };
}

function askRoute(question, lesson, before = []) {
  const walk = new Walk(question.walk, before);
  const draw = (...more) => {
    const notes = (square) => [square === walk.state.square && question.mover];
    board.draw([...Walk.marks(walk.route, "trail"), ...more], notes);
    board.putMover(walk.state.square);
  };
  const finish = () => {
    const waste = walk.firstWaste;
    board.lens.setZoomed(false);
    if (!waste) return lesson.conclude("RIGHT", say(question.won, { moves: walk.moves }));
    const [before, after] = walk.route.slice(waste - 1);
    const values = { waste, before: before.square, after: after.square, end: walk.state.square };
    const better = Walk.marks(walk.bestRoute(before), "advice", waste - 1);
    draw(...better, [after.square, "badge.wrong"]);
    lesson.conclude("WRONG", say(question.lost, { ...values, rest: walk.toGo(before) }));
  };
  const move = (square) => {
    if (!walk.state.left.length || square === walk.state.square) return;
    const [refusal] = walk.move(square);
    draw(...(refusal ? [[refusal.crossed, "cross"]] : []));
    lesson.note(walk.squares);
    if (refusal) lesson.remark(refusal.words);
    if (!walk.state.left.length) finish();
  };
  const board = new Board(lesson.picture, question.grid, move, question.mover);
  const undo = () => {
    walk.undo();
    draw();
    lesson.note(walk.squares);
  };
  const check = () => {
    if (!walk.state.left.length) return finish();
    walk.route = walk.bestRoute(walk.route[0]);
    board.lens.setZoomed(false);
    draw();
    lesson.conclude("SHOWN", `One shortest route is ${walk.route.map((it) => it.square).join(" → ")}.`);
  };
  draw();
  return { controls: [board.lens.button, button("button.repeats", "Undo", undo)], tried: () => false, check };
}

const QUESTIONS = {
  number: askNumber,
  choice: askChoice,
  squares: askSquares,
  square: askSquares,
  route: askRoute,
};
