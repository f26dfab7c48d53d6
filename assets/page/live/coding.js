/* global page, element, button, fill, ask, stayStill, Guest, Drafts, loadEditor */
/* exported Coding, download */

const FROM_A_LINK = "This code came in a link. Read it before you press Run.";
const NOT_KEPT = "This browser does not keep your code. Download it before you leave.";

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** What Your code adds to the page: the statement, the editor, and the program's input and output. */
class Coding {
  constructor(python, controls, fail) {
    Object.assign(this, { python, drafts: new Drafts(), guest: new Guest(fail) });
    const text = fill(element("div.words"), page.statement);
    this.statement = element(
      "details.card.statement",
      { open: "" },
      element("summary", {}, "The task"),
      text,
    );
    this.statement.hidden = !page.statement.length;
    this.menu = element("select", { "aria-label": "Program" });
    this.menu.onchange = () => this.open(this.menu.value, true);
    const run = button("button.primary", "Run", () => this.run(), { title: "Run (Ctrl+Enter)" });
    this.bar = element("div.row.bar", {}, this.menu, run, controls);
    controls.onclick = () => this.begin(); // each of these runs the program too
    this.box = element("div.card.editor", { "data-keys": "Esc, then Tab, leaves" });
    this.remover = button("button", "", () => this.askToRemove());
    this.warning = element("p.bad", { role: "status" });
    const save = button("button", "Download", () =>
      download((page.title ? page.programs[0] : this.drafts.current).file, this.drafts.current.text),
    );
    this.foot = element("div.row.foot", {}, save, this.remover);
    this.input = element("textarea", { wrap: "off", spellcheck: false, autocapitalize: "off", rows: 5 });
    this.input.oninput = () => {
      this.drafts.keep({ input: this.input.value });
      this.call("type_input", this.input.value);
    };
    this.input.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.run();
    };
    this.inputName = element("b");
    this.inputBox = element("label", { hidden: "" }, this.inputName, this.input);
    this.output = element("div.outputs");
    this.marks = element("p.marks", { role: "status" });
    this.texts = element("div.texts", {}, this.inputBox, this.output);
    addEventListener("storage", () => this.catchUp());
    addEventListener("beforeunload", (event) => this.isUnkept && event.preventDefault());
  }

  call(name, ...given) {
    this.python.call("code", name, ...given);
  }

  /** When the tab is first shown, once the runtime has arrived. */
  async start() {
    if (this.hasStarted) return;
    this.hasStarted = true;
    this.open(this.drafts.key, false);
    this.editor = await loadEditor(
      this.box,
      (text) => this.edit(text),
      () => this.run(),
    );
    this.editor.open(this.text);
  }

  /** What has been typed since Python chose this text is newer, and stays. */
  showInput(text) {
    const isTypedOver = this.python.calls.some(([, name]) => name === "type_input");
    if (!isTypedOver && this.input.value !== text) this.input.value = text;
  }

  restart() {
    this.guest.run(null);
    if (this.hasStarted) this.open(this.drafts.key, false);
  }

  open(key, isChosen) {
    this.drafts.key = key;
    if (isChosen) this.drafts.keep({});
    const { file, text, input, original } = this.drafts.current;
    this.text = text;
    this.editor?.open(text);
    this.call("load", file, text, input, text === original, isChosen);
    this.list();
  }

  add(file, text, input) {
    this.drafts.add(file || "shared.py", text.replace(/\r\n?/g, "\n"), input, !file);
    this.open(this.drafts.key, false);
  }

  list() {
    const groups = new Map();
    for (const [value, { title, group: label }] of this.drafts.all) {
      if (!groups.has(label)) groups.set(label, element("optgroup", { label }));
      groups.get(label).append(element("option", { value }, title));
    }
    this.menu.replaceChildren(...groups.values());
    this.menu.value = this.drafts.key;
    this.remover.textContent = this.drafts.current.original === undefined ? "Delete…" : "Start again…";
    this.warn();
  }

  get isUnkept() {
    return !this.drafts.store.isKept && Object.values(this.drafts.store.entries).some((it) => it.text);
  }

  warn() {
    const warnings = [this.drafts.current.isFromALink && FROM_A_LINK, !this.drafts.store.isKept && NOT_KEPT];
    this.warning.textContent = warnings.filter(Boolean).join(" ");
  }

  edit(text) {
    if (text === this.text) return;
    this.text = text;
    this.drafts.keep({ text });
    this.call("edit", text);
    this.warn();
  }

  /** Another tab has changed what is kept. Code from there waits for Run too. */
  catchUp() {
    const before = this.drafts.current;
    this.drafts.store.change(() => {});
    if (!this.hasStarted) return;
    if (!this.drafts.current) this.drafts.keep(before);
    if (this.drafts.current.text !== this.text) this.open(this.drafts.key, false);
    else this.list();
  }

  run() {
    this.call("run");
    this.begin();
  }

  begin() {
    if (this.drafts.current.isFromALink) this.drafts.keep({ isFromALink: false });
    this.warn();
    if (this.python.isReady) this.guest.start();
    this.statement.open = false;
    this.showTheResult();
  }

  /** On a phone it is under the editor. */
  showTheResult() {
    if (!this.box.offsetParent) return; // another tab is showing
    const result = [...document.querySelectorAll(".playing, .caption")].find((it) => it.offsetParent);
    if (result?.getBoundingClientRect().top > this.box.getBoundingClientRect().bottom)
      result.scrollIntoView({ behavior: stayStill ? "auto" : "smooth" });
  }

  askToRemove() {
    const { file, original } = this.drafts.current;
    const remove = () => {
      this.drafts.remove();
      this.open(this.drafts.key, false);
    };
    const startAgain = () => {
      const { key, current } = this.drafts;
      if (current.text !== original)
        this.drafts.add(file.replace(/\.py$/, "-before.py"), current.text, current.input, false);
      this.drafts.key = key;
      this.drafts.keep({ text: original });
      this.open(key, false);
    };
    const kept = `Go back to the original ${file}? Your own version will stay in the list of programs.`;
    if (original === undefined) ask([["p", `Delete ${file} from this browser?`]], { Delete: remove });
    else ask([["p", kept]], { "Start again": startAgain });
  }

  show({ line, hasOwnInput, isASample = false, hasPicture = true, output = [], marks = "" }) {
    this.editor?.mark(line ?? undefined);
    this.inputBox.hidden = !hasOwnInput;
    document.body.classList.toggle("with-input", Boolean(hasOwnInput));
    this.input.readOnly = isASample; // or typing there would take the place of their own
    this.inputName.textContent = isASample ? "The sample’s input" : "Input";
    const appears = hasPicture && document.body.matches(".without-picture");
    document.body.classList.toggle("without-picture", !hasPicture);
    if (appears && document.activeElement !== this.input) this.showTheResult();
    if (this.shownOutput !== (this.shownOutput = JSON.stringify(output))) fill(this.output, output);
    if (this.marks.textContent !== marks) this.marks.textContent = marks;
  }
}
