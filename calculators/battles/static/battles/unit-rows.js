// Each row's steppers and fields write its one named input, such as "3 infantry: 1/6, 2 lives".

const part = (row, name) => row.querySelector(`[data-part=${name}]`);

function write(row) {
  const typed = (name) => part(row, name).value.trim();
  // Anything but digits here would be read as the start of the name.
  if (/\D/.test(part(row, "count").value)) part(row, "count").value = typed("count").replace(/\D/g, "");
  const name = typed("name") || "unit";
  const extras = ["dice", "lives"].filter((each) => !["", "1"].includes(typed(each)));
  const traits = [typed("chance"), ...extras.map((each) => `${typed(each)} ${each}`)].join(", ");
  row.querySelector("[name]").value = `${typed("count") || 0} ${name}: ${traits}`;
  row.querySelector(".unit-name b").textContent = name;
  row.querySelector(".unit-name small").textContent = traits;
  for (const each of row.querySelectorAll("[data-label]")) {
    each.ariaLabel = each.dataset.label.replace("{}", () => name);
  }
}

function toggleEditor(row) {
  const editor = row.querySelector(".unit-editor");
  const button = row.querySelector(".unit-name");
  editor.hidden = !editor.hidden;
  button.ariaExpanded = String(!editor.hidden);
  if (editor.hidden) button.focus();
}

class UnitRows extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", ({ target }) => {
      if (target.dataset.part) write(target.closest(".unit"));
    });
    this.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-do]")?.dataset.do;
      if (action) this.#actions[action](target.closest(".unit"));
    });
  }

  // To reorder, it is the neighbour that moves, so that the pressed button keeps the focus.
  #actions = {
    add: () => this.#add(),
    edit: toggleEditor,
    earlier: (row) => this.#move(row.previousElementSibling, (other) => row.after(other)),
    later: (row) => this.#move(row.nextElementSibling, (other) => row.before(other)),
    remove: (row) => {
      row.remove();
      this.querySelector("[data-do=add]").focus();
      this.#changed();
    },
  };

  #move(neighbour, place) {
    if (!neighbour) return;
    place(neighbour);
    this.#changed();
  }

  #add() {
    const list = this.querySelector("ol");
    if (list.children.length >= this.dataset.most) {
      const detail = `There is room for ${this.dataset.most} at most.`;
      document.dispatchEvent(new CustomEvent("announce", { detail }));
      return;
    }
    list.append(this.querySelector("template").content.cloneNode(true));
    const row = list.lastElementChild;
    toggleEditor(row);
    part(row, "name").focus();
    part(row, "name").select();
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

customElements.define("unit-rows", UnitRows);
