// A result leaves out the tables that are out of view. Each leaves an empty card of its old size,
// and is fetched when it comes near.
import { calculator, isAnswered } from "./question.js";

const HEADER = "Tables-Out-Of-View";
const AHEAD = 1.5; // screens, within which scrolling fetches one
const RETRY = 3000; // ms

const cards = () => [...calculator.querySelectorAll("#result > [id^=table-]")];
const unsent = () => cards().filter((card) => card.matches(".unsent"));
const keysOf = (some) => some.map((card) => card.id.replace("table-", "")).join(" ");

let shapes = new Map();
let fetching; // an AbortController
let retry;

function isWithin(card, margin = 0) {
  const { top, bottom } = card.getBoundingClientRect();
  return bottom > -margin && top < innerHeight + margin;
}

function requestFor(wanted) {
  const others = cards().filter((card) => !wanted.includes(card));
  return {
    // The question that is on show, which the form may since have left.
    address: document.getElementById("answer").dataset.address,
    headers: { "HX-Request": "true", "HX-Target": "tables", [HEADER]: keysOf(others) },
  };
}

// A card that a newer result has replaced is no longer in the page, so a late reply changes nothing.
function fill(wanted, html) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const fallback of reply.querySelectorAll("noscript")) fallback.remove();
  for (const card of wanted.filter((each) => each.isConnected)) {
    const table = reply.getElementById(card.id);
    card.replaceWith(...(table ? [table] : []));
    table?.dispatchEvent(new Event("table", { bubbles: true }));
  }
}

async function fetchWithin(margin = 0) {
  const isOnItsWay = !isAnswered() && !calculator.matches(".stale");
  const wanted = unsent().filter((card) => isWithin(card, margin));
  if (fetching || isOnItsWay || !wanted.length) return;
  const { address, headers } = requestFor(wanted);
  const { signal } = (fetching = new AbortController());
  clearTimeout(retry);
  try {
    const reply = await fetch(address, { headers, signal: AbortSignal.any([signal, AbortSignal.timeout(30_000)]) });
    if (reply.status === 422 || reply.status === 404) return giveUp(wanted);
    if (!reply.ok) throw new Error(reply.statusText);
    fill(wanted, await reply.text());
    retry = setTimeout(fetchWithin); // the page may have moved on meanwhile
  } catch {
    if (signal.aborted) return;
    for (const card of wanted) card.textContent = "This table has not arrived. Trying again…";
    retry = setTimeout(fetchWithin, RETRY);
  } finally {
    if (!signal.aborted) fetching = undefined;
  }
}

function giveUp(wanted) {
  for (const card of wanted) {
    card.classList.remove("unsent");
    card.textContent = "This table is no longer to be had. Reload the page.";
  }
}

calculator.addEventListener("htmx:configRequest", ({ detail }) => {
  const away = cards().filter((card) => !isWithin(card));
  // Out of sight of every table, an edit need not bring a new one either. A link may be meant to.
  const seesNone = away.length > 0 && away.length === cards().length && detail.elt.id === "question";
  detail.headers[HEADER] = seesNone ? "*" : keysOf(away);
});

calculator.addEventListener("htmx:beforeSwap", () => {
  const shapeOf = (card) => ({ height: card.getBoundingClientRect().height, isBeside: card.matches(".beside-previous") });
  shapes = new Map(cards().map((card) => [card.id, shapeOf(card)]));
});

// Before the page is next laid out, or it would shrink and lose its place.
calculator.addEventListener("htmx:afterSwap", () => {
  for (const card of unsent()) {
    const shape = shapes.get(card.id);
    if (!shape) continue;
    card.style.height = `${shape.height}px`;
    card.classList.toggle("beside-previous", shape.isBeside);
  }
});

document.addEventListener("result", () => {
  fetching?.abort();
  fetching = undefined;
  fetchWithin();
});
for (const name of ["scroll", "resize", "online"]) addEventListener(name, () => fetchWithin(AHEAD * innerHeight));

// Tab must not skip a table, nor the browser's own search miss one.
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  const isSearch = key === "f" && (ctrlKey || metaKey);
  if (isSearch || (key === "Tab" && target.closest("#result"))) fetchWithin(Infinity);
});

// Printing waits for nothing, so this one request holds the page.
addEventListener("beforeprint", () => {
  const wanted = unsent();
  if (!wanted.length) return;
  const { address, headers } = requestFor(wanted);
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  for (const header of Object.entries(headers)) request.setRequestHeader(...header);
  request.send();
  if (request.status === 200) fill(wanted, request.responseText);
});
