// Text and numbers as people write them in a spreadsheet's cells.

export type DecimalMark = "." | ",";

const MISSING = /^(nan|na|n\/a|#n\/a|<na>|null)$/i;

/** Gives one spelling to text that looks the same: accents are composed, and spaces are plain. */
export function tidy(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/[\u200b\u2060\ufeff\u00ad]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .trim();
}

export const isMissing = (text: string): boolean => !text || MISSING.test(text);

/** The number, if the text is one under this decimal mark. Thousands may be set apart. */
export function numberUnder(mark: DecimalMark, text: string): number | undefined {
  const separator = `[${mark === "." ? "," : "."} '’]`;
  const whole = String.raw`[1-9]\d{0,2}(${separator})\d{3}(\2\d{3})*|\d*`;
  const parts = new RegExp(String.raw`^[-+−]?(${whole})(?:[${mark}](\d+))?(e[-+]?\d+)?$`, "i");
  const [, digits, , , fraction, exponent = ""] = parts.exec(text) ?? [];
  if (!digits && !fraction) return undefined;
  const size = Number(`${digits?.replace(/\D/g, "")}.${fraction ?? 0}${exponent}`);
  if (!Number.isFinite(size)) return undefined;
  return /^[-−]/.test(text) ? -size : size;
}

/** The decimal mark of these cells, if some can be read under only one and none under only the other. */
export function decimalMarkOf(cells: string[]): DecimalMark | undefined {
  const needs = (mark: DecimalMark, other: DecimalMark) =>
    cells.some(
      (text) => numberUnder(mark, text) !== undefined && numberUnder(other, text) === undefined,
    );
  const [point, comma] = [needs(".", ","), needs(",", ".")];
  return point === comma ? undefined : point ? "." : ",";
}

/** `mark` settles a number such as `1,500`, which has two readings. */
export function toNumber(text: string, mark: DecimalMark | undefined, place: string): number {
  const [point, comma] = [numberUnder(".", text), numberUnder(",", text)];
  const either = point ?? comma;
  if (either === undefined) throw new Error(`${place}: "${text}" is not a number`);
  if (point === undefined || comma === undefined || point === comma) return either;
  if (mark) return mark === "." ? point : comma;
  throw new Error(`${place}: "${text}" could be thousands or a decimal; write plain digits`);
}
