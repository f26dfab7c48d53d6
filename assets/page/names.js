/* global element, fill, ask, say, nameField, tidyName */
/* exported NameBox */

/** The box that says who is playing. Stars change hands only after a question. */
class NameBox {
  /** `follow` is told whether it is still the same child. */
  constructor(stars, follow) {
    Object.assign(this, { stars, follow, isPressed: false });
    this.field = nameField("Your name", stars.name);
    this.list = element("datalist", { id: "names" });
    this.field.setAttribute("list", "names");
    this.field.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or the same key would answer the question
      this.field.blur();
      this.take();
    };
    // A press ends the typing, but the page must hold still until that press has become a click.
    addEventListener("mousedown", () => (this.isPressed = true), true);
    addEventListener("mouseup", () => (this.isPressed = false), true);
    addEventListener("click", ({ target }) => target === this.field || this.take(), true);
    this.field.onchange = () => this.isPressed || this.take();
  }

  show() {
    fill(
      this.list,
      this.stars.names.map((name) => ["option", name]),
    );
  }

  /** Act on what has been typed, if anything has. */
  take() {
    const { stars } = this;
    const [typed, before] = [tidyName(this.field.value), stars.name];
    if (typed === before || document.querySelector("dialog")) return;
    const name = stars.knownAs(typed) ?? typed;
    const [same, other] = [() => this.settle(name, true), () => this.settle(name, false)];
    if (name === before) return this.settle(typed, true);
    if (before) return other(); // "Correct my name" is the way to take stars along
    if (!stars.total) return same();
    const won = say("{stars:# star was|# stars were} won here with no name.", { stars: stars.total });
    const question = [
      ["h2", "Was that you, ", ["bdi", name], "?"],
      ["p", won],
    ];
    ask(question, { "Yes, that was me": same, "No, that was somebody else": other }, () => {
      this.field.value = stars.name;
      this.waiting = null;
    });
  }

  /** A move that comes with a new name is that child's, so it waits for any question. */
  whenSettled(act) {
    this.take(); // a finger that drags the mover makes no click
    if (document.querySelector("dialog")) this.waiting = act;
    else act();
  }

  settle(name, isSame) {
    if (isSame) this.stars.rename(name);
    else this.stars.choose(name);
    this.field.value = name;
    this.follow(isSame);
    this.waiting?.();
    this.waiting = null;
  }

  correct() {
    const field = nameField("The right name", this.stars.name);
    const correct = () => {
      const typed = tidyName(field.value);
      const other = this.stars.knownAs(typed);
      if (!other || other === this.stars.name) return typed && this.settle(typed, true);
      const words = ["p", "Your stars will join those of ", ["bdi", other], ", for good."];
      ask([["h2", "Are you ", ["bdi", other], "?"], words], {
        "Yes, join them": () => this.settle(other, true),
      });
    };
    ask([["h2", "Correct my name"], ["p", "Your stars go with it."], field], { "Correct it": correct });
  }
}
