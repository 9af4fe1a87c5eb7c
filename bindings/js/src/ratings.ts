import { checked, timed, type When } from "./fields.js";
import type * as protocol from "./protocol.js";
import { Saveable } from "./saveable.js";

export type MatchOptions = When & Pick<protocol.Match, "home">;

/** Rates players from their matches, by Elo, Glicko or Glicko-2. Any player may be new. */
export class Ratings extends Saveable {
  static readonly part = "ratings";

  constructor(options: Omit<protocol.AddLadder, "restart"> = {}) {
    super();
    this.service.call("ladder", checked(options));
  }

  /** Starts a player at this rating, unless they have played. */
  enter(player: string, rating: number, deviation?: number): void {
    this.service.call("player", { player, rating, deviation });
  }

  /** The score that `a` can expect against `b`. */
  chance(a: string, b: string, options: MatchOptions = {}): number {
    return this.service.call("chance", timed({ a, b }, options)).p;
  }

  /** Rates a match. The score is that of `a`: 1 for a win, 0.5 for a draw, 0 for a loss. */
  record(a: string, b: string, score: number, options: MatchOptions = {}): protocol.RatedMatch {
    return this.service.call("match", timed({ a, b, score }, options));
  }

  /** Rates a match of teams under Glicko. A lower rank is better, and equal ranks are a tie. */
  recordTeams(teams: string[][], ranks: number[], options: When = {}): protocol.Rating[][] {
    return this.service.call("teams", timed({ teams, ranks }, options)).teams;
  }

  /** Regular players, then provisional ones, then inactive ones, each by cautious rating. */
  leaderboard(options: When = {}): protocol.Standing[] {
    return this.service.call("leaderboard", timed({}, options)).players;
  }
}
