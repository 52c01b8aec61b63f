// Draws one of the figures that the server describes, with Plotly, which is fetched on first use.

const FONT_SIZES = [13, 12, 11, 10, 9, 8];
const CHARACTER_WIDTH = 0.62; // of the font size, for digits
const NARROWEST_CELL = 16; // px
const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, doubleClickDelay: 0, showTips: false };
const ROW = encodeURIComponent("\ue000");
const COLUMN = encodeURIComponent("\ue001");

let plotly;

export const nextTask = () => new Promise((resume) => setTimeout(resume));

// A first chart takes twice as long as the next. Tiny ones take that half into short tasks of their own.
async function rehearse() {
  const stage = Object.assign(document.createElement("div"), { style: "position: fixed; top: 0; visibility: hidden" });
  const cell = { type: "heatmap", x: ["a"], z: [[1]], texttemplate: "%{z}", showscale: false };
  document.body.append(stage);
  for (const data of [[], [{ type: "bar", y: [1] }], [cell]]) {
    await nextTask();
    await Plotly.newPlot(stage, data, { width: 200, height: 200, xaxis: { automargin: true, title: { text: "a" } } }, CONFIG);
    Plotly.purge(stage);
  }
  stage.remove();
}

async function fetchAndStart() {
  const src = document.querySelector("meta[name=plotly]").content;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, fetchPriority: "low", onload, onerror }));
  });
  await rehearse();
}

export function loadPlotly() {
  plotly ??= fetchAndStart().catch((error) => {
    plotly = undefined;
    throw error;
  });
  return plotly;
}

function figureOf(box) {
  const figure = JSON.parse(box.dataset.figure);
  figure.layout.width = box.clientWidth;
  return figure;
}

function theme({ layout }) {
  const style = getComputedStyle(document.body);
  const colour = (name) => style.getPropertyValue(name).trim();
  layout.font = { family: style.fontFamily, size: 12, color: colour("--quiet") };
  layout.hoverlabel = { bgcolor: colour("--card"), bordercolor: colour("--edge"), font: { color: colour("--ink") } };
  layout.xaxis.gridcolor = layout.yaxis.gridcolor = colour("--line");
}

const isHeatmap = ({ data }) => data[0].type === "heatmap";
const longest = (texts) => Math.max(...texts.map((text) => text.length));

// The full labels if they fit, else the brief ones, else none: they never overlap.
function cellsOf({ data, layout }) {
  const { l, r, t, b } = layout.margin;
  const width = (layout.width - l - r) / data[0].x.length;
  const height = (layout.height - t - b) / data[0].y.length;
  const fits = (length, size) => length * size * CHARACTER_WIDTH + 2 <= width && size + 3 <= height;
  const sizeFor = (source, sizes) => {
    const length = longest(data.flatMap((layer) => layer[source].flat()));
    return sizes.find((size) => fits(length, size));
  };
  const full = sizeFor("customdata", FONT_SIZES.slice(0, 3));
  return { width, height, isFull: Boolean(full), size: full ?? sizeFor("text", FONT_SIZES) };
}

function fitLabels(figure) {
  const { data, layout } = figure;
  const { width, height, isFull, size } = cellsOf(figure);
  for (const layer of size ? data : []) {
    if (isFull) layer.text = layer.customdata;
    layer.texttemplate = "%{text}";
    layer.textfont.size = size;
  }
  if (size && data[1]) data[1].textfont.color = layout.font.color;
  layout.xaxis.dtick = Math.ceil((longest(data[0].x) * 12 * CHARACTER_WIDTH + 4) / width);
  layout.yaxis.dtick = Math.ceil(15 / height);
}

// A heatmap is not, if its cells are too narrow to tap, or have no room for the fractions asked for.
export function isLegible(box) {
  const figure = figureOf(box);
  if (!isHeatmap(figure)) return true;
  const { width, isFull } = cellsOf(figure);
  return width >= NARROWEST_CELL && (isFull || !figure.needsFullLabels);
}

function askTapped(element, { points: [point] }) {
  const { taps } = JSON.parse(element.parentElement.dataset.figure);
  if (!taps) return;
  const [row, column] = point.pointIndex ?? point.pointNumber;
  const address = () => {
    const newest = document.getElementById(element.id)?.parentElement.dataset.figure;
    const { link } = (newest && JSON.parse(newest).taps) || taps;
    return link
      .replaceAll(ROW, encodeURIComponent(taps.rows[row]))
      .replaceAll(COLUMN, encodeURIComponent(taps.columns[column]));
  };
  document.dispatchEvent(new CustomEvent("ask", { detail: { address, steady: element.id } }));
}

export async function draw(box) {
  const element = box.firstElementChild;
  const figure = figureOf(box);
  theme(figure);
  if (isHeatmap(figure)) fitLabels(figure);
  const isNew = !element.on;
  await Plotly.react(element, figure.data, figure.layout, CONFIG);
  Plotly.Fx.unhover(element); // a finger leaves its label behind
  if (isNew) element.on("plotly_click", (click) => askTapped(element, click));
}

export function erase(element) {
  Plotly.purge(element);
  element.className = "";
}
