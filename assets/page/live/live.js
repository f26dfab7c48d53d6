/* global page, main, stayStill, element, button, fill, ask, onKeys, bytesOf, loadPage, drawn, measure */
/* global Transport, Python, whenArrived, loadWorkerScript, Controls, LiveLane, Coding, download */

const TABS = { explore: "Explore", compare: "Compare", "your-code": "Your code" };
const PLACES = ["tools", "zoom", "pace", "scene", "next", "panes", "program", "source", "first", "second"];
const PASTE = "Paste a maze or a graph…";
const RESTART_AFTER = 20000; // milliseconds
const MAX_FILE = 5e6; // bytes
const CANNOT_RUN =
  "This browser cannot run the explorer. Open the page in an up-to-date Chrome, Edge, Firefox or Safari.";
const CUT_SHORT = "Part of this file is missing. Download it again, or reload the page.";
const CREDITS =
  "It runs on Pyodide (MPL 2.0, source at pyodide.org), Python, NumPy and CodeMirror. Nothing is sent anywhere.";

/** The explorer itself. It shows the frames that Python sends, and passes on what the student does. */
class Explorer {
  constructor() {
    this.python = new Python(this);
    this.frame = {};
    this.lanes = [];
    this.controls = Object.fromEntries(PLACES.map((place) => [place, new Controls(place, this.python)]));
    this.build();
    this.listen();
    this.show(page.first);
    this.arrive();
  }

  call(name, ...given) {
    this.python.call("session", name, ...given);
  }

  play(name, ...given) {
    this.python.call("playback", name, ...given);
  }

  build() {
    const row = (place) => this.controls[place].root;
    this.tabs = Object.entries(TABS).map(([tab, name]) =>
      button("button.repeats", name, () => (this.showTab(tab), this.call("switch", tab)), {
        "data-tab": tab,
      }),
    );
    const tabs = element("div.switch.tabs", { role: "group", "aria-label": "Tabs" }, ...this.tabs);
    document.querySelector("header span").replaceWith(
      tabs,
      button("button", "More", () => this.more()),
    );
    this.bar = element("progress", { value: 0, "aria-label": "Starting" });
    this.state = element(
      "div.starting",
      { role: "status" },
      element("span", {}, "Still loading, but you can start now."),
      this.bar,
    );
    this.notice = button("button.notice", "", () => this.call("dismiss"), { hidden: "", title: "Close" });
    this.definitions = drawn("<defs/>");
    this.transport = new Transport({
      seek: (place) => this.play("seek", place / 1000),
      step: (by) => this.play(by > 0 ? "forward" : "back"),
      toggle: () => this.play("toggle"),
      skip: () => this.play("skip"),
    });
    this.transport.slider.max = 1000;
    this.transport.root.append(row("pace"));
    this.words = element("div", { role: "status" });
    this.caption = element("div.card.caption", {}, this.words, row("next"));
    this.room = element("div.room");
    this.boards = element("div.lanes.boards");
    this.explained = element("div.lanes.explained");
    const coding = (this.coding = new Coding(this.python, row("program"), (why) => this.fail(why)));
    const paste = button("button.paste", "Paste", () => this.askForText(), {
      "aria-label": PASTE,
      title: PASTE,
    });
    paste.append(element("span", {}, " a maze or a graph"), "…");
    const scene = element("div.row.settings-card", {}, row("scene"), paste);
    const strip = element("div.row.strip", {}, row("source"), row("tools"), row("zoom"));
    const toolbar = element("div.toolbar", {}, strip, scene, coding.foot);
    measure(toolbar, "--toolbar");
    const playing = element("div.playing", {}, this.room, this.boards, this.transport.root);
    measure(playing, "--pinned");
    this.stage = element("div.stage", {}, coding.statement, coding.marks, playing, coding.texts);
    const explaining = element("div.explaining", {}, row("panes"), this.explained);
    const editing = element("div.editing", {}, coding.warning, coding.box);
    this.side = element("div.side", {}, coding.bar, this.caption, editing, explaining);
    main.replaceChildren(toolbar, this.stage, this.side);
    const definitions = element("div.definitions", { "aria-hidden": true }, this.definitions);
    document.body.append(
      definitions,
      element("div.notices", {}, element("div", { role: "alert" }, this.notice), this.state),
    );
  }

