import { only, timed, type When } from "./fields.js";
import type * as protocol from "./protocol.js";
import { Saveable } from "./saveable.js";

export type MatchOptions = When & Pick<protocol.Match, "home">;

/** Rates players from their matches, by default with a ladder that fits itself. Any player may be new. */
export class Ratings extends Saveable {
  static readonly part = "ratings";

  constructor(options: Omit<protocol.AddLadder, "restart"> = {}) {
    super();
    this.declare(options);
  }

  /**
   * Sets these again, as after `load`. The ratings stay, and so does whatever is left out. Only `restart` discards
   * them, and another system needs it.
   */
  declare(options: protocol.AddLadder = {}): void {
    this.service.call("ladder", options);
  }

  /** Starts a player at this rating. Once they have played, that needs `replace`. */
  enter(
    player: string,
    rating: number,
    deviation?: number,
    options: Pick<protocol.Entrant, "replace"> = {},
  ): void {
    this.service.call("player", { player, rating, deviation, ...only(options, "replace") });
  }

  /** The score that `a` can expect against `b`. */
  chance(a: string, b: string, options: MatchOptions = {}): number {
    return this.service.call("chance", timed({ a, b }, options)).p;
  }

  /** Rates a match. The score is that of `a`: 1 for a win, 0.5 for a draw, 0 for a loss. */
  record(a: string, b: string, score: number, options: MatchOptions = {}): protocol.RatedMatch {
    return this.service.call("match", timed({ a, b, score }, options));
  }

  /** Rates a match of teams. A lower rank is better, and equal ranks are a tie. */
  recordTeams(teams: string[][], ranks: number[], options: When = {}): protocol.Rating[][] {
    return this.service.call("teams", timed({ teams, ranks }, options)).teams;
  }

  /** Regular players, then provisional ones, then inactive ones, each by cautious rating. */
  leaderboard(options: When = {}): protocol.Standing[] {
    return this.service.call("leaderboard", timed({}, options)).players;
  }
}
