// Keeps the form, the result and the address bar in agreement.
//
// Typing swaps #result. A link marked data-ask, or an "ask" event, swaps the form too. History is
// kept here and not by htmx, so that a repeated question adds no entry and Back needs no reload.

const calculator = document.getElementById("calculator");
const announcer = document.getElementById("announcer");
const byId = (id) => document.getElementById(id);
const here = () => location.pathname + location.search;

const MOST_RETRIES = 8;

let pending = {}; // how to treat the reply that is awaited
let retry;
let retries = 0;
let quiet;

// Drops the request in flight. htmx would log that as an error, though it is routine here.
function abandon() {
  const { error } = console;
  console.error = () => {};
  htmx.trigger(calculator, "htmx:abort");
  console.error = error;
  clearTimeout(retry);
}

function ask(address, options = {}) {
  abandon();
  pending = options;
  // A failure also arrives as an event, and is handled there.
  htmx.ajax("GET", address, { source: calculator, target: calculator }).catch(() => {});
}

function announce(text, { visibly = false, lasting = false } = {}) {
  clearTimeout(quiet);
  announcer.textContent = text;
  announcer.classList.toggle("visible", visibly);
  if (!lasting) quiet = setTimeout(() => announcer.classList.remove("visible"), 3000);
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

function markProblems() {
  for (const control of calculator.querySelectorAll("[data-control]")) {
    const problem = control.querySelector(".problem");
    control.querySelectorAll("[name]").forEach((input, index) => {
      const isAtFault = problem && Number(problem.dataset.index ?? index) === index;
      input.ariaInvalid = isAtFault ? "true" : null;
    });
    for (let fold = problem; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  }
}

function centreCurrentRows(within) {
  for (const box of within.querySelectorAll(".rows")) {
    const cell = box.querySelector("td.current") ?? box.querySelector("[aria-current] th");
    if (!cell) continue;
    box.scrollTop = cell.offsetTop - box.clientHeight / 2;
    if (!cell.matches("td")) continue;
    // To the edge of a column, since half a number reads as another number.
    const [name, ...cells] = cell.parentElement.cells;
    const first = cells.find((each) => cell.offsetLeft - each.offsetLeft < box.clientWidth / 2);
    box.scrollLeft = first.offsetLeft - name.offsetWidth;
  }
}

// What a swap would otherwise lose: the folds that were opened or closed by hand.
const toggled = new Map();
calculator.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold?.id && !fold.matches(".menu")) toggled.set(fold.id, !fold.open);
});
calculator.addEventListener("toggle", ({ target }) => centreCurrentRows(target), true);

function restoreFolds() {
  for (const [id, isOpen] of toggled) {
    const fold = byId(id);
    // A link that sets a folded option may always unfold it.
    if (fold && (isOpen || !fold.closest("form"))) fold.open = isOpen;
  }
}

function showAnswer() {
  const { address, title } = byId("answer").dataset;
  if (address !== here()) history[pending.isReturn ? "replaceState" : "pushState"](null, "", address);
  document.title = title;
  if (pending.reveal) byId(pending.reveal)?.scrollIntoView({ block: "nearest" });
  // A tapped chart stays under the finger, however much the answer above it grows.
  if (byId(pending.steady)) scrollBy(0, byId(pending.steady).getBoundingClientRect().top - pending.top);
  const headline = byId("headline");
  announce(headline.textContent, { visibly: !isInView(headline) });
}

calculator.addEventListener("htmx:afterRequest", () => calculator.removeAttribute("aria-busy"));
calculator.addEventListener("htmx:beforeRequest", ({ detail }) => {
  calculator.ariaBusy = "true";
  if (detail.elt !== calculator) pending = {};
});

// This event comes from #calculator itself, since the element that asked may be gone by then.
calculator.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status !== 200 && xhr.status !== 422) return;
  retries = 0;
  calculator.classList.toggle("stale", xhr.status === 422 && Boolean(byId("answer")));
  // htmx parses without scripting, which brings what is inside these to life.
  for (const fallback of calculator.querySelectorAll("noscript")) fallback.remove();
  restoreFolds();
  markProblems();
  centreCurrentRows(calculator);
  if (xhr.status === 200) showAnswer();
  else announce("");
  if (pending.focus && document.activeElement === document.body) {
    (byId(pending.focus) ?? byId("answer"))?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("result"));
});

function fail({ detail: { xhr, elt, pathInfo } }) {
  const isBusy = xhr.status === 503;
  const isFault = (xhr.status > 0 && xhr.status < 502) || ++retries > MOST_RETRIES;
  calculator.classList.add("stale");
  const cause = isBusy ? "The server is busy with other large questions." : "The server cannot be reached.";
  const message = isFault ? "There was no answer. Reload the page to try again." : `${cause} Trying again…`;
  announce(message, { visibly: true, lasting: true });
  if (isFault) return;
  const again = () =>
    elt === calculator ? ask(pathInfo.requestPath, pending) : byId("question").requestSubmit();
  retry = setTimeout(again, 1000 * (Number(xhr.getResponseHeader("Retry-After")) || 3));
}
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  calculator.addEventListener(name, fail);
}

// Whatever is on its way answers an older question.
calculator.addEventListener("input", () => {
  retries = 0;
  abandon();
});
calculator.addEventListener("submit", abandon, true);
addEventListener("online", () => calculator.matches(".stale") && byId("question").requestSubmit());

calculator.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-ask]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const reveal = link.dataset.ask === "reveal" && link.closest("section").id;
  ask(link.getAttribute("href"), { reveal, focus: link.id || "answer" });
});
document.addEventListener("ask", ({ detail: { address, steady } }) => {
  ask(address, { steady, top: byId(steady).getBoundingClientRect().top });
});
document.addEventListener("announce", ({ detail }) => announce(detail, { visibly: true }));

addEventListener("popstate", () => {
  const isCurrent = here() === byId("answer")?.dataset.address && !calculator.matches(".stale, [aria-busy]");
  if (!isCurrent) ask(here(), { isReturn: true });
});

if (byId("answer")) history.replaceState(null, "", byId("answer").dataset.address + location.hash);
markProblems();
centreCurrentRows(calculator);
if (byId("postponed")) retry = setTimeout(() => ask(here(), { isReturn: true }), 2000);
