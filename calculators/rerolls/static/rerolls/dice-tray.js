// Tapping faces fills the slots, which write `have`. An empty slot is "?", a die still to be rolled.

import { FollowsDice } from "./follows-dice.js";

class DiceTray extends FollowsDice {
  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.matches(".face")) this.#add(button.value);
      if (button?.matches(".slot")) this.#takeBack(button);
      if (button?.matches("[data-clear]")) this.#set([]);
    });
  }

  get #slots() {
    return [...this.querySelectorAll(".slot")];
  }

  get #faces() {
    return this.#slots.map((slot) => slot.value).filter(Boolean);
  }

  // A face tapped on a full tray starts the next hand.
  #add(face) {
    this.#set(this.#faces.length < this.#slots.length ? [...this.#faces, face] : [face]);
  }

  #takeBack(slot) {
    this.#set(this.#faces.filter((_, place) => this.#slots[place] !== slot));
    if (slot.disabled) this.querySelector(".face").focus();
  }

  #show(faces) {
    this.#slots.forEach((slot, place) => {
      const face = faces[place] ?? "";
      Object.assign(slot, { value: face, textContent: face || "?", disabled: !face });
      slot.ariaLabel = face ? `Take back ${face}` : "Not yet entered";
    });
  }

  #text() {
    return this.#faces.length ? this.#slots.map((slot) => slot.value || "?").join(", ") : "";
  }

  #set(faces) {
    this.#show(faces);
    this.write("have", this.#text());
  }

  formChanged(target) {
    if (!this.#slots.length) return;
    if (target.name === "have" && target.value !== this.#text()) this.#show([]);
    if (target.closest("[data-control=die]")) this.#set([]); // they were the faces of other dice
  }
}

customElements.define("dice-tray", DiceTray);
