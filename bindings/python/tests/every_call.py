"""Plays the scenario of `bindings/tests/same_bits.py` by typed calls, and prints the traffic."""

import playfit
from playfit import (
    Arena,
    Candidate,
    Coach,
    Item,
    Knob,
    Match,
    MaxEasing,
    Ratings,
    Setting,
    Study,
    TileGame,
    Waiting,
)

AT, DAY = 1_700_000_000, 86_400


def play_items() -> None:
    ids = [f'№ "{n}"' for n in range(24)]
    items = [Item(id, n // 4, domain="words" if n % 2 else "sums") for n, id in enumerate(ids)]
    coach = Coach(items, seed=7)
    coach.set_target(0.75)
    coach.set_repeats("review")
    coach.configure(take_backs=True, domain_mix={"sums": 1.5, "words": 1})
    zoe = coach.learner("Zoë 🎲", rating=1450.5)
    zoe.begin_sitting(at=AT)
    placing = zoe.next_in_test(50, 10, at=AT)
    assert placing is not None
    zoe.record(placing, True, at=AT)
    for n in range(12):
        zoe.record(zoe.next(at=AT + n), n % 3 > 0, seconds=4.5, at=AT + n)
    zoe.regrade(0.5)
    zoe.take_back()
    for turn in zoe.worksheet(2, at=AT + 20):
        zoe.withdraw(turn.turn_id)
    zoe.report(at=zoe.next_review(placing.item))
    zoe.skill(at=AT + DAY, domain="sums")
    zoe.predict([it.item for it in zoe.due(0.99, at=AT + 9 * DAY)], at=AT + 9 * DAY)
    zoe.chance_of_mastery(at=AT + DAY, level=2)
    coach.retire(ids[:2])
    coach.restore(ids[:1])
    coach.reset(ids[2:3])
    coach.import_learner("twin", coach.export_learner("Zoë 🎲"))
    coach.forget("Zoë 🎲")
    state = coach.unload("twin").state
    visit = coach.visit("twin", state, lambda twin: twin.record(ids[5], True, at=AT + DAY))
    coach.absorb(visit.evidence)
    coach.adopt(coach.calibration())
    log = ["bo"] * 24, ids, [float(n % 3 > 0) for n in range(24)]
    coach.growth_in_columns(*log)
    coach.fit_to_columns(*log)
    coach.replay_columns(*log, at=[AT + n for n in range(24)])
    coach.learners(at=AT + DAY)
    coach.simulate("staircase", learners=2)
    Coach.load(coach.save()).items()


def play_levels() -> None:
    coach = Coach(seed=7)
    coach.set_pacing(targets=[0.8, 0.4])
    kim = coach.learner("kim")
    levels = [Candidate({"gap": n / 4}) for n in range(5)]
    for n in range(10):
        chosen = kim.choose(levels, at=AT + n)
        kim.record(chosen, True, failures=chosen.index // 2, at=AT + n)
    kim.wanted_difficulty(at=AT + 10)
    coach.rate(levels)
    coach.features()
    coach.retries(0.4)


def play_action_games() -> None:
    knob = Knob(1, 50, 4, scale="log", max_easing=MaxEasing(0.5, 0.1))
    knob.record_draw(knob.record(knob.next().value, True, margin=0.5).value)
    runner = Knob(1, 50, 4, seconds_per_setback=30)
    runner.set_seconds_per_setback(20)
    runner.record_time(4.5, 2.5, 1)
    knob.set_frozen(True)
    arena = Arena([Setting("speed", 1, 9), Setting("foes", 1, 12, scale="whole")])
    values = arena.next(["bo", "cy"]).values
    arena.record(["bo", "cy"], values, False)
    arena.choose(["bo"], [values, {"speed": 1.5, "foes": 2}])
    arena.importance()


def play_matches() -> None:
    ratings = Ratings()
    ratings.enter("di", 1600.5)
    matches = [Match("bo", "cy", n % 3 / 2, AT + n * DAY) for n in range(6)]
    for it in matches:
        ratings.record(it.a, it.b, it.score, at=it.at, home=True)
    now = AT + 9 * DAY
    teams = ratings.fair_teams(["bo", "cy", "di", "ed"], 2)
    ratings.forecast_teams(teams, at=now)
    ratings.record_teams(teams, [2, 1], at=now)
    ratings.forecast("bo", "di", at=now)
    ratings.rating(ratings.leaderboard(at=now)[0].player, at=now)
    ratings.learnt()
    ratings.pair([Waiting("bo", now - 600), Waiting("cy", now - 5)], at=now)
    ratings.history(matches)


def play_tiles_and_judge() -> None:
    playfit.tile_entropy(playfit.walk(6, 6, 0.6, 40, seed=7).path, 36)
    game = TileGame(4, 3, seed=7)
    game.press(game.tick(0).lit or 0, 0.5)
    study = Study({"fog": (0, 1)}, seed=7)
    pair = study.next("bo")
    study.record("bo", pair, "a")
    study.record_ranking("cy", [pair.b, {"fog": 0.5}, pair.a])
    study.all_pairs([pair.a, pair.b])
    study.chance(pair.a, pair.b)
    study.best()


class Printing:
    """Stands between the classes and the library."""

    def __init__(self) -> None:
        self.native = playfit._native.Native()

    def call(self, request: bytes) -> bytes:
        reply = self.native.call(request)
        print(request.decode(), reply if isinstance(reply, str) else reply.decode(), sep="\n")
        return reply


playfit._service.Native = Printing
for part in (play_items, play_levels, play_action_games, play_matches, play_tiles_and_judge):
    part()
