// Tables of items, from CSV.

import Papa from "papaparse";

import { hasTwoReadings, markOfAnswers, numbersIn } from "./answers";
import { type DecimalMark, decimalMarkOf, isMissing, tidy, toNumber } from "./cells";
import type { Card, Item } from "./saves";

/** The browser must hold the coach in its storage. */
const MAX_ITEMS = 2000;
const MAX_TITLE_ROWS = 50;
/** Ratings that are all this small were meant as stars or levels. */
const LARGEST_LEVEL = 30;
const TOTAL = /^(grand |sub-? ?)?(totals?|totaal|totale) ?(:|\(.*\))?$/i;
/** In lower case these are more likely words to learn. */
const SUMMARY = /^(Sum|Average|Mean|Summe|Gesamt):?$/;
const NUMBERS = ["level", "rating", "deviation"] as const;
const COLUMNS = ["item", "answer", "domain", ...NUMBERS] as const;
type Column = (typeof COLUMNS)[number];

export interface Bank {
  items: Item[];
  cards: Card[];
  /** The mark by which answers are read, if the table shows one. */
  decimalMark?: DecimalMark;
}

/** A row below the header, with its number as a spreadsheet shows it. */
type Row = Record<Column, string> & { number: number; label: string };

const namesIn = (cells: string[]) => cells.map((cell) => tidy(cell).toLowerCase());
const isBlank = (cells: string[]) => !cells.some(tidy);
const place = (row: Row, column: Column) => `row ${row.number}, column \`${column}\``;

/** How much a row is like the header: by our columns, and then by its other cells. 0 if it lacks `item`. */
function likeness(cells: string[]): number {
  const names = namesIn(cells).filter(Boolean);
  if (!names.includes("item")) return 0;
  return COLUMNS.filter((name) => names.includes(name)).length + (names.length > 1 ? 0.5 : 0);
}

/** The header is the first row that is most like one, under any separator. Titles may precede it. */
function split(csv: string): { lines: string[][]; headerAt: number; delimiter: string } {
  const text = csv.replace(/\r\n?/g, "\n");
  let best = { likeness: 0, delimiter: ",", at: 0 };
  for (const delimiter of [",", ";", "\t"]) {
    const top = Papa.parse<string[]>(text, { delimiter, preview: MAX_TITLE_ROWS + 1 }).data;
    for (const [at, cells] of top.entries()) {
      const found = { likeness: likeness(cells), delimiter, at };
      // A title of "Item" may also stand straight over a header of just `item`.
      const isUnderTitle = found.likeness === 1 && top.slice(best.at + 1, at).every(isBlank);
      const tiesWithTitle = isUnderTitle && best.likeness === 1 && at > best.at;
      if (found.likeness > best.likeness || tiesWithTitle) best = found;
    }
  }
  if (!best.likeness) throw new Error("no row names a column `item`; add a header that does");
  const { data: lines, errors } = Papa.parse<string[]>(text, { delimiter: best.delimiter });
  if (errors[0])
    throw new Error(`row ${(errors[0].row ?? 0) + 1} has a misplaced or unclosed quote`);
  return { lines, headerAt: best.at, delimiter: best.delimiter };
}

function readRows(csv: string): { header: string[]; rows: Row[]; delimiter: string } {
  const { lines, headerAt, delimiter } = split(csv);
  const header = namesIn(lines[headerAt] ?? []);
  const twice = COLUMNS.find((name) => header.indexOf(name) !== header.lastIndexOf(name));
  if (twice) throw new Error(`more than one column is called \`${twice}\``);
  const rows = lines.flatMap((cells, at) => {
    if (at <= headerAt || isBlank(cells)) return [];
    if (!isBlank(cells.slice(header.length))) {
      throw new Error(
        `row ${at + 1} has more cells than the header; quote any that holds a separator, with no space before the quote`,
      );
    }
    const named = COLUMNS.map((name) => [name, tidy(cells[header.indexOf(name)] ?? "")]);
    return { ...Object.fromEntries(named), number: at + 1, label: cells.map(tidy).find(Boolean) };
  });
  return { header, rows, delimiter };
}

/**
 * Rows of totals. "Total" may also be a word to learn, so it counts as an item if it has an answer
 * in words, or if it is amid the other items and lacks nothing that they have.
 */
