// Small things that the custom controls share.

export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
export const copyOf = (template) => document.importNode(template.content, true);

export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Calls the action whose selector matches the button that was pressed.
export function onPress(element, actions) {
  element.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    for (const [selector, action] of Object.entries(actions)) {
      if (button?.matches(selector)) action(button);
    }
  });
}

export function labelStepper(stepper, what) {
  const [decrease, input, increase] = stepper.children;
  decrease.ariaLabel = `Decrease ${what}`;
  input.ariaLabel = `Number of ${what}`;
  increase.ariaLabel = `Increase ${what}`;
}

// A count is pasted into a longer text, where anything but digits would take on another meaning.
export function countIn(stepper) {
  const input = stepper.querySelector("input");
  if (/\D/.test(input.value)) input.value = input.value.replace(/\D/g, "");
  return input.value || "0";
}

// Questions about faces make no sense once the faces are gone.
export function clearQuestions(form, source) {
  for (const builder of form.querySelectorAll(`condition-builder[data-names-from="${source}"]`)) {
    builder.clear();
  }
}
