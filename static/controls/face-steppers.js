// A face list as one line for each entry: its label, and a stepper for its count.

import { changed, copyOf, countIn, labelStepper, onPress } from "./dom.js";
import { readFaces, writeFaces } from "./face-text.js";

class FaceSteppers extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ target }) => {
      if (target.matches("[data-label]")) this.#relabel(target.parentElement);
      if (target.matches("[data-usual]") && target.value) {
        this.value = target.value;
        target.value = "";
      }
    });
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-label]")) return;
      event.preventDefault();
      this.addEntry();
    });
    onPress(this, {
      "[data-add-entry]": () => this.addEntry(),
      "[data-remove-entry]": (button) => {
        this.querySelector("[data-add-entry]").focus();
        button.parentElement.remove();
        changed(this);
      },
      "[data-faces]": (button) => {
        this.value = button.dataset.faces;
        changed(this);
      },
    });
  }

  get #list() {
    return this.querySelector(".face-entries");
  }

  get value() {
    const entries = [...this.#list.children].map((line) => {
      const stepper = line.querySelector(".stepper");
      const label = line.querySelector("[data-label]").value.trim();
      return { label, count: stepper.hidden ? null : countIn(stepper) };
    });
    return writeFaces(entries);
  }

  set value(text) {
    this.#list.replaceChildren();
    for (const entry of readFaces(text)) this.#append(entry);
  }

  // An entry that is still empty is used rather than adding another.
  addEntry({ focus = true } = {}) {
    const empty = [...this.querySelectorAll("[data-label]")].find((input) => !input.value.trim());
    const input = empty ?? this.#append({ label: "", count: "1" });
    if (focus) input.focus();
  }

  #append({ label, count }) {
    const line = copyOf(this.querySelector("template")).firstElementChild;
    const input = line.querySelector("[data-label]");
    input.value = label;
    line.querySelector(".stepper").hidden = count === null;
    line.querySelector(".stepper > input").value = count;
    this.#relabel(line);
    this.#list.append(line);
    return input;
  }

  #relabel(line) {
    const label = line.querySelector("[data-label]").value.trim();
    line.querySelector(".label").textContent = label === "cards" ? "52-card decks" : label;
    line.querySelector("[data-remove-entry]").ariaLabel = `Remove ${label || "this entry"}`;
    labelStepper(line.querySelector(".stepper"), label || "this entry");
  }
}

customElements.define("face-steppers", FaceSteppers);
