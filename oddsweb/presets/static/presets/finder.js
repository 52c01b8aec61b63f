// The arrow keys move between the search box and its suggestions, and Escape puts them away.
document.addEventListener("keydown", (event) => {
  const box = document.querySelector(".finder input");
  const stops = [box, ...document.querySelectorAll("#suggestions a")];
  const place = stops.indexOf(event.target);
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (place < 0 || stops.length === 1) return;
  if (by) {
    event.preventDefault();
    stops.at((place + by) % stops.length).focus();
  } else if (event.key === "Escape") {
    box.focus();
    document.getElementById("suggestions").replaceChildren();
  }
});
