import type { Knob, Ratings } from "./calls.js";

export type * from "./calls.js";
export { Arena, Knob, Ratings } from "./calls.js";
export type { Answer, AnswerOptions, CoachOptions, Learner, TurnOptions, Visit } from "./coach.js";
export { Coach } from "./coach.js";
export type { Time } from "./fields.js";
export type { Replies, Requests } from "./protocol.js";
export type { Options } from "./saveable.js";
export { Service } from "./service.js";
export { Study } from "./study.js";
export { tileEntropy, TileGame, walk } from "./tiles.js";

export type KnobOptions = ConstructorParameters<typeof Knob>[0];
export type MatchOptions = NonNullable<Parameters<Ratings["chance"]>[2]>;
