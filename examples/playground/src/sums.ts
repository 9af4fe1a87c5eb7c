// The thesis's maths game: 310 sums in 29 levels.

import table from "../../data/bank_math.csv";
import { type Bank, readBank } from "./bank";

const OPERATIONS: Record<string, [sign: string, domain: string, (a: number, b: number) => number]> =
  {
    "+": ["+", "adding", (a, b) => a + b],
    "-": ["−", "subtracting", (a, b) => a - b],
    x: ["×", "multiplying", (a, b) => a * b],
    ":": ["÷", "dividing", (a, b) => a / b],
  };

export function sums(): Bank {
  const { items, cards } = readBank(table);
  const seen = new Set<string>();
  const solved = items.map((item, at) => {
    const sum = cards[at]?.question ?? "";
    // Saves hold these ids. A sum that the table has twice is told apart by its row.
    const id = seen.has(sum) ? `${sum} #${at + 2}` : sum;
    seen.add(sum);
    const [left, written = "", right] = sum.split(" ");
    const operation = OPERATIONS[written];
    if (!operation) throw new Error(`${id} is not a sum`);
    const [sign, domain, solve] = operation;
    const answer = `${solve(Number(left), Number(right))}`;
    return {
      item: { ...item, id, domain },
      card: { id, question: `${left} ${sign} ${right}`, answer },
    };
  });
  return { items: solved.map((it) => it.item), cards: solved.map((it) => it.card) };
}
