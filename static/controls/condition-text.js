// Takes a condition apart into what the builder can show, and finds the names on offer.

import { asName, contents, readRow } from "./face-text.js";

const OF_NUMBERS = { total: "total", highest: "highest number", lowest: "lowest number", run: "longest straight" };
const OF_ANY = { alike: "most alike", "sets(2)": "pairs", "sets(3)": "triples" };
const RELATIONS = { "==": "=", "≥": ">=", "≤": "<=", "≠": "!=" };
const RELATION = /(>=|<=|==|!=|[=<>≥≤≠])/;

// Like String.split with a capturing pattern, but only outside brackets.
function splitOutside(text, pattern) {
  let depth = 0;
  const masked = text.replace(/[^]/g, (character) => {
    depth += "({".includes(character) - ")}".includes(character);
    return depth ? "_" : character;
  });
  let end = 0;
  return masked.split(pattern).map((part) => text.slice(end, (end += part.length)).trim());
}

const hasOutside = (text, pattern) => splitOutside(text, pattern).length > 1;

// Null if the text is more than a sum.
function readTerms(text) {
  if (hasOutside(text, /((?:^|\s)(?:not|in|and|or)(?=[\s_])|[=<>≥≤≠!&|])/i)) return null;
  const parts = ["+", ...splitOutside(text, /((?<=[^\s*/×+-]\s*)[+-])/)];
  return parts.flatMap((sign, index) => (index % 2 ? [] : [{ sign, symbol: parts[index + 1] }]));
}

function writeTerms(terms) {
  const chosen = terms.filter(({ symbol }) => symbol);
  return chosen.map(({ sign, symbol }) => `${sign} ${symbol}`).join(" ").replace(/^\+ /, "");
}

export const emptyClause = () => ({ joiner: "and", terms: [{ sign: "+", symbol: "" }], relation: ">=", number: "1" });

function readClause(text) {
  const [left, sign = "!=", right = "0", ...more] = splitOutside(text, RELATION);
  const [terms, others] = [readTerms(left), readTerms(right)];
  if (more.length || !terms || !others || !right) return { typed: text };
  const relation = RELATIONS[sign] ?? sign;
  if (/^-?\d+$/.test(right)) return { terms, relation, number: right };
  const moved = others.map(({ sign, symbol }) => ({ sign: sign === "+" ? "-" : "+", symbol }));
  return { terms: [...terms, ...moved], relation, number: "0" };
}

// A clause that the builder cannot show keeps its text, as `typed`.
export function readTest(text) {
  if (!text.trim()) return [emptyClause()];
  const parts = ["and", ...splitOutside(text, /((?<=\s)(?:and|or)(?=\s))/i)];
  return parts.flatMap((joiner, index) =>
    index % 2 ? [] : [{ ...emptyClause(), ...readClause(parts[index + 1]), joiner: joiner.toLowerCase() }],
  );
}

export function writeTest(clauses) {
  const parts = clauses.flatMap(({ joiner, typed, terms, relation, number }) => {
    const sum = writeTerms(terms);
    return typed || sum ? [joiner, typed || `${sum} ${relation} ${number}`] : [];
  });
  return parts.slice(1).join(" ");
}

export function readValue(text) {
  const inner = text.trim().match(/^max\(0,(.*)\)$/i)?.[1];
  const hasFloor = inner !== undefined && !hasOutside(text, /(\)\s*\S)/) && !hasOutside(inner, /(,)/);
  const sum = (hasFloor ? inner : text).trim();
  return { hasFloor, terms: readTerms(sum) ?? [{ sign: "+", symbol: `(${sum})` }] };
}

export function writeValue({ hasFloor, terms }) {
  const sum = writeTerms(terms);
  return hasFloor && sum ? `max(0, ${sum})` : sum;
}

function namesIn(faces) {
  const { symbols, numbers, hasNumbers } = contents(faces);
  return [
    ...symbols.map((symbol) => [symbol, symbol.replaceAll("_", " ")]),
    ...Object.entries({ ...(hasNumbers ? OF_NUMBERS : {}), ...OF_ANY }),
    ...numbers.sort((a, b) => a - b).map((number) => [`count(${number})`, `number of ${number}s`]),
  ];
}

// Groups of [name, words]: those for all the dice, and then those for each named row.
export function namesOnOffer(texts) {
  if (!texts) return [{ title: "", names: [["total", "total"]] }];
  const rows = texts.map(readRow).filter(({ faces }) => faces);
  const named = rows.length > 1 ? rows.filter(({ name }) => name) : [];
  return [
    { title: "", names: namesIn(rows.map(({ faces }) => faces).join()) },
    ...named.map((row) => ({
      title: `Only ${row.name}`,
      names: namesIn(row.faces).map(([name, words]) => [`${asName(row.name)}.${name}`, `${words} on ${row.name}`]),
    })),
  ];
}
