/* global element, button */
/* exported Controls */

function option([text, isOnOffer]) {
  return Object.assign(element("option", {}, text), { value: text, disabled: !isOnOffer });
}

/** Each makes a control, and returns it with a function that brings it up to date. */
const MAKERS = {
  button(label, use) {
    const root = button("button.repeats", "", () => use(""), { "aria-label": label });
    const update = ({ text, enabled }) => {
      root.textContent = text;
      root.setAttribute("aria-disabled", !enabled); // a disabled button would drop the keys' focus
    };
    return { root, update };
  },

  field(label, use) {
    const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "done" };
    const input = element("input", { type: "text", ...typing });
    let given;
    input.onchange = () => use((given = input.value));
    input.onfocus = () => input.select();
    const update = ({ text }) => {
      const isBeingTyped = document.activeElement === input && input.value !== given;
      if (!isBeingTyped && input.value !== text) input.value = text;
      if (!isBeingTyped) given = text;
      input.style.minWidth = `${Math.min(text.length, 12) + 1.5}ch`;
    };
    return { root: element("label.field", {}, element("span", {}, label), input), update };
  },

  menu(label, use) {
    const select = element("select");
    let listed;
    select.onchange = () => use(select.value);
    const update = ({ text, options }) => {
      if (listed !== (listed = String(options))) select.replaceChildren(...options.map(option));
      select.value = text;
    };
    return { root: element("label.menu", {}, element("span", {}, label), select), update };
  },

  switch(label, use) {
    const root = element("div.switch", { role: "group", "aria-label": label });
    const update = ({ text: chosen, options }) => {
      while (root.children.length > options.length) root.lastChild.remove();
      options.forEach(([text, isOnOffer], place) => {
        const one = root.children[place] ?? root.appendChild(button("button.repeats", ""));
        Object.assign(one, { textContent: text, onclick: () => isOnOffer && use(text) });
        one.setAttribute("aria-pressed", text === chosen);
        one.setAttribute("aria-disabled", !isOnOffer);
      });
    };
    return { root, update };
  },
};

/** The controls that Python describes for one place. Each stays the same element, and so keeps the focus. */
class Controls {
  constructor(place, python) {
    Object.assign(this, { python, root: element(`div.row.${place}`), made: new Map() });
  }

  show(controls = []) {
    const before = this.made;
    const focused = [...this.root.children].findIndex((it) => it.contains(document.activeElement));
    this.made = new Map();
    for (const control of controls) {
      const { kind, label } = control;
      const use = (text) => this.python.call("session", "use", label, text);
      const made = before.get(kind + label) ?? MAKERS[kind](label, use);
      made.update(control);
      this.made.set(kind + label, made);
    }
    for (const [key, { root }] of before) if (!this.made.has(key)) root.remove();
    [...this.made.values()].forEach(({ root }, place) => {
      if (this.root.children[place] !== root) this.root.insertBefore(root, this.root.children[place]);
    });
    // A button that takes another's place, as Stop does, takes its focus too.
    if (!this.root.contains(document.activeElement))
      this.root.children[focused]?.focus({ preventScroll: true });
  }
}
