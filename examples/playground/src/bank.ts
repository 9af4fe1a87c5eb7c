// Tables of items, from CSV.

import Papa from "papaparse";
import type { Item } from "playfit/manual";

import type { Card } from "./saves";

/** The browser must hold the coach in its storage. */
const MAX_ITEMS = 2000;
/** Ratings that are all this small were meant as stars or levels. */
const LARGEST_LEVEL = 30;
const COLUMNS = ["item", "answer", "domain", "level", "rating", "deviation"] as const;
type Column = (typeof COLUMNS)[number];

export interface Bank {
  items: Item[];
  cards: Card[];
}

interface Table extends Bank {
  /** The columns that were read, and the others. */
  used: string[];
  unused: string[];
}

export function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text; save it as "CSV UTF-8"');
  }
}

const nameOf = (cell: string) => cell.trim().toLowerCase();
const isBlank = (row: string[]) => row.every((cell) => !cell.trim());

/** The header is the first row that names `item`, under whichever separator gives one. */
function split(csv: string): { rows: string[][]; headerAt: number } {
  for (const delimiter of [",", ";", "\t"]) {
    const { data: rows, errors } = Papa.parse<string[]>(csv.replace(/\r\n?/g, "\n"), { delimiter });
    const headerAt = rows.findIndex((row) => row.map(nameOf).includes("item"));
    if (headerAt < 0) continue;
    if (errors[0])
      throw new Error(`row ${(errors[0].row ?? 0) + 1} has a misplaced or unclosed quote`);
    return { rows, headerAt };
  }
  throw new Error("no row names a column `item`; add a header that does");
}

function toNumber(text: string, place: string): number | undefined {
  if (!text) return undefined;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    throw new Error(`${place}: "${text}" could be thousands or a decimal; write plain digits`);
  }
  if (!/^[-+]?\d+([.,]\d+)?(e[-+]?\d+)?$/i.test(text))
    throw new Error(`${place}: "${text}" is not a number`);
  return Number(text.replace(",", "."));
}

export function readBank(csv: string): Table {
  const { rows, headerAt } = split(csv);
  const header = (rows[headerAt] ?? []).map(nameOf);
  const twice = COLUMNS.find((name) => header.indexOf(name) !== header.lastIndexOf(name));
  if (twice) throw new Error(`more than one column is called \`${twice}\``);

  const used: string[] = COLUMNS.filter((name) => header.includes(name));
  const unused = header.filter((name) => name && !used.includes(name));
  const bank: Table = { items: [], cards: [], used, unused };
  const ids = new Set<string>();
  const hasAnswers = rows.slice(headerAt + 1).some((row) => row[header.indexOf("answer")]?.trim());
  for (const [at, row] of rows.entries()) {
    if (at <= headerAt || isBlank(row)) continue;
    const place = (column: Column) => `row ${at + 1}, column \`${column}\``;
    const text = (column: Column) => row[header.indexOf(column)]?.trim() ?? "";
    const number = (column: Column) => toNumber(text(column), place(column));
    if (!isBlank(row.slice(header.length))) {
      throw new Error(
        `row ${at + 1} has more cells than the header; quote any that holds a separator, with no space before the quote`,
      );
    }
    const [question, level, rating] = [text("item"), number("level"), number("rating")];
    if (!question) throw new Error(`${place("item")} is empty`);
    if (hasAnswers && !text("answer")) {
      throw new Error(`${place("answer")} is empty; fill it in or remove the row`);
    }
    if (/^(grand )?totals?:?$/i.test(question) && rows.slice(at + 1).every(isBlank)) {
      throw new Error(
        `row ${at + 1} looks like a total; remove it, or move it up if it is an item`,
      );
    }
    if (level !== undefined && !Number.isInteger(level)) {
      throw new Error(`${place("level")}: ${level} is not a whole number`);
    }
    // A question may stand twice, but an id may not.
    const id = ids.has(question) ? `${question} #${at + 1}` : question;
    const difficulty = rating === undefined ? { level } : { rating };
    ids.add(id);
    bank.items.push({
      id,
      ...difficulty,
      deviation: number("deviation"),
      domain: text("domain") || null,
    });
    bank.cards.push({ id, question, answer: text("answer") || undefined });
  }
  if (!ids.size) throw new Error("it has no rows below its header");
  if (ids.size > MAX_ITEMS)
    throw new Error(`it has ${ids.size} items, and this page takes ${MAX_ITEMS}`);
  const ratings = bank.items.flatMap(({ rating }) => rating ?? []);
  if (ratings.length && ratings.every((rating) => Math.abs(rating) <= LARGEST_LEVEL)) {
    throw new Error(
      "a `rating` is in points, such as 1500; for a rough order, call the column `level`",
    );
  }
  return bank;
}