  listen() {
    const playing = { " ": "toggle", ArrowLeft: "back", ArrowRight: "forward", Home: "rewind", End: "skip" };
    const zooming = { "+": 2, "=": 2, "-": 0.5 };
    onKeys({
      ...Object.fromEntries(Object.entries(playing).map(([key, name]) => [key, () => this.play(name)])),
      ...Object.fromEntries(
        Object.entries(zooming).map(([key, by]) => [key, () => this.python.call("stage", "zoom", by)]),
      ),
    });
    const isTyping = ({ target }) => target.closest?.("input[type=text], textarea, .editor");
    addEventListener("hashchange", () => this.arrive());
    addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping(event)) this.undo();
    });
    addEventListener("paste", (event) => {
      if (!isTyping(event) && this.tab !== "your-code") this.paste(event.clipboardData.getData("text"));
    });
    addEventListener("dragover", (event) => event.preventDefault());
    const drop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would take a file in too
      this.openFile(event.dataTransfer.files[0]);
    };
    addEventListener("drop", drop, true);
    new ResizeObserver(() => this.python.isReady && this.measure()).observe(this.room);
  }

  measure() {
    const [width, height] = [this.lanes[0].stage.clientWidth, this.room.clientHeight];
    if (width) this.python.call("stage", "resize", width, height);
  }

  /** At the start, after Back, and when a link is pasted over the address. */
  arrive() {
    const address = location.hash.slice(1);
    if (!this.python.isReady) {
      const [ours, wanted] = [page.setup.address, address || page.setup.address].map(
        (it) => new URLSearchParams(it),
      );
      // Only Python can draw another board, and a tap on the wrong one would mean nothing.
      const isOurs =
        ours.get("ground") === wanted.get("ground") && (!ours.has("start") || `${ours}` === `${wanted}`);
      document.body.classList.toggle("without-board", !isOurs);
      if (!isOurs) this.state.firstChild.textContent = "Opening the scene…";
      this.showTab(wanted.get("tab") in TABS ? wanted.get("tab") : "explore");
    }
    this.call("go_to", address);
  }

  async start() {
    const canRun = typeof WebAssembly === "object" && typeof Worker === "function";
    if (!canRun) return this.fail("it has no WebAssembly or no workers");
    if (!(await whenArrived((share) => (this.bar.value = 0.2 * share)))) return this.stop(CUT_SHORT);
    this.hasArrived = true;
    this.showTab(this.tab);
    try {
      await loadWorkerScript();
      this.python.start();
    } catch (error) {
      this.fail(error);
    }
  }

  progress(share) {
    this.bar.value = share;
  }

  stop(...lines) {
    this.python.stop();
    this.state.remove();
    document.body.classList.add("stopped");
    main.prepend(
      fill(
        element("div.card.failure", { role: "alert" }),
        lines.map((line) => ["p", line]),
      ),
    );
  }

  /** Once in a while Python may start again, as the address and the browser's storage have all the work. */
  fail(why) {
    if (this.python.hasBeenReady && !(performance.now() - this.restartedAt < RESTART_AFTER)) {
      this.restartedAt = performance.now();
      this.python.restart();
      document.querySelector(".notices").append(this.state);
      this.call("go_to", location.hash.slice(1));
      this.coding.restart();
      return this.call("warn", "The explorer had to start again. Your work is kept.");
    }
    const lost = "The explorer has stopped, perhaps for lack of memory. Reload the page: your work is kept.";
    this.stop(
      this.python.hasBeenReady ? lost : CANNOT_RUN,
      `The cause: ${String(why).trim().split("\n").at(-1)}`,
    );
  }

  slip(error) {
    console.error(error);
    this.tell(`Sorry, something went wrong in the explorer: ${error.trim().split("\n").at(-1)}`, "bad");
  }

  tell(text, kind) {
    Object.assign(this.notice, { textContent: text, hidden: !text, className: `notice ${kind}` });
    if (text) document.querySelector(".settings-card input:focus")?.scrollIntoView({ block: "nearest" });
  }

  showTab(tab) {
    if (tab !== this.tab) {
      document.body.dataset.tab = this.tab = tab;
      this.tabs.forEach((it) => it.setAttribute("aria-pressed", it.dataset.tab === tab));
    }
    document.body.classList.toggle("switching", tab !== this.frame.tab); // the other tab's words would mislead
    if (tab === "your-code" && this.hasArrived) this.coding.start().catch((error) => this.fail(error));
  }

  show(changes) {
    const isFirst = changes !== page.first && this.state.isConnected;
    Object.assign(this.frame, changes);
    if (changes.tab && !this.python.calls.some(([, name]) => name === "switch")) this.showTab(changes.tab);
    const areNew = this.frame.boards.length !== this.lanes.length;
    if (areNew) this.makeLanes();
    const { boards, scores, panes, squares, hands, notes } = areNew ? this.frame : changes;
    this.lanes.forEach((lane, number) => {
      if (boards) lane.picture.show(boards[number]);
      if (scores) fill(lane.score, scores[number]);
      if (panes) lane.showPanes(panes[number]);
      if (squares) lane.hands.showSquares(squares);
      if (notes) lane.hands.showNotes(notes[number]);
      if (hands) lane.hands.showState(hands);
    });
    this.showTheRest(changes);
    const isWide = this.lanes.length > 1 && Boolean(this.frame.squares.centres); // a race on a graph
    const hasTurned = this.boards.matches(".wide") !== this.boards.classList.toggle("wide", isWide);
    if (isFirst) this.begin();
    else if ((areNew || hasTurned) && this.python.isReady) this.measure();
    for (const [name, ...given] of changes.events) this.events[name](...given);
  }

  showTheRest({ caption, timeline, isPlaying, controls, notice, program }) {
    if (caption) fill(this.words, caption);
    if (timeline !== undefined) this.transport.root.classList.toggle("idle", !timeline);
    if (timeline) this.transport.show(1000 * timeline[0], timeline[1]);
    if (isPlaying !== undefined) {
      this.transport.setPlaying(isPlaying);
      this.words.setAttribute("aria-busy", isPlaying); // a screen reader waits for the pause
    }
    if (notice) this.tell(...notice);
    // A field that was refused goes back to what it had.
    if (controls || notice) PLACES.forEach((place) => this.controls[place].show(this.frame.controls[place]));
    if (program) this.coding.show(program);
  }

  makeLanes() {
    const menus = this.frame.boards.length > 1 ? [this.controls.first, this.controls.second] : [null];
    this.lanes = menus.map((menu) => new LiveLane(menu?.root, this.python));
    this.boards.replaceChildren(...this.lanes.map((lane) => lane.stage));
    this.explained.replaceChildren(...this.lanes.map((lane) => lane.panes));
  }

  begin() {
    this.state.remove();
    document.body.classList.remove("without-board");
    document.body.classList.add("ready");
    this.measure();
    if (stayStill) this.call("stay_still");
    if (this.tab === "your-code") this.coding.guest.start();
  }

  /** What Python can ask the page to do. */
  get events() {
    const { coding } = this;
    const answers = (readings) =>
      Object.fromEntries(
        Object.entries(readings).map(([name, words]) => [words, () => this.call("settle", name)]),
      );
    return {
      address: (address, replaced) => this.mark(address, replaced),
      ask: (question, why, readings) =>
        ask(
          [
            ["h2", question],
            ["p", why],
          ],
          answers(readings),
        ),
      define: (kept, tags) =>
        this.definitions.firstChild[kept ? "append" : "replaceChildren"](...drawn(tags).children),
      download,
      link: (address) => this.showLink(address),
      program: (file, text, input) => coding.add(file, text, input),
      input: (text) => coding.showInput(text),
      typed: (input) => coding.drafts.keep({ input }),
      run: (number, request) => coding.guest.run(request, (told) => coding.call("ran", number, told)),
    };
  }

  /** It is a new step for Back, unless it takes the place of one that the page has arrived at. */
  mark(address, replaced) {
    const isNew = replaced === null;
    if (!isNew && replaced !== location.hash.slice(1)) return; // Back has been pressed again since
    const depth = (history.state?.depth ?? 0) + isNew;
    // Even to the same address, a change would cancel a Back that is under way.
    if (!isNew && address === (replaced || page.setup.address)) return;
    try {
      history[isNew ? "pushState" : "replaceState"](
        { depth },
        "",
        `${location.href.split("#")[0]}#${address}`,
      );
    } catch {
      // A preview may forbid it, and Safari allows only so many a minute.
    }
  }

  undo() {
    if (history.state?.depth) history.back();
  }

  more() {
    const { text, input } = this.coding.drafts.current;
    const isCoding = this.tab === "your-code";
    ask([], {
      ...(history.state?.depth ? { Undo: () => this.undo() } : {}),
      "New empty board": () => this.call("clear"),
      [PASTE]: () => this.askForText(),
      [isCoding ? "Open a program, an input or a scene…" : "Open a file…"]: () => this.askForFile(),
      "Save the scene": () => this.call("save"),
      "Link to this scene…": () => this.call("share"),
      ...(isCoding ? { "Link to this scene and my code…": () => this.call("share", text, input) } : {}),
    });
    document.querySelector("dialog").append(element("p.kept", {}, CREDITS));
  }

  paste(text) {
    scrollTo({ top: 0 }); // to the board
    if (text.length > MAX_FILE) this.tell(`A page takes up to ${MAX_FILE / 1e6} MB of text.`, "bad");
    else this.call("paste", text);
  }

  askForText() {
    const placeholder = "S..#\n.#..\n...E\n\nor\n\nA B 7\nB C 2";
    const box = element("textarea", {
      rows: 9,
      wrap: "off",
      spellcheck: false,
      placeholder,
      "aria-label": "The text",
    });
    box.value = this.pasted ?? ""; // so that a refused text can be mended
    const show = () => this.paste((this.pasted = box.value));
    ask([["h2", "Paste a maze or a graph"], box], { "Show it": show });
    box.select();
  }

  askForFile() {
    const chooser = element("input", { type: "file" });
    chooser.onchange = () => this.openFile(chooser.files[0]);
    chooser.click();
  }

  openFile(file) {
    if (file.size > MAX_FILE)
      return this.tell(`${file.name} is larger than the limit of ${MAX_FILE / 1e6} MB.`, "bad");
    const reader = new FileReader();
    reader.onload = () => this.call("open_file", file.name, reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => this.tell(`${file.name} cannot be read.`, "bad");
    reader.readAsDataURL(file);
  }

  showLink(address) {
    const value = `${location.href.split("#")[0]}#${address}`;
    const field = element("input", { type: "text", readonly: "", value, "aria-label": "The link" });
    const isLocal = !location.protocol.startsWith("http");
    const note =
      "This page is a file on your device, so the link works only for someone who has it in the same folder.";
    const refused = () =>
      this.tell("This browser does not let a page copy. Select the link, and copy it yourself.", "bad");
    const copy = () => (navigator.clipboard?.writeText(value) ?? Promise.reject()).catch(refused);
    ask([["h2", "A link"], field, ...(isLocal ? [["p.kept", note]] : [])], { Copy: copy });
    field.select();
  }
}

function addFont([family, weight, file]) {
  document.fonts.add(new FontFace(family, bytesOf(file), { weight }));
}

loadPage().then(
  () => (page.fonts.forEach(addFont), new Explorer().start()),
  () => fill(main, [["p", CANNOT_RUN]]),
);
