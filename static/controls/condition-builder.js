// Menus that write a condition or a value into its text field, and follow what is typed there.

import { emptyClause, namesOnOffer, readTest, readValue, writeTest, writeValue } from "./condition-text.js";
import { changed, copyOf, make, onPress } from "./dom.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

class ConditionBuilder extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ target }) => (target === this.#text ? this.#read() : this.#write()));
    onPress(this, {
      "[data-build]": (button) => {
        this.#panel.hidden = !this.#panel.hidden;
        button.ariaExpanded = !this.#panel.hidden;
        this.#read();
      },
      "[data-add-clause]": () => this.#addClause(emptyClause()).querySelector("select").focus(),
      "[data-add-term]": (button) =>
        this.#addTerm(button.parentElement, { sign: "+", symbol: "" }).lastElementChild.focus(),
      "[data-remove-clause]": (button) => {
        this.querySelector("[data-add-clause]").focus();
        button.parentElement.remove();
        if (!this.querySelector(".clause")) this.#addClause(emptyClause());
        changed(this);
      },
      "[data-names] > *": (button) => this.#insert(button.textContent),
    });
  }

  // The names on offer follow the dice or the bag as those are edited.
  #follow = ({ target }) => {
    if (target.closest("[data-control]")?.dataset.control === this.dataset.namesFrom) this.#read();
  };

  connectedCallback() {
    document.addEventListener("input", this.#follow);
  }

  disconnectedCallback() {
    document.removeEventListener("input", this.#follow);
  }

  clear() {
    this.#text.value = "";
  }

  get #text() {
    return this.querySelector("[name]");
  }

  get #panel() {
    return this.querySelector(".builder");
  }

  get #offered() {
    const { namesFrom } = this.dataset;
    return namesOnOffer(namesFrom && new FormData(this.closest("form")).getAll(namesFrom));
  }

  #read() {
    if (this.#panel.hidden) return;
    this.querySelector(".clauses").replaceChildren();
    if ("test" in this.dataset) {
      for (const clause of readTest(this.#text.value)) this.#addClause(clause);
    } else {
      const value = readValue(this.#text.value);
      this.querySelector("[data-floor]").checked = value.hasFloor;
      this.#addClause(value);
    }
    const names = this.#offered.flatMap((group) => group.names);
    const chips = names.map(([textContent]) => make("button", { type: "button", className: "chip", textContent }));
    this.querySelector("[data-names]").replaceChildren(...chips);
  }

  #write() {
    const clauses = [...this.querySelectorAll(".clause")].map((clause) => ({
      joiner: clause.querySelector("[data-joiner]").value,
      typed: clause.querySelector("[data-typed]").textContent,
      terms: [...clause.querySelectorAll(".addend")].map(({ children: [sign, symbol] }) => ({
        sign: sign.value,
        symbol: symbol.value,
      })),
      relation: clause.querySelector("[data-relation]")?.value,
      number: clause.querySelector(".stepper > input")?.value.trim() || "0",
    }));
    const hasFloor = this.querySelector("[data-floor]")?.checked;
    this.#text.value = "test" in this.dataset ? writeTest(clauses) : writeValue({ ...clauses[0], hasFloor });
  }

  #addClause({ joiner, typed, terms, relation, number }) {
    const clause = copyOf(this.querySelector("[data-clause]")).firstElementChild;
    Object.assign(clause.querySelector("[data-typed]"), { textContent: typed, hidden: !typed });
    for (const term of terms) this.#addTerm(clause, term);
    if (relation) {
      clause.querySelector("[data-joiner]").value = joiner;
      clause.querySelector("[data-relation]").value = relation;
      clause.querySelector(".stepper > input").value = number;
    }
    this.querySelector(".clauses").append(clause);
    return clause;
  }

  #addTerm(clause, { sign, symbol }) {
    const term = copyOf(this.querySelector("[data-term]")).firstElementChild;
    const [signs, symbols] = term.children;
    symbols.append(new Option("Choose…", ""));
    for (const { title, names } of this.#offered) {
      const group = title ? symbols.appendChild(make("optgroup", { label: title })) : symbols;
      group.append(...names.map(([name, words]) => new Option(words, name)));
    }
    if (clause.querySelector(".addend")) {
      symbols.appendChild(make("optgroup", { label: "A number" })).append(...NUMBERS.map((n) => new Option(n)));
    }
    if (![...symbols.options].some(({ value }) => value === symbol)) symbols.append(new Option(symbol));
    signs.value = sign;
    symbols.value = symbol;
    clause.querySelector(".addends").append(term);
    return term;
  }

  #insert(name) {
    const text = this.#text;
    const gap = /[^\s(]$/.test(text.value.slice(0, text.selectionStart)) ? " " : "";
    text.setRangeText(gap + name, text.selectionStart, text.selectionEnd, "end");
    text.focus();
    changed(text);
  }
}

customElements.define("condition-builder", ConditionBuilder);
