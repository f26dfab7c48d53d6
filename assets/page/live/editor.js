/* global element, runtimePart, unpack, editorModules */
/* exported loadEditor */

/** CodeMirror's packages come as they are on npm, each as a function that takes `require`. */
async function codeMirror() {
  const files = await unpack(runtimePart("editor"));
  const src = URL.createObjectURL(
    new Blob([files.get("editor.js")], { type: "text/javascript;charset=utf-8" }),
  );
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(element("script", { src }), { onload, onerror })),
  );
  const modules = {};
  const require = (name) => {
    if (!modules[name])
      editorModules[name]((modules[name] = { exports: {} }), modules[name].exports, require);
    return modules[name].exports;
  };
  const names = ["state", "view", "language", "commands", "lang-python"].map((name) => `@codemirror/${name}`);
  return Object.assign({}, ...[...names, "@lezer/highlight"].map(require));
}

async function loadEditor(parent, onEdit, onRun) {
  const cm = await codeMirror();
  const { EditorView, Decoration } = cm;
  const marking = cm.StateEffect.define();
  const markedLine = cm.StateField.define({
    create: () => Decoration.none,
    update: (marks, change) =>
      change.effects.find((it) => it.is(marking))?.value ?? (change.docChanged ? Decoration.none : marks),
    provide: (field) => EditorView.decorations.from(field),
  });
  const run = { key: "Mod-Enter", run: () => (onRun(), true) };
  const extensions = [
    cm.lineNumbers(),
    cm.highlightSpecialChars(),
    cm.history(),
    cm.indentOnInput(),
    cm.indentUnit.of("    "),
    cm.bracketMatching(),
    cm.pythonLanguage,
    cm.syntaxHighlighting(cm.classHighlighter),
    cm.keymap.of([run, cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
    markedLine,
    EditorView.contentAttributes.of({ "aria-label": "Your program. Escape and then Tab leaves it." }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
  ];
  const view = new EditorView({ parent });
  return {
    /** Another program, with an Undo of its own. */
    open: (doc) => view.setState(cm.EditorState.create({ doc, extensions })),
    mark([number, isFaulty] = []) {
      const line = number <= view.state.doc.lines && view.state.doc.line(number);
      const mark = Decoration.line({ class: isFaulty ? "faulty-line" : "live-line" });
      view.dispatch({ effects: marking.of(line ? Decoration.set(mark.range(line.from)) : Decoration.none) });
      if (!line) return;
      // Only the editor scrolls. CodeMirror's own way would move the page too.
      const [{ top, bottom }, box] = [view.lineBlockAt(line.from), view.scrollDOM];
      if (top < box.scrollTop || bottom + 20 > box.scrollTop + box.clientHeight)
        box.scrollTop = top - box.clientHeight / 2;
    },
  };
}
