// Links marked data-copy put something on the clipboard. Without this script they simply open.

const announce = (detail) => document.dispatchEvent(new CustomEvent("announce", { detail }));

// The clipboard is closed to pages on plain HTTP, such as a laptop serving the table.
function copyByHand(text) {
  const dialog = document.getElementById("copy-by-hand");
  const box = dialog.querySelector("textarea");
  box.value = text;
  dialog.showModal();
  box.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) dialog.close();
  return isCopied;
}

async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByHand(text)) return;
  }
  announce(`${what} copied.`);
}

const actions = {
  link: (link) => copy(link.href, "Link"),
};

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-copy]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[link.dataset.copy](link);
});
