import * as z from "zod/mini";

const KEY = "playfit-playground";

const oneTry = z.object({
  number: z.int(),
  rating: z.number(),
  deviation: z.number(),
  won: z.boolean(),
  target: z.number(),
});
const player = z.object({ coach: z.string(), tries: z.array(oneTry) });
const card = z.object({ id: z.string(), question: z.string(), answer: z.optional(z.string()) });
const progress = z.object({
  format: z.literal(1),
  target: z.number(),
  sums: player,
  bugs: player,
  /** The mean response time in the last round of Bug-Smasher. */
  response: z.nullable(z.number().check(z.nonnegative())),
  own: z.optional(z.object({ name: z.string(), cards: z.array(card), player })),
});

export type Try = z.infer<typeof oneTry>;
export type SavedPlayer = z.infer<typeof player>;
export type Card = z.infer<typeof card>;
export type Progress = z.infer<typeof progress>;

/** The browser's storage. Every function throws if the browser forbids it. */
export const storage = {
  read: (): string | null => localStorage.getItem(KEY),
  write: (saved: Progress): void => localStorage.setItem(KEY, JSON.stringify(saved)),
  clear: (): void => localStorage.removeItem(KEY),
  /** Calls back when another tab writes. */
  watch: (changed: () => void): void =>
    addEventListener("storage", ({ key }) => key === KEY && changed()),
};

export function parseProgress(text: string): Progress {
  const { data, error } = progress.safeParse(JSON.parse(text));
  if (data) return data;
  const path = error.issues[0]?.path.join(".") || "everything";
  throw new Error(path === "format" ? "it is in another format" : `${path} is missing or wrong`);
}
