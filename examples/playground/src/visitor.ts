import { Coach } from "playfit/manual";

import { speedItems } from "./bugs";
import { Player } from "./player";
import type { Card, Progress } from "./saves";
import { sums } from "./sums";

/** Everything that survives a reload. */
export interface Visitor {
  target: number;
  sums: Player;
  bugs: Player;
  response: number | null;
  own?: { name: string; cards: Card[]; player: Player };
}

export function newVisitor(): Visitor {
  const player = (items: ConstructorParameters<typeof Coach>[0]) => new Player(new Coach(items));
  return { target: 0.7, sums: player(sums().items), bugs: player(speedItems()), response: null };
}

/** Throws unless every game can go on from this. */
export function loadVisitor({ target, response, own, ...saved }: Progress): Visitor {
  const visitor = {
    target,
    response,
    sums: Player.load(saved.sums),
    bugs: Player.load(saved.bugs),
    own: own && { ...own, player: Player.load(own.player) },
  };
  setTarget(visitor, target);
  for (const player of playersOf(visitor)) {
    if (!player.coach.items().length) throw new Error("a game has no items");
  }
  return visitor;
}

export function saveVisitor({ target, response, sums, bugs, own }: Visitor): Progress {
  const saved = {
    sums: sums.save(),
    bugs: bugs.save(),
    own: own && { ...own, player: own.player.save() },
  };
  return { format: 1, target, response, ...saved };
}

export function setTarget(visitor: Visitor, target: number): void {
  for (const player of playersOf(visitor)) player.setTarget(target);
  visitor.target = target;
}

function playersOf({ sums, bugs, own }: Visitor): Player[] {
  return own ? [sums, bugs, own.player] : [sums, bugs];
}
