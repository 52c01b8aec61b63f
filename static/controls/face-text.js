// Takes face lists and dice rows apart, just far enough to edit them. The server is the judge of
// what they mean, so whatever is not recognised here passes through as it was typed.

const LONGEST_RANGE_IN_CHIPS = 8;
const RANGE = /^([+-]?\d+)\.\.([+-]?\d+)$/;
const CARD_SYMBOLS = ["hearts", "spades", "diamonds", "clubs", "jack", "queen", "king", "ace"];
const WEIGHT = /^[\d./]+\s*(%|x\s)?\s*(?=[^\d\s.+*])|^[\d./]+\s*%\s*|\s+x\s*[\d./]+%?$|\s+[\d./]+%$/gi;

const isDeck = (label) => label.toLowerCase() === "cards";
const pieces = (text) => text.split(/[,;\n]/).map((piece) => piece.trim()).filter(Boolean);
export const asName = (text) => text.trim().toLowerCase().replace(/[\s_-]+/g, "_");

// The count is null where the weight is not a whole one, and then stays in the label.
function readEntry(text) {
  const after = text.match(/^(.+?)\s+x\s*(\d+)$/i);
  if (after) return { label: after[1], count: after[2] };
  if (/%|\sx\s*[\d./]+$|^\d*[./]\d/i.test(text)) return { label: text, count: null };
  const before = text.match(/^(\d+)(?:x\s+|\s+x\s+|\s+(?=[+-]\d)|\s*(?=[^\d\s.+*×-]))(.+)$/i);
  return before ? { label: before[2], count: before[1] } : { label: text, count: "1" };
}

function writeEntry({ label: typed, count }) {
  // Beside a count of its own, "2 swords" may be one double face. With ×, the server asks which.
  const several = count !== null && typed.match(/^(\d+)\s+(\p{L}[^+]*)$/u);
  const label = !several ? typed : count === "1" ? `${several[1]}×${several[2]}` : `${several[2]}*${several[1]}`;
  if (count === null || count === "1") return label;
  return /^([+-]|x?\d)/i.test(label) || isDeck(label) ? `${label} x${count}` : `${count} ${label}`;
}

export const readFaces = (text) => pieces(text).map(readEntry);
export const writeFaces = (entries) => entries.filter(({ label }) => label).map(writeEntry).join(", ");

function numbersIn(text, most) {
  const [, first, last = first] = text.match(RANGE) ?? text.match(/^([+-]?\d+)(?=\s*\+|$)/) ?? [];
  const length = last - first + 1;
  return length <= most ? Array.from({ length }, (_, index) => Number(first) + index) : [];
}

export function chips(faces) {
  return pieces(faces).flatMap((piece) => {
    const numbers = RANGE.test(piece) ? numbersIn(piece, LONGEST_RANGE_IN_CHIPS) : [];
    return numbers.length ? numbers.map(String) : [piece];
  });
}

export function readRow(text) {
  const [, head = "", body] = text.trim().match(/^(?:([^:]*):)?\s*(.*)$/s);
  const [, count, name] = head.trim().match(/^(\d*)\s*(?:x\s)?(.*)$/s);
  const short = body.match(/^(\d*)\s*d(?:(\d+|%|f)|\{(.*)\})$/is);
  if (!short) return { count: count || "1", name, faces: body };
  const sides = short[2]?.toLowerCase().replace("%", "100");
  const faces = short[3] ?? (sides === "f" ? "-1..1" : `1..${sides}`);
  return { count: count || short[1] || "1", name, faces };
}

export const writeRow = ({ count, name, faces }) => faces && `${`${count} ${name}`.trim()}: ${faces}`;

export function rowTitle({ name, faces }) {
  const sides = faces === "-1..1" ? "F" : faces.match(/^1\.\.(\d+)$/)?.[1];
  return name || (sides ? `d${sides}` : "Dice");
}

// The symbols in a face list, as a condition spells them, and the numbers that are few enough to list.
export function contents(faces) {
  const symbols = new Set();
  const numbers = new Set();
  let hasNumbers = false;
  for (const entry of readFaces(faces)) {
    const label = entry.count === null ? entry.label.replace(WEIGHT, "") : entry.label;
    const parts = isDeck(label) ? ["2..14", ...CARD_SYMBOLS] : label.split("+");
    for (const part of parts.map((each) => each.replace(/\s*\*\s*\d+|\d+\s*\*/, "").trim())) {
      if (/^-?\d/.test(part)) {
        hasNumbers = true;
        numbersIn(part, 20).forEach((number) => numbers.add(number));
      } else if (part) symbols.add(part === "-" ? "blank" : asName(part));
    }
  }
  return { symbols: [...symbols], numbers: [...numbers], hasNumbers };
}
