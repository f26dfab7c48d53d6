/* global page, main, stayStill, element, fill, button, onKeys, loadPictures, Player, QUESTIONS */

class Lesson {
  constructor() {
    this.results = new Map(); // by step, whether the first try was right
    this.back = button("button", "Back", () => this.show(this.number - 1));
    this.again = button("button", "Again", () => this.show(this.number), { "aria-label": "This step again" });
    this.onward = button("button.primary", "", () => this.forward());
    this.count = element("span");
    document.body.append(element("nav", {}, this.back, this.again, this.count, this.onward));
    const number = Number(location.hash.slice(1)) - 1; // a phone reloads a page that it has put aside
    this.show(page.steps[number] ? number : 0);
  }

  show(number) {
    const step = page.steps[number];
    this.player?.setPlaying(false);
    Object.assign(this, { number, asked: null, player: null });
    history.replaceState(null, "", `#${number + 1}`);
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
    this.play();
  }

  play() {
    if (stayStill) this.player.goTo(this.player.last);
    else this.player.setPlaying(true);
  }

  ask(question, words) {
    this.picture = this.player.lanes[0].picture;
    this.question = question;
    this.feedback = element("div", { role: "status" });
    this.asked = QUESTIONS[question.kind](question, this);
    this.controls = element("div.controls", {}, ...this.asked.controls);
    words.append(fill(element("div.asking"), question.text));
    return element(
      question.grid ? "section.answer" : "section.answer.written",
      {},
      this.controls,
      this.feedback,
    );
  }

  remark(text) {
    fill(this.feedback, text ? [["p.bad", text]] : []);
    if (text) this.feedback.scrollIntoView({ block: "nearest" });
    this.labelOnward();
  }

  conclude(outcome, ...nodes) {
    if (outcome !== "SHOWN" && !this.results.has(this.number))
      this.results.set(this.number, outcome === "RIGHT");
    const { player, question } = this;
    const verdict = [
      { WRONG: "p.bad", SHOWN: "p" }[outcome] ?? "p.good",
      page.verdicts[outcome],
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
    this.feedback.scrollIntoView({ block: "nearest" });
  }

  labelOnward() {
    if (this.asked) this.onward.textContent = this.asked.tried() ? "Check" : "Show the answer";
    else this.onward.textContent = page.steps[this.number + 1] ? "Next" : "Finish";
  }

  forward() {
    if (this.asked) this.asked.check();
    else if (this.number < page.steps.length) this.show(this.number + 1);
  }

  beginAgain() {
    this.results.clear();
    this.show(0);
  }

  showScore(words) {
    const right = [...this.results.values()].filter(Boolean).length;
    const score = `Right at the first try: ${right} of the ${this.results.size} you answered.`;
    main.className = "ended";
    main.replaceChildren(
      fill(words, [
        ["h2", "That’s the lesson"],
        ["p", page.summary],
        ["p", this.results.size ? score : ""],
        button("button", "Begin again", () => this.beginAgain()),
      ]),
    );
  }
}

loadPictures().then(() => {
  const lesson = new Lesson();
  const [forward, back] = [() => lesson.forward(), () => lesson.back.click()];
  onKeys({ PageDown: forward, Enter: forward, PageUp: back, " ": () => lesson.player?.toggle() });
  onKeys({ ArrowLeft: () => lesson.player?.step(-1), ArrowRight: () => lesson.player?.step(1) });
  document.addEventListener("keydown", ({ key }) => /^\d$/.test(key) && lesson.asked?.digit?.(Number(key)));
});
