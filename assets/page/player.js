/* global element, fill, button, measure, Picture */
/* exported Lane, Transport, Player */

/** One search's board, and the panes that explain it. */
class Lane {
  constructor({ name, code }, Kind = Picture) {
    this.chartPicture = new Kind("A chart of the search");
    const heading = (tag) => (name ? [element(tag, {}, name)] : []);
    this.picture = new Kind(name ? `The board of ${name}` : "The board");
    this.score = element("p.score");
    this.stage = element("section.lane", {}, ...heading("h2"), this.score, this.picture.root);
    this.frontier = element("div.card.frontier");
    this.table = element("div.card.table");
    this.chart = element("div.card.chart");
    this.code = fill(element("ol.card.code", { "aria-label": "The code" }), code);
    const panes = [this.frontier, this.table, this.code, this.chart];
    this.panes = element("section.panes", {}, ...heading("h3"), ...panes);
  }

  show({ board, notes, score = [], ...panes }, fadeSeconds) {
    this.picture.show(board, fadeSeconds);
    this.picture.describe(notes);
    fill(this.score, score);
    this.showPanes(panes);
  }

  showPanes({ frontier = [], table = [], row, chart }) {
    fill(this.frontier, frontier);
    fill(this.table, table);
    [...this.code.children].forEach((line, number) => line.setAttribute("aria-current", number === row));
    const live = this.code.children[row];
    if (live) this.code.scrollTop = live.offsetTop - this.code.clientHeight / 2;
    if (chart) {
      if (!this.chart.firstChild) this.chart.append(this.chartPicture.root);
      this.chartPicture.show(chart);
    }
  }
}

/** The buttons and the timeline. It has a button for the end only if it is told how to skip. */
class Transport {
  constructor({ seek, step, toggle, skip }) {
    const icon = (name, label, run) => button(`button.${name}.repeats`, "", run, { "aria-label": label });
    this.toggler = icon("toggle", "Play", toggle);
    const buttons = [
      icon("back", "Step back", () => step(-1)),
      this.toggler,
      icon("forward", "Step forward", () => step(1)),
    ];
    if (skip) buttons.push(icon("skip", "Skip to the end", skip));
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Timeline" });
    this.slider.oninput = () => seek(this.slider.valueAsNumber);
    this.place = element("span.place");
    this.root = element("div.transport", {}, ...buttons, this.slider, this.place);
  }

  show(value, label) {
    this.slider.value = value;
    if (this.place.textContent !== label) this.place.textContent = label;
    this.slider.setAttribute("aria-valuetext", label);
  }

  setPlaying(playing) {
    this.toggler.setAttribute("aria-label", playing ? "Pause" : "Play");
  }
}

/** Plays, steps and scrubs through frames. */
class Player {
  constructor(lanes, frames) {
    this.lanes = lanes.map((lane) => new Lane(lane));
    this.speed = 1;
    this.caption = element("div.card.caption", { role: "status" });
    this.transport = new Transport({
      seek: (at) => this.goTo(at),
      step: (by) => this.step(by),
      toggle: () => this.toggle(),
    });
    const boards = element("div.lanes", {}, ...this.lanes.map((lane) => lane.stage));
    this.screen = element("div.playing", {}, boards, this.transport.root);
    measure(this.screen, "--pinned");
    this.stage = element("div.stage", {}, this.screen);
    this.panes = element("div.lanes.explained", {}, ...this.lanes.map((lane) => lane.panes));
    this.load(frames, 0);
    boards.classList.toggle("wide", this.lanes[0].picture.ratio > 1.2);
  }

  get last() {
    return this.frames.length - 1;
  }

  load(frames, at) {
    this.frames = frames;
    this.transport.slider.max = this.last;
    this.transport.root.hidden = !this.last;
    this.goTo(at);
  }

  show(at, fadeSeconds = 0) {
    this.at = Math.max(0, Math.min(at, this.last));
    const { lanes, caption, label } = this.frames[this.at];
    this.lanes.forEach((lane, number) => lane.show(lanes[number], fadeSeconds));
    fill(this.caption, caption);
    this.transport.show(this.at, label);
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
    this.transport.setPlaying(this.playing);
    this.caption.setAttribute("aria-busy", this.playing); // a screen reader waits for the pause
    if (!this.playing) return;
    const seconds = this.frames[this.at].seconds / this.speed;
    this.timer = setTimeout(() => {
      this.show(this.at + 1, Math.min(0.3, seconds / 2));
      this.setPlaying(true);
    }, 1000 * seconds);
  }
}
