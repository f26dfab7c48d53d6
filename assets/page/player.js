/* global element, fill, button, Picture */
/* exported Player */

/** One search's board, and the panes that explain it. */
class Lane {
  constructor({ name, code }) {
    const heading = (tag) => (name ? [element(tag, {}, name)] : []);
    this.picture = new Picture(name ? `The board of ${name}` : "The board");
    this.score = element("p.score");
    this.stage = element("section.lane", {}, ...heading("h2"), this.score, this.picture.root);
    this.frontier = element("div.card.frontier");
    this.table = element("div.card.table");
    this.chart = element("div.card.chart");
    this.code = fill(element("ol.card.code", { "aria-label": "The code" }), code);
    const panes = [this.frontier, this.table, this.code, this.chart];
    this.panes = element("section.panes", {}, ...heading("h3"), ...panes);
  }

  show({ board, score = [], frontier = [], table = [], row, chart }, fadeSeconds) {
    this.picture.show(board, fadeSeconds);
    fill(this.score, score);
    fill(this.frontier, frontier);
    fill(this.table, table);
    [...this.code.children].forEach((line, number) => line.setAttribute("aria-current", number === row));
    const live = this.code.children[row];
    if (live) this.code.scrollTop = live.offsetTop - this.code.clientHeight / 2;
    if (chart) {
      this.chartPicture ??= new Picture("A chart of the search");
      this.chart.append(this.chartPicture.root);
      this.chartPicture.show(chart);
    }
  }
}

/** Plays, steps and scrubs through frames. */
class Player {
  constructor(lanes, frames) {
    this.lanes = lanes.map((lane) => new Lane(lane));
    this.speed = 1;
    this.caption = element("div.card.caption", { role: "status" });
    this.place = element("span.place");
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Timeline" });
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber);
    this.toggler = button("button.toggle.repeats", "", () => this.toggle());
    const stepper = (name, label, by) =>
      button(`button.${name}.repeats`, "", () => this.step(by), { "aria-label": label });
    const steppers = [stepper("back", "Step back", -1), this.toggler, stepper("forward", "Step forward", 1)];
    this.transport = element("div.transport", {}, ...steppers, this.slider, this.place);
    const boards = element("div.lanes", {}, ...this.lanes.map((lane) => lane.stage));
    this.stage = element("div.stage", {}, boards, this.transport);
    this.panes = element("div.lanes.explained", {}, ...this.lanes.map((lane) => lane.panes));
    this.load(frames, 0);
    boards.classList.toggle("wide", this.lanes[0].picture.ratio > 1.3);
  }

  get last() {
    return this.frames.length - 1;
  }

  load(frames, at) {
    this.frames = frames;
    this.slider.max = this.last;
    this.transport.hidden = !this.last;
    this.goTo(at);
  }

  show(at, fadeSeconds = 0) {
    this.at = this.slider.value = Math.max(0, Math.min(at, this.last));
    const { lanes, caption, label } = this.frames[this.at];
    this.lanes.forEach((lane, number) => lane.show(lanes[number], fadeSeconds));
    fill(this.caption, caption);
    this.place.textContent = label;
    this.slider.setAttribute("aria-valuetext", label);
  }

  goTo(at, fadeSeconds) {
    this.setPlaying(false);
    this.show(at, fadeSeconds);
  }

  step(by) {
    this.goTo(this.at + by, 0.2);
  }

  toggle() {
    if (!this.playing && this.at === this.last) this.show(0);
    this.setPlaying(!this.playing);
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.playing = playing && this.at < this.last;
    this.toggler.setAttribute("aria-label", this.playing ? "Pause" : "Play");
    this.caption.setAttribute("aria-busy", this.playing); // a screen reader waits for the pause
    if (!this.playing) return;
    const seconds = this.frames[this.at].seconds / this.speed;
    this.timer = setTimeout(() => {
      this.show(this.at + 1, Math.min(0.3, seconds / 2));
      this.setPlaying(true);
    }, 1000 * seconds);
  }
}
