/* global page, main, stayStill, element, fill, button, onKeys, loadPictures, ask, markPlace, markedPlace */
/* global Player, Store, table, QUESTIONS, inPlainDigits, sending, resultStore, nameField, tidyName, UNTRIED, measure */

// How a question went when its answer was first on screen.
const FIRST_TRIES = {
  RIGHT: ["p.good", "✓ Right at the first try"],
  CLOSE: ["p", "Close, but not right, at the first try"],
  WRONG: ["p.bad", "× Not right at the first try"],
  SHOWN: ["p", "The answer was shown"],
  LATE: ["p", "Tried after the answer was shown"],
};

const MARKS = { SHOWN: 0, LATE: 1, WRONG: 2, CLOSE: 3, RIGHT: 4 }; // in a code

class Lesson {
  constructor() {
    this.store = new Store("lessons", "lessons");
    this.earlier = resultStore(); // of those who have made way for somebody else
    this.questionSteps = page.steps.flatMap(({ question }, at) => (question ? [at] : []));
    Store.course?.followLesson(this);
    this.back = button("button.repeats", "Back", () => this.show(this.number - 1));
    this.again = button("button", "Again", () => this.repeat(), { "aria-label": "This step again" });
    this.onward = button("button.primary", "", () => this.forward());
    this.count = element("span");
    document.body.append(element("nav", {}, this.back, this.again, this.count, this.onward));
    const isNewVisit = markedPlace() === undefined && !Store.course;
    this.show(markedPlace() ?? this.record.at);
    if (isNewVisit && Object.keys(this.record.answers).length) this.askWho("Welcome back", () => {});
    addEventListener("hashchange", () => this.show(markedPlace() ?? 0));
  }

  /** The step that was seen last, the student's name, and by step { given, isChecked, first }. */
  get record() {
    return (this.store.entries[page.key] ??= table({ at: 0, answers: table() }));
  }

  keep(edit) {
    this.store.change(() => edit((this.record.answers[this.number] ??= table())));
  }

  show(number) {
    number = Math.min(number, page.steps.length);
    const step = page.steps[number];
    this.player?.setPlaying(false);
    Object.assign(this, { number, asked: null, player: null });
    this.store.change(() => (this.record.at = number));
    markPlace(number);
    this.back.disabled = !number;
    this.again.hidden = this.onward.hidden = !step;
    this.count.textContent = step ? `${number + 1} of ${page.steps.length}` : "";
    main.className = step?.lanes.length > 1 ? "race" : "";
    const words = element("section.card.words", { tabindex: -1 });
    if (step) this.showStep(step, words);
    else this.showScore(words);
    this.labelOnward();
    words.focus({ preventScroll: true }); // so that a screen reader begins there
    scrollTo(0, 0);
  }

  showStep({ title, text, lanes, frames, question }, words) {
    const player = (this.player = new Player(lanes, frames));
    fill(words, [...title.map(([, ...inline]) => ["h2", ...inline]), ...text]);
    measure(words, "--words");
    player.caption.className = "for-screen-readers";
    player.stage.append(player.caption);
    const side = element(
      "div.side",
      {},
      words,
      ...(question ? [this.ask(question, words)] : []),
      player.panes,
    );
    main.replaceChildren(side, player.stage);
    player.show(0); // once more, now that the code has a height to scroll in
    if (!this.record.answers[this.number]?.isChecked) return this.play();
    this.asked.check();
    player.goTo(player.last);
  }

  play() {
    if (stayStill) this.player.goTo(this.player.last);
    else this.player.setPlaying(true);
  }

  ask(question, words) {
    this.picture = this.player.lanes[0].picture;
    this.question = question;
    this.feedback = element("div", { role: "status" });
    this.asked = QUESTIONS[question.kind](question, this, this.record.answers[this.number]?.given);
    this.controls = element("div.controls", {}, ...this.asked.controls);
    words.append(fill(element("div.asking"), question.text));
    return element(
      question.grid ? "section.answer" : "section.answer.written",
      {},
      this.controls,
      this.feedback,
    );
  }

  note(given) {
    this.keep((answer) => Object.assign(answer, { given, isChecked: false }));
    this.remark("");
  }

  remark(text) {
    fill(this.feedback, text ? [["p.bad", text]] : []);
    if (text) this.feedback.scrollIntoView({ block: "nearest" });
    this.labelOnward();
  }

  conclude(outcome, ...nodes) {
    this.keep((answer) => {
      answer.isChecked = true;
      answer.first = answer.first === "SHOWN" && outcome !== "SHOWN" ? "LATE" : (answer.first ?? outcome);
    });
    const { player, question } = this;
    const verdict = [
      "p",
      [{ RIGHT: "b.good", WRONG: "b.bad" }[outcome] ?? "b", page.verdicts[outcome]],
      " ",
      ...nodes,
    ];
    fill(this.feedback, [verdict, ...question.after]);
    this.asked = null;
    this.controls.remove();
    this.labelOnward();
    this.onward.focus();
    player.load([...player.frames.slice(0, -1), ...question.frames], player.last);
    this.play();
    const shortTable = player.panes.querySelector(".short") ?? player.screen;
    for (const part of [player.screen, shortTable, this.feedback]) part.scrollIntoView({ block: "nearest" });
  }

