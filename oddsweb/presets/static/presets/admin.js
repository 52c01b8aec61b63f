// Naming a control, an answer or a table puts it in view.
document.addEventListener("input", ({ target }) => {
  const shown = target.closest(".wording-row")?.querySelector("[type=checkbox]");
  if (shown && shown !== target && target.value) shown.checked = true;
});
