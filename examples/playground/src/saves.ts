// The shapes of what is stored.

import * as z from "zod/mini";

const oneTry = z.object({
  number: z.int(),
  rating: z.number(),
  deviation: z.number(),
  won: z.boolean(),
  target: z.number(),
});
const player = z.object({ coach: z.string(), tries: z.array(oneTry) });
const levels = z.extend(player, { simulated: z.int() });
const card = z.object({ id: z.string(), question: z.string(), answer: z.optional(z.string()) });
const decimalMark = z.optional(z.enum([".", ","]));
/** The mean response time in the last round of Bug-Smasher. */
const response = z.nullable(z.number().check(z.nonnegative()));
const progress = z.object({
  format: z.literal(1),
  target: z.number(),
  sums: player,
  bugs: player,
  /** Older saves lack this game. */
  levels: z.optional(levels),
  response,
  own: z.optional(
    z.object({
      id: z._default(z.string(), "own"),
      name: z.string(),
      cards: z.array(card),
      decimalMark,
      player,
    }),
  ),
  /** The ids of the journal's changes that this includes. */
  includes: z._default(z.array(z.string()), []),
});

const item = z.object({
  id: z.string(),
  level: z.optional(z.number()),
  rating: z.optional(z.number()),
  deviation: z.optional(z.number()),
  domain: z.optional(z.string()),
});
const answered = z.object({
  kind: z.literal("answer"),
  /** `"sums"`, `"bugs"`, or the id of the visitor's own bank. */
  game: z.string(),
  item: z.string(),
  answer: z.union([z.boolean(), z.literal("skipped")]),
  seconds: z.optional(z.number()),
  at: z.number(),
});
const newBank = z.object({
  kind: z.literal("bank"),
  id: z.string(),
  name: z.string(),
  items: z.array(item),
  cards: z.array(card),
  decimalMark,
});
const level = z.object({ tiles: z.int(), side: z.int(), seconds: z.number(), lucky: z.int() });
const playedLevel = z.object({ kind: z.literal("level"), level, won: z.boolean(), at: z.number() });
const change = z.discriminatedUnion("kind", [
  answered,
  newBank,
  playedLevel,
  /** One simulated player plays generated levels. */
  z.object({ kind: z.literal("simulated"), at: z.number() }),
  z.object({ kind: z.literal("target"), target: z.number() }),
  z.object({ kind: z.literal("response"), response }),
]);

export type Try = z.infer<typeof oneTry>;
export type SavedPlayer = z.infer<typeof player>;
export type SavedLevels = z.infer<typeof levels>;
export type Level = z.infer<typeof level>;
export type PlayedLevel = z.infer<typeof playedLevel>;
export type Card = z.infer<typeof card>;
export type Item = z.infer<typeof item>;
export type Progress = z.infer<typeof progress>;
export type Answered = z.infer<typeof answered>;
export type NewBank = z.infer<typeof newBank>;
export type Change = z.infer<typeof change>;

function parse<T>(shape: z.ZodMiniType<T>, text: string): T {
  const { data, error } = shape.safeParse(JSON.parse(text));
  if (data) return data;
  const path = error?.issues[0]?.path.join(".") || "everything";
  throw new Error(path === "format" ? "it is in another format" : `${path} is missing or wrong`);
}

export const parseProgress = (text: string): Progress => parse(progress, text);
export const parseChange = (text: string): Change => parse(change, text);
