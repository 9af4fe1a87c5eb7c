export { Arena, Knob, type KnobOptions, type Setting } from "./action.js";
export { Coach } from "./coach.js";
export type {
  Answer,
  AnswerOptions,
  Feedback,
  Item,
  Learner,
  Report,
  Turn,
  TurnOptions,
} from "./coach.js";
export type { Time } from "./fields.js";
export type {
  Best,
  Camp,
  Entropy,
  KnobSetting,
  Pair,
  RatedItem,
  RatedMatch,
  Rating,
  Replies,
  Requests,
  Round,
  Selector,
  Shortfall,
  Side,
  Signal,
  Simulation,
  Standing,
  StudiedSetting,
  TileStatus,
  Verdict,
  Walk,
} from "./protocol.js";
export { type MatchOptions, Ratings } from "./ratings.js";
export type { Options } from "./saveable.js";
export { Service } from "./service.js";
export { Study } from "./study.js";
export { tileEntropy, TileGame, walk } from "./tiles.js";
