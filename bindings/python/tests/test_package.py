"""Runs against the installed package.

$SCENARIO is the output of playfit-service's example `scenario`.
"""

import asyncio
import json
import os
import pickle
import re
from collections.abc import Callable
from datetime import UTC, datetime
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import playfit
import pytest
from playfit import Arena, Coach, Item, Knob, Ratings, Service, Setting, Study, TileGame

LINES = [json.loads(line) for line in Path(os.environ["SCENARIO"]).read_bytes().splitlines()]
SCENARIO = list(zip(LINES[::2], LINES[1::2], strict=True))


def steps(op: str) -> list[tuple[Any, Any]]:
    return [(request, reply) for request, reply in SCENARIO if request["op"] == op]


def test_the_scenario_gives_the_same_bits_as_in_rust() -> None:
    service = Service()
    for request, reply in SCENARIO:
        assert service.call(request["op"], **request) == reply
    assert len(SCENARIO) > 300


def test_a_coach_gives_the_same_bits_and_opens_a_save_from_rust() -> None:
    coach = Coach([Item(**item) for item in steps("items")[0][0]["items"]], seed=7, target=0.75)
    learner = coach.learner("Zoë 🎲")
    for request, reply in [step for step in steps("answer") if "item" in step[0]]:
        at = datetime.fromtimestamp(request["at"], UTC)
        turn = learner.next(at=at)
        feedback = learner.record(turn, request["correct"], seconds=request["seconds"], at=at)
        assert (turn.item, feedback.rating) == (request["item"], reply["rating"])
    save, (request, reply) = steps("save")[0][1]["state"], SCENARIO[-1]
    loaded = pickle.loads(pickle.dumps(Coach.load(save)))
    assert loaded.save() == save
    assert loaded.learner("Zoë 🎲").next(at=request["at"]).p == reply["p"]


def test_a_knob_and_an_arena_give_the_same_bits() -> None:
    knob = Knob(1, 50, 4, scale="log", target=0.75)
    for request, reply in [step for step in steps("played") if "correct" in step[0]]:
        assert vars(knob.record(knob.next().value, np.bool_(request["correct"]))) == reply
    arena = Arena([Setting("speed", 1, 9), Setting("foes", 1, 12, scale="whole")], target=0.75)
    for request, _ in steps("outcome"):
        assert arena.next(request["players"]).values == request["values"]
        arena.record(request["players"], request["values"], request["won"])
    assert type(arena.next(["bo"]).values["foes"]) is int


def test_every_kind_of_answer_is_taken() -> None:
    coach = Coach({"a": 1, "b": 2, "c": 3, "d": np.int64(4)})
    learner = coach.learner("mia")
    for turn, answer in zip(learner.worksheet(3), [0.5, "skipped", "timed_out"], strict=True):
        learner.record(turn, answer)
    learner.begin_sitting()
    turn = learner.next()
    assert (learner.report().answers, learner.report().open) == (3, [turn])
    ratings = [item.rating for item in coach.items()]
    assert ratings[0] < ratings[-1]
    assert len(coach.simulate("staircase", learners=5).chances) == 5


def test_ratings_entropy_the_tile_game_and_a_study_work() -> None:
    ratings = Ratings("elo", k=20)
    ratings.enter("ann", 1900)
    assert ratings.chance("ann", "bo") == pytest.approx(10 / 11)
    assert ratings.record("bo", "cy", 1).a.rating == 1510
    board = [(line.player, line.group) for line in ratings.leaderboard()]
    assert board == [("bo", 0), ("cy", 0), ("ann", 1)]
    [winner], [loser] = Ratings().record_teams([["a"], ["b"]], [1, 2])
    assert winner.rating > loser.rating

    path = playfit.walk(6, 6, 0.6, 100, seed=1).path
    assert playfit.tile_entropy(np.array(path), 36).entropy == pytest.approx(0.6, abs=0.02)
    game = TileGame(4, 3)
    assert game.press(game.tick(0).lit, 0.4) == "hit"

    study = Study({"fog": (0, 1)}, seed=1)
    for _ in range(12):
        pair = study.next("ann")
        study.record("ann", pair, "a" if pair.a["fog"] > pair.b["fog"] else "b")
    assert study.best().values["fog"] > 0.7


@pytest.mark.parametrize(
    ("mistake", "exception", "cause"),
    [
        (lambda coach: coach.add_items([Item("b", rating=float("nan"))]), ValueError, "NaN"),
        (lambda coach: coach.add_items("bc"), TypeError, "one string"),
        (lambda coach: coach.learner(7), TypeError, "`learner`"),
        (lambda coach: coach.learner("\ud800"), ValueError, "surrogate"),
        (lambda coach: coach.learner("mia").record("z", True), KeyError, '"z"'),
        (lambda coach: coach.learner("mia").record("a", "56"), ValueError, "no answer"),
        (lambda coach: coach.learner("mia").record("a", None), TypeError, "no answer"),
        (lambda coach: coach.visit("bo", None, lambda _: asyncio.sleep(0)), TypeError, "async"),
        (lambda _: Knob(1, 9, 2, choices=2, target=0.5), ValueError, "right guess"),
        (lambda coach: Knob.load(coach.save()), ValueError, "holds Coach, not Knob"),
        (lambda coach: coach.add_items([("b", 1)]), TypeError, "an object"),
        (lambda coach: pickle.dumps(TileGame(4, 3)), TypeError, "cannot be saved"),
        (lambda coach: coach.set_target(70), ValueError, "target"),
        (lambda coach: coach.service.call("bank", all=True), ValueError, "`all`"),
        (lambda coach: Coach.load(coach.save()[:-9]), ValueError, "save cannot be read"),
    ],
)
def test_bad_input_raises_and_changes_nothing(
    mistake: Callable[[Coach], object], exception: type[Exception], cause: str
) -> None:
    coach = Coach(["a"])
    coach.learner("mia")
    before = coach.save()
    with pytest.raises(exception, match=cause):
        mistake(coach)
    assert coach.save() == before


def test_a_missed_card_has_a_date_and_comes_first_then() -> None:
    coach = Coach(["el perro", "la casa", "el gato"])
    coach.set_repeats("review")
    learner = coach.learner("mia")
    assert learner.next_review("la casa") is None
    learner.record("la casa", False, at=datetime(2030, 1, 1, 12, tzinfo=UTC))
    due = learner.next_review("la casa")
    assert due is not None and (due.year, due.month, due.day) == (2030, 1, 2)
    assert learner.next(at=due).item == "la casa"


def test_the_wheel_has_its_licences_and_no_link_that_breaks_on_the_registry() -> None:
    wheel = distribution("playfit")
    assert "serde_json" in (wheel.read_text("licenses/LICENSE-THIRD-PARTY") or "")
    assert not re.search(r"\]\((?!https:)", wheel.read_text("METADATA") or "](")