function totalsIn(rows: Row[]): Row[] {
  const isLabelled = (row: Row) => [TOTAL, SUMMARY].some((it) => it.test(row.item || row.label));
  const lastItem = rows.findLastIndex((row) => !isLabelled(row));
  const hasAnswers = rows.some((row) => row.answer);
  return rows.filter((row, at) => {
    if (!isLabelled(row)) return false;
    if (!row.item || /^sub/i.test(row.item)) return true;
    return row.answer ? at > lastItem && !/\p{L}/u.test(row.answer) : hasAnswers || at > lastItem;
  });
}

const markOfColumns = (rows: Row[]): DecimalMark | undefined =>
  decimalMarkOf(rows.flatMap((row) => NUMBERS.map((column) => row[column])));

/** Spreadsheets separate cells by semicolons where the comma is the decimal mark. */
function markForAnswers(cards: Card[], rows: Row[], delimiter: string): DecimalMark | undefined {
  const hasCommas = numbersIn(cards).some((number) => number.includes(","));
  const bySeparator = delimiter === ";" && hasCommas ? "," : undefined;
  return markOfAnswers(cards) ?? markOfColumns(rows) ?? bySeparator;
}

function readItems(rows: Row[]): Item[] {
  const cellsOf = (column: Column) => rows.map((row) => row[column]);
  const tableMark = markOfColumns(rows);
  const [levels = [], ratings = [], deviations = []] = NUMBERS.map((column) => {
    const mark = decimalMarkOf(cellsOf(column)) ?? tableMark;
    return rows.map((row) =>
      isMissing(row[column]) ? undefined : toNumber(row[column], mark, place(row, column)),
    );
  });
  const given = ratings.filter((rating) => rating !== undefined);
  if (given.length && given.every((rating) => Math.abs(rating) <= LARGEST_LEVEL)) {
    throw new Error(
      "a `rating` is in points, such as 1500; for a rough order, call the column `level`",
    );
  }
  return rows.map((row, at) => {
    const [level, rating] = [levels[at], ratings[at]];
    if (level !== undefined && !Number.isInteger(level)) {
      throw new Error(`${place(row, "level")}: ${level} is not a whole number`);
    }
    return {
      id: `row ${row.number}`,
      ...(rating === undefined ? { level } : { rating }),
      deviation: deviations[at],
      domain: isMissing(row.domain) ? undefined : row.domain.toLowerCase(),
    };
  });
}

/** Also gives sentences that tell the visitor how the table was read. */
export function readBank(csv: string): Bank & { notes: string[] } {
  const { header, rows: all, delimiter } = readRows(csv);
  const totals = new Set(totalsIn(all));
  const rows = all.filter((row) => !totals.has(row));
  if (!rows.length) throw new Error("it has no rows below its header");
  if (rows.length > MAX_ITEMS)
    throw new Error(`it has ${rows.length} items, and this page takes ${MAX_ITEMS}`);

  const hasAnswers = rows.some((row) => row.answer);
  const cards = rows.map((row) => {
    if (!row.item) throw new Error(`${place(row, "item")} is empty`);
    if (hasAnswers && !row.answer)
      throw new Error(`${place(row, "answer")} is empty; fill it in or remove the row`);
    return { id: `row ${row.number}`, question: row.item, answer: row.answer || undefined };
  });
  const items = readItems(rows);
  const decimalMark = markForAnswers(cards, rows, delimiter);

  const used: string[] = COLUMNS.filter((name) => header.includes(name));
  const lists = {
    "Columns used": used,
    "Not used": header.filter((name) => name && !used.includes(name)),
    Domains: [...new Set(items.flatMap((item) => item.domain ?? []))],
    "Decimal mark in answers": numbersIn(cards).some(hasTwoReadings)
      ? [decimalMark === "," ? "comma" : "point"]
      : [],
    "Left out as a total": [...totals].map((row) => `row ${row.number}`),
  };
  const filled = Object.entries(lists).filter(([, list]) => list.length);
  const notes = filled.map(([title, list]) => `${title}: ${listed(list)}.`);
  return { items, cards, decimalMark, notes };
}

function listed(names: string[], most = 8): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}
