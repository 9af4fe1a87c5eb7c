// Whether a typed answer is the one on the card.

import { type DecimalMark, decimalMarkOf, numberUnder, tidy } from "./cells";
import type { Card } from "./saves";

/** Digits with their separators. A space sets thousands apart, unless a fraction follows it. */
const NUMBER = /(?:[1-9]\d{0,2}(?:[ ']\d{3})+(?![\d/])|\d+)(?:[.,]\d+)*|(?<![\p{L}\d])\.\d+/u;
/** A run of digits, a word, or one other sign. So a space counts only between digits or letters. */
const PIECE = /\d+|[\p{L}\p{M}]+|\S/gu;
const NUMBER_OR_PIECE = new RegExp(`${NUMBER.source}|${PIECE.source}`, "gu");
/** Two numbers with more digits than this may differ and still round to one float. */
const EXACT_DIGITS = 15;

/** Gives one spelling to text that differs in case, or in the shapes of its signs. */
function plain(text: string): string {
  // Left to NFKC, 2³ would become 23, and 1½ would become 11/2.
  return tidy(text)
    .replace(/(?<=\d)[⁰¹²³⁴-⁹⁻]/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/(?<=\p{L})\^(?=\d)/gu, "")
    .replace(/[‘’“”"]/g, "'")
    .replace(/[−–—]/g, "-")
    .replaceAll("⁄", "/")
    .toLowerCase();
}

/** The values that a piece may have: none for a word, and two for a number such as `1,500`. */
function readings(piece: string): number[] {
  const values = [numberUnder(".", piece), numberUnder(",", piece)];
  return [...new Set(values.filter((value) => value !== undefined))];
}

export const hasTwoReadings = (number: string): boolean => readings(number).length > 1;

function isSameNumber(typed: string, answer: string, mark: DecimalMark | undefined): boolean {
  if ([typed, answer].some((it) => it.replace(/\D/g, "").length > EXACT_DIGITS)) return false;
  const wanted = numberUnder(mark ?? ".", answer) ?? readings(answer)[0];
  if (wanted === undefined) return false;
  const values = readings(typed);
  // Whoever types 3.142 for 3,142 means the same fraction, whichever mark the file has.
  if (values.length < 2 || !Number.isInteger(wanted)) return values.includes(wanted);
  // Where nothing shows a mark, both 1,000 and 1.000 are a thousand.
  if (!mark && !hasTwoReadings(answer)) return wanted === Math.max(...values);
  return wanted === numberUnder(mark ?? ".", typed);
}

/** `mark` is the bank's decimal mark, if it has one. */
export function isRight(typed: string, answer: string, mark: DecimalMark | undefined): boolean {
  const cut = (text: string, pattern: RegExp): string[] => plain(text).match(pattern) ?? [];
  // This accepts a list such as `1,2` for `1, 2`, which would next be taken for one number.
  if (cut(typed, PIECE).join(" ") === cut(answer, PIECE).join(" ")) return true;
  const [given, wanted] = [cut(typed, NUMBER_OR_PIECE), cut(answer, NUMBER_OR_PIECE)];
  return (
    given.length === wanted.length &&
    given.every((piece, at) => piece === wanted[at] || isSameNumber(piece, wanted[at] ?? "", mark))
  );
}

export function isWholeNumber(typed: string): boolean {
  return readings(plain(typed)).some(Number.isInteger);
}

/** The numbers in those answers that have just one, such as `2,5 cm`. In brackets it may be a pair. */
export function numbersIn(cards: Card[]): string[] {
  return cards.flatMap(({ answer = "" }) => {
    const numbers = plain(answer).match(new RegExp(NUMBER, "gu")) ?? [];
    return numbers.length === 1 && !/[([{]/.test(answer) ? numbers : [];
  });
}

/** The decimal mark that the answers themselves show, if they do. */
export const markOfAnswers = (cards: Card[]): DecimalMark | undefined =>
  decimalMarkOf(numbersIn(cards));
