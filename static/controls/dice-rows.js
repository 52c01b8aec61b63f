// Kinds of dice, each a row with a count stepper and an editor. Its text area is what the form sends.

import { changed, clearQuestions, copyOf, countIn, labelStepper, make, onPress } from "./dom.js";
import { chips, readRow, rowTitle, writeRow } from "./face-text.js";
import "./face-steppers.js";

class DiceRow extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ target }) => (target === this.#text ? this.#read() : this.#write()));
    onPress(this, {
      "[data-edit]": (button) => this.edit(button.ariaExpanded !== "true"),
      "[data-done]": () => {
        this.edit(false);
        this.querySelector("[data-edit]").focus();
      },
    });
  }

  connectedCallback() {
    // The server draws no chips for a row that is empty, or that it cannot read.
    if (!this.querySelector(".dice-faces > *")) this.edit(true);
  }

  get #text() {
    return this.querySelector("textarea");
  }

  get #stepper() {
    return this.querySelector(":scope > .stepper");
  }

  get #faces() {
    return this.querySelector("face-steppers");
  }

  edit(isOpen) {
    if (!this.#faces) {
      const editor = copyOf(this.closest("dice-rows").querySelector("[data-editor]"));
      editor.querySelector(".dice-actions").before(this.querySelector(".as-text"));
      this.querySelector(".dice-editor").append(editor);
      this.#read();
    }
    this.classList.toggle("editing", isOpen);
    this.querySelector("[data-edit]").ariaExpanded = isOpen;
  }

  #read() {
    const row = readRow(this.#text.value);
    this.#stepper.querySelector("input").value = row.count;
    if (this.#faces) {
      this.querySelector("[data-name]").value = row.name;
      this.#faces.value = row.faces;
      if (!row.faces) this.#faces.addEntry({ focus: false });
    }
    this.#summarise(row);
  }

  #write() {
    const row = { ...readRow(this.#text.value), count: countIn(this.#stepper) };
    if (this.#faces) {
      row.name = this.querySelector("[data-name]").value.trim();
      row.faces = this.#faces.value;
    }
    this.#text.value = writeRow(row);
    this.#summarise(row);
  }

  #summarise(row) {
    const title = rowTitle(row);
    const tags = chips(row.faces).map((textContent) => make("span", { className: "tag", textContent }));
    this.querySelector("b").textContent = title;
    this.querySelector("[data-edit]").ariaLabel = `Edit ${title}`;
    this.querySelector(".dice-faces").replaceChildren(...tags);
    labelStepper(this.#stepper, title);
  }
}

class DiceRows extends HTMLElement {
  constructor() {
    super();
    onPress(this, {
      "[data-add-row]": () => this.#add(),
      "[data-remove-row]": (button) => {
        this.querySelector("[data-add-row]").focus();
        button.closest("dice-row").remove();
        changed(this);
      },
      "[data-clear]": () => {
        this.#list.replaceChildren();
        this.#add();
        clearQuestions(this.closest("form"), this.querySelector("textarea").name);
        changed(this);
      },
      "[data-unlock]": (button) => (button.ariaExpanded = this.classList.toggle("unlocked")),
    });
  }

  connectedCallback() {
    this.querySelector("noscript")?.remove(); // htmx parses its contents into real fields
  }

  get #list() {
    return this.querySelector(".dice-list");
  }

  #add() {
    if (this.#list.children.length >= this.dataset.most) {
      const detail = `There is room for ${this.dataset.most} kinds of dice at most.`;
      document.dispatchEvent(new CustomEvent("announce", { detail }));
      return;
    }
    for (const row of this.querySelectorAll("dice-row.editing")) row.edit(false);
    this.#list.append(copyOf(this.querySelector("[data-row]")));
    this.#list.lastElementChild.querySelector("[data-name]").focus();
  }
}

customElements.define("dice-row", DiceRow);
customElements.define("dice-rows", DiceRows);
