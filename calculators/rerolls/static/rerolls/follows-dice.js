// Only the server reads dice. With each result it sends what a control would hold for the dice in
// the form, and the control takes that up if they have changed.

export class FollowsDice extends HTMLElement {
  #listening;

  connectedCallback() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    this.form = this.closest("form");
    document.addEventListener("result", () => this.#follow(), options);
    this.form.addEventListener("input", ({ target }) => this.formChanged(target), options);
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  #follow() {
    const next = document.getElementById(this.dataset.next).querySelector("template");
    if (!next || next.dataset.dice === this.dataset.dice) return;
    this.dataset.dice = next.dataset.dice;
    this.replaceChildren(next.content.cloneNode(true));
  }

  /** Called with the element that was changed, wherever in the form it is. */
  formChanged() {}

  write(name, text) {
    const input = this.form.elements[name];
    if (input.value === text) return;
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
