// Each chart's box opens with its table. Plotly takes over once the box is in view,
// unless the table reads better or was chosen.
import { draw, erase, isLegible, loadPlotly, nextTask } from "./plotting.js";
import { settleRows } from "./rows.js";

const MARGIN = 100; // px beyond the screen

const chosen = new Map(); // by a chart's id: "chart" or "table"
const drawn = new Map(); // by Plotly's element: the box that it was last drawn for
let isDrawing = false;
let pause = 1000; // ms, before Plotly is fetched again

const boxes = () => [...document.querySelectorAll(".chart")];
const isCurrent = (box) => drawn.get(box.firstElementChild) === box;

function isWanted(box) {
  const { top, bottom } = box.getBoundingClientRect();
  return box.parentElement.dataset.view === "chart" && bottom > -MARGIN && top < innerHeight + MARGIN;
}

function setView(box) {
  const picture = box.parentElement;
  const choice = chosen.get(box.firstElementChild.id);
  const isTableBetter = "tableFirst" in picture.dataset || !isLegible(box);
  picture.dataset.view = choice ?? (isTableBetter ? "table" : "chart");
  picture.classList.toggle("chosen", Boolean(choice));
  for (const button of picture.nextElementSibling.querySelectorAll("button")) {
    button.ariaPressed = button.value === picture.dataset.view;
  }
}

// One step to a task, so that a tap never waits for more than one of them.
async function drawWanted() {
  const next = () => boxes().find((box) => !isCurrent(box) && isWanted(box));
  if (isDrawing || document.readyState !== "complete" || !next()) return;
  isDrawing = true;
  try {
    await loadPlotly();
  } catch {
    isDrawing = false;
    return void setTimeout(drawWanted, (pause *= 2));
  }
  try {
    for (let box; await nextTask(), (box = next()); ) {
      drawn.set(box.firstElementChild, box);
      await draw(box);
    }
  } finally {
    isDrawing = false;
  }
}

// A chart that is about to be redrawn stays until then. No other may show an earlier answer.
function refresh() {
  boxes().forEach(setView);
  for (const element of drawn.keys()) {
    if (element.isConnected && (isCurrent(element.parentElement) || isWanted(element.parentElement))) continue;
    erase(element);
    drawn.delete(element);
  }
  drawWanted();
}

function redraw() {
  for (const element of drawn.keys()) drawn.set(element, undefined);
  refresh();
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".views > button")) return;
  const section = target.closest("section");
  chosen.set(section.querySelector(".chart > div").id, target.value);
  refresh();
  settleRows(section);
});

let pageWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth === pageWidth) return drawWanted();
  pageWidth = innerWidth;
  redraw();
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
for (const name of ["result", "table"]) document.addEventListener(name, refresh);
for (const name of ["load", "scroll", "online"]) addEventListener(name, drawWanted);
refresh();
