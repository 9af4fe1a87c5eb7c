"""Under default settings, nothing is lost or misread: at start-up, between processes, and in times."""

import copy
import multiprocessing
import pickle
from collections.abc import Callable
from datetime import datetime
from multiprocessing.pool import ThreadPool

import pandas as pd
import pytest
from playfit import Arena, Coach, Item, Knob, Learner, Ratings, Service, Setting, Study

WORDS = [f"word {number}" for number in range(500)]


def test_items_may_be_declared_again() -> None:
    coach = Coach({"a": 1, "b": 2})
    coach.learner("mia").record("a", True)
    loaded = Coach.load(coach.save())
    loaded.add_items({"b": 2, "a": 1})
    assert loaded.items() == coach.items()
    with pytest.raises(ValueError, match="`replace`"):
        loaded.add_items({"a": 2, "c": 3})
    loaded.add_items({"a": 2, "c": 3}, replace=True)
    assert [item.answers for item in loaded.items()] == [1, 0, 0]
    assert loaded.learner("mia").report().answers == 1


def test_a_knob_may_be_declared_again() -> None:
    knob = Knob(1, 20, 4, target=0.8)
    for _ in range(60):
        knob.record(knob.next().value, knob.next().value < 15)
    loaded = Knob.load(knob.save())
    loaded.declare(1, 20, 4)
    assert loaded.next() == knob.next()
    loaded.declare(1, 30, 4)
    assert loaded.next().value == pytest.approx(15, abs=3)
    loaded.declare(1, 20, 4, restart=True)
    assert loaded.next().value == pytest.approx(4)


def test_an_arena_may_be_declared_again() -> None:
    speed, foes = Setting("speed", 0, 10), Setting("foes", 0, 10)
    arena = Arena([speed, foes], variety=0)
    first = arena.next(["mia"]).values
    for _ in range(80):
        values = arena.next(["mia"]).values
        arena.record(["mia"], values, sum(values.values()) < 15)
    learnt = arena.next(["mia"]).values
    assert sum(learnt.values()) > sum(first.values()) + 4
    for settings in [
        [foes, speed],
        [Setting("speed", 0, 20), foes],
        [speed, foes, Setting("fog", 0, 1)],
    ]:
        loaded = Arena.load(arena.save())
        loaded.declare(settings)
        values = loaded.next(["mia"]).values
        assert values["speed"] + values["foes"] == pytest.approx(sum(learnt.values()), abs=2)
    arena.declare([speed, foes], variety=0, restart=True)
    assert arena.next(["mia"]).values == first


def test_a_ladder_keeps_what_is_left_out() -> None:
    ratings = Ratings("elo", advantage=400, k=20)
    ratings.record("ann", "bo", 1)
    loaded = Ratings.load(ratings.save())
    loaded.declare()
    loaded.declare("elo")
    assert loaded.chance("cy", "di", home=True) == pytest.approx(10 / 11)
    assert loaded.record("cy", "di", 1).a.rating == 1510
    with pytest.raises(ValueError, match="`replace`"):
        loaded.enter("ann", 1900)
    with pytest.raises(ValueError, match="`restart`"):
        loaded.declare("glicko")
    loaded.enter("ann", 1900, replace=True)
    assert loaded.leaderboard()[0].rating == 1900
    loaded.declare("glicko", restart=True)
    assert loaded.leaderboard() == []


def test_a_study_may_be_declared_again() -> None:
    study = Study({"speed": (0, 10)})
    for _ in range(3):
        study.record("ann", study.next("ann"), "a")
    loaded = Study.load(study.save())
    assert loaded.declare({"speed": (0, 12)}).pairs == loaded.best().pairs == 3
    assert not loaded.best().settled and loaded.best().resolution > 0
    assert loaded.declare({"speed": (0, 12)}, restart=True).dropped == 3


def test_loads_draw_their_own_numbers_unless_there_is_a_seed() -> None:
    def draws(coach: Coach) -> list[str]:
        return [turn.item for turn in coach.learner("mia").worksheet(10, at=0)]

    save, seeded = Coach(WORDS).save(), Coach(WORDS, seed=5)
    assert draws(Coach(WORDS)) != draws(Coach(WORDS))
    assert draws(Coach.load(save)) != draws(Coach.load(save))
    assert draws(Coach.load(save, seed=1)) == draws(Coach.load(save, seed=1))
    assert draws(Coach.load(seeded.save())) == draws(seeded)


def test_evidence_from_devices_with_one_learner_id_is_all_absorbed() -> None:
    server = Coach(WORDS[:3])
    server.learner("me")
    answer = {"learner": "me", "item": WORDS[0], "correct": True, "at": 0, "share": True}
    devices = [Coach.load(server.save()) for _ in range(40)]
    evidence = [device.service.call("answer", **answer)["evidence"] for device in devices]
    assert server.service.call("absorb", evidence=evidence)["absorbed"] == 40


def test_an_older_export_needs_replace() -> None:
    coach = Coach(WORDS[:3])
    mia = coach.learner("mia")
    older = coach.service.call("export", learner="mia")["state"]
    mia.record(mia.next(), True)
    with pytest.raises(ValueError, match="`replace`"):
        coach.service.call("import", learner="mia", state=older)
    coach.service.call("import", learner="mia", state=older, replace=True)
    assert mia.report().answers == 0


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Coach({"a": 1400, "b": 1500, "c": 1600}), r'Item\("a", rating=1400\)'),
        (lambda: Coach({"a": 1400.5, "b": 1500.5}), r'Item\("a", rating=1400\)'),
        (lambda: Coach(pd.Series({"a": 1400, "b": 1600})), r'Item\("a", rating=1400\)'),
        (lambda: Coach([Item("a", rating=-1.2), Item("b", rating=0.8)]), "logit"),
        (lambda: Coach({"a": "3"}), "`level`"),
        (lambda: Coach(["a"], targt=0.8), "`targt`"),
        (lambda: Service().call("items", items=[{"id": "a", "difficulty": 3}]), "`difficulty`"),
        (
            lambda: Service().call("knob", learner="a", min=1, max=9, start=2, target=0.8),
            "`target`",
        ),
    ],
)
def test_what_would_be_misread_is_refused(mistake: Callable[[], object], cause: str) -> None:
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()


def play(learner: Learner) -> None:
    learner.record(learner.next(), True)


def test_learners_go_to_threads_and_not_to_other_processes() -> None:
    coach = Coach(WORDS)
    learners = [coach.learner(name) for name in ["ann", "bo"]]
    processes = multiprocessing.get_context("spawn").Pool(1)
    with processes as pool, pytest.raises(TypeError, match="ThreadPool"):
        pool.map(play, learners)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(learners[0].report)
    with ThreadPool(2) as pool:
        pool.map(play, learners)
    twin, twins_learner = copy.deepcopy((coach, learners[0]))
    play(twins_learner)
    assert [sum(item.answers for item in it.items()) for it in (coach, twin)] == [2, 3]


def test_a_time_with_no_zone_is_in_utc(far_from_utc: None) -> None:
    def saved(at: datetime | float) -> str:
        coach = Coach(["a"], seed=1)
        coach.learner("mia").record("a", True, at=at)
        return coach.save()

    noon = saved(1_893_499_200)
    assert saved(datetime(2030, 1, 1, 12)) == saved(pd.Timestamp("2030-01-01 12:00")) == noon
    assert saved(datetime(2030, 1, 1, 21).astimezone()) == noon
