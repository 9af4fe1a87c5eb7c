export { Arena, Knob, type KnobOptions, type Setting } from "./action.js";
export { Coach } from "./coach.js";
export type { Answer, Feedback, Item, Learner, Report, Turn } from "./coach.js";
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
  Simulation,
  Standing,
  StudiedSetting,
  TileStatus,
  Verdict,
  Walk,
} from "./protocol.js";
export { Ratings } from "./ratings.js";
export { Service } from "./service.js";
export { Study } from "./study.js";
export { tileEntropy, TileGame, walk } from "./tiles.js";
