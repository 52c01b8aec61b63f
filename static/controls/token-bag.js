// A bag, with a stepper for each kind of token. The text area is what the form sends.

import { changed, clearQuestions, onPress } from "./dom.js";
import "./face-steppers.js";

class TokenBag extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ target }) => {
      if (target === this.#text) this.#steppers.value = target.value;
      else this.#text.value = this.#steppers.value;
    });
    onPress(this, {
      "[data-edit]": (button) => this.#edit(button.ariaExpanded !== "true"),
      "[data-clear]": () => {
        this.#steppers.value = "";
        clearQuestions(this.closest("form"), this.#text.name);
        this.#edit(true);
        this.#steppers.addEntry();
        changed(this);
      },
    });
  }

  connectedCallback() {
    // The server draws no steppers for a bag that is empty, or that it cannot read.
    if (this.querySelector(".face-entry")) return;
    customElements.upgrade(this.#steppers);
    this.#steppers.value = this.#text.value;
    if (!this.#text.value) this.#steppers.addEntry({ focus: false });
    this.#edit(true);
  }

  get #text() {
    return this.querySelector("textarea");
  }

  get #steppers() {
    return this.querySelector("face-steppers");
  }

  #edit(isEditing) {
    const button = this.querySelector("[data-edit]");
    button.ariaExpanded = isEditing;
    button.textContent = isEditing ? "Done" : "Edit";
    this.#steppers.classList.toggle("editing", isEditing);
    if (!isEditing) this.#steppers.value = this.#text.value;
  }
}

customElements.define("token-bag", TokenBag);
