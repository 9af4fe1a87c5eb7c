import { Coach, type Feedback } from "playfit/manual";

import type { DecimalMark } from "./cells";
import { LevelPlayer } from "./levels/player";
import { Player } from "./player";
import type { Card, Change, Item, Progress } from "./saves";
import { speedItems } from "./speeds";
import { sums } from "./sums";

/** Everything that survives a reload. It changes only through `apply`. */
export interface Visitor {
  target: number;
  sums: Player;
  bugs: Player;
  levels: LevelPlayer;
  response: number | null;
  own?: { id: string; name: string; cards: Card[]; decimalMark?: DecimalMark; player: Player };
}

export function newVisitor(): Visitor {
  const player = (items: Item[]) => new Player(new Coach(items));
  return {
    target: 0.7,
    sums: player(sums().items),
    bugs: player(speedItems()),
    levels: new LevelPlayer(),
    response: null,
  };
}

/** Throws unless every game can go on from this. */
export function loadVisitor({ target, response, own, ...saved }: Progress): Visitor {
  const visitor = {
    target,
    response,
    sums: Player.load(saved.sums),
    bugs: Player.load(saved.bugs),
    levels: new LevelPlayer(saved.levels),
    own: own && { ...own, player: Player.load(own.player) },
  };
  for (const player of playersOf(visitor)) {
    player.setTarget(target);
    if (player !== visitor.levels && !player.coach.items().length)
      throw new Error("a game has no items");
  }
  return visitor;
}

export function saveVisitor(visitor: Visitor, includes: string[]): Progress {
  const { target, response, sums, bugs, levels, own } = visitor;
  const saved = {
    sums: sums.save(),
    bugs: bugs.save(),
    levels: levels.save(),
    own: own && { ...own, player: own.player.save() },
  };
  return { format: 1, target, response, ...saved, includes };
}

export function freeVisitor(visitor: Visitor): void {
  for (const player of playersOf(visitor)) player.free();
}

/** Undefined for a bank that has been replaced. */
export function playerOf(visitor: Visitor, game: string): Player | undefined {
  if (game === "sums" || game === "bugs") return visitor[game];
  return game === visitor.own?.id ? visitor.own.player : undefined;
}

/** Carries out a change made in this tab or another. An answer gives its feedback. */
export function apply(visitor: Visitor, change: Change): Feedback | undefined {
  switch (change.kind) {
    case "answer":
      return playerOf(visitor, change.game)?.record(change);
    case "level":
      return visitor.levels.recordLevel(change);
    case "simulated":
      visitor.levels.simulate(change.at);
      return;
    case "response":
      visitor.response = change.response;
      return;
    case "target":
      for (const player of playersOf(visitor)) {
        player.setTarget(change.target);
        // This drops the open question, which was chosen for the old target.
        player.learner.beginSitting();
      }
      visitor.target = change.target;
      return;
    case "bank": {
      const { id, name, cards, decimalMark, items } = change;
      const player = new Player(new Coach(items));
      player.setTarget(visitor.target);
      visitor.own?.player.free();
      visitor.own = { id, name, cards, decimalMark, player };
    }
  }
}

function playersOf({ sums, bugs, levels, own }: Visitor): Player[] {
  return own ? [sums, bugs, levels, own.player] : [sums, bugs, levels];
}