  get isUntried() {
    return Boolean(this.asked && !this.asked.tried());
  }

  labelOnward() {
    const { onward, isUntried } = this;
    const price = this.record.answers[this.number]?.first ? "" : ["small", "and give up the mark"];
    onward.classList.toggle("primary", !isUntried);
    if (isUntried) fill(onward, ["Show the answer ", price]);
    else if (this.asked) onward.textContent = "Check";
    else onward.textContent = page.steps[this.number + 1] ? "Next" : "Finish";
  }

  forward() {
    if (this.asked) this.asked.check();
    else if (this.number < page.steps.length) this.show(this.number + 1);
  }

  /** The question can be tried again, but its first try stands. */
  reopen(number) {
    this.store.change(() => {
      const { answers } = this.record;
      if (answers[number]) answers[number] = table({ first: answers[number].first });
    });
  }

  repeat() {
    this.reopen(this.number);
    this.show(this.number);
  }

  beginAgain() {
    const again = () => {
      page.steps.forEach((_, number) => this.reopen(number));
      this.show(0);
    };
    if (Store.course || !this.questionSteps.length) again();
    else this.askWho("Begin again", again);
  }

  /** Only first tries count, so the next student at a shared computer must not go on with the last one's. */
  askWho(title, goOn) {
    const { name } = this.result;
    const kept = name
      ? ["p", "The answers here are ", ["bdi", name], "’s."]
      : ["p", "Somebody has answered here already."];
    const words = [["h2", title], kept, ["p", "Only the first try at each question counts."]];
    ask(words, { "Those are my answers": goOn, "I am somebody else": () => this.makeWay() });
  }

  /** A result that has a name stays, to be sent for everyone. */
  makeWay() {
    const { name, marks } = this.result;
    if (name)
      this.earlier.change((lessons) =>
        (lessons[page.key] ??= table({ results: [] })).results.push({ name, marks }),
      );
    this.store.change((lessons) => delete lessons[page.key]);
    this.show(0);
  }

  afresh() {
    const confirm = () => {
      const { name } = this.result;
      const stays = ["p", ["bdi", name], "’s score is kept, and you begin with no answers."];
      const goes = ["p", "The answers and the score in this browser will be gone."];
      ask([["h2", "Start afresh?"], name ? stays : goes], { "Start afresh": () => this.makeWay() });
    };
    return Store.course ? "" : button("button", "I am somebody else", confirm);
  }

  get result() {
    const { name = "", answers } = this.record;
    return { name, marks: this.questionSteps.map((at) => MARKS[answers[at]?.first] ?? UNTRIED) };
  }

  /** The box for the name, and the button. A lesson with no question has no result. */
  sender() {
    if (!this.questionSteps.length) return [];
    const field = nameField("Your name", this.result.name);
    field.oninput = () => this.store.change(() => (this.record.name = tidyName(field.value)));
    field.hidden = Boolean(Store.course && (Store.course.name || Store.course.report(true)));
    const scored = ({ name, marks }, go) => {
      const right = marks.filter((mark) => mark === MARKS.RIGHT).length;
      return { name, marks, go, score: `${right} of ${marks.length} right` };
    };
    const gather = (send) => {
      this.earlier.change(() => {});
      const earlier = this.earlier.entries[page.key]?.results ?? [];
      send(scored(this.result, earlier.length), earlier.map(scored));
    };
    return [field, sending(gather, field)];
  }

  showScore(words) {
    const asked = this.questionSteps;
    const first = (at) => this.record.answers[at]?.first;
    const tried = asked.map(first).filter((it) => it && it !== "SHOWN");
    const right = tried.filter((it) => it === "RIGHT").length;
    const all = tried.length === asked.length ? "you answered" : "questions";
    const score = `Right at the first try: ${right} of the ${asked.length} ${all}.`;
    const row = (at) => [
      "li",
      ["b", `Step ${at + 1}`],
      ...page.steps[at].question.text,
      FIRST_TRIES[first(at)] ?? ["p", "Not answered"],
    ];
    const unkept =
      "This browser cannot keep answers, so the score counts only those since the page was loaded.";
    main.className = "ended";
    main.replaceChildren(
      fill(words, [
        ["h2", "That’s the lesson"],
        ["p.asking", document.title],
        ["p", page.summary],
        ["p.asking", tried.length ? score : ""],
        this.store.isKept ? "" : ["p.bad", unkept],
        ...this.sender(),
        ["div.controls", this.afresh(), button("button", "Begin again", () => this.beginAgain())],
        ["ol.questions", ...asked.map(row)],
      ]),
    );
  }
}

loadPictures().then(() => {
  const lesson = new Lesson();
  const [forward, back] = [() => lesson.forward(), () => lesson.back.click()];
  const enter = () => lesson.isUntried || forward(); // one press too many must not cost a mark
  onKeys({ PageDown: forward, Enter: enter, PageUp: back, " ": () => lesson.player?.toggle() });
  onKeys({ ArrowLeft: () => lesson.player?.step(-1), ArrowRight: () => lesson.player?.step(1) });
  document.addEventListener("keydown", ({ key }) => {
    const digit = inPlainDigits(key);
    if (/^\d$/.test(digit) && !document.querySelector("dialog")) lesson.asked?.digit?.(Number(digit));
  });
});
