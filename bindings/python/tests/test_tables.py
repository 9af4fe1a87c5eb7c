"""pandas in and out."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
import pytest
from playfit import Coach, Item, TableWarning, calibrate

DIFFICULTIES = np.linspace(-2, 2, 30)


@pytest.fixture
def log() -> pd.DataFrame:
    """Rasch answers of 100 simulated learners to items 0 to 29, with shuffled row labels."""
    rng = np.random.default_rng(1)
    learner, item = np.repeat(np.arange(100), 30), rng.integers(30, size=3000)
    chance = 1 / (1 + np.exp(DIFFICULTIES[item] - rng.normal(size=100)[learner]))
    columns = {"learner": learner, "item": item, "correct": rng.random(3000) < chance}
    return pd.DataFrame({**columns, "timestamp": 1.7e9 + np.arange(3000)}, rng.permutation(3000))


def test_a_log_gives_a_table_that_merges_and_makes_a_coach(log: pd.DataFrame) -> None:
    items = calibrate(log)
    assert np.corrcoef(items["rating"], DIFFICULTIES[items["item"]])[0, 1] > 0.95
    assert len(log.merge(items, on="item")) == items["answers"].sum() == len(log)
    ratings = [item.rating for item in Coach(items).items()]
    assert ratings == pytest.approx(items["rating"].tolist(), abs=0.01)


def test_a_replay_is_the_answers_one_by_one(log: pd.DataFrame) -> None:
    whole, single = (Coach([str(item) for item in range(30)], seed=1) for _ in range(2))
    assert whole.replay(log).index.equals(log.index)
    for row in log.itertuples():
        single.learner(str(row.learner)).record(str(row.item), row.correct, at=row.timestamp)
    assert whole.save() == single.save()


def test_an_undated_log_has_just_been_played(log: pd.DataFrame) -> None:
    coach = Coach()
    coach.replay(log.drop(columns="timestamp"))
    assert coach.learner("0").report().deviation < 150


def test_other_types_of_column_give_the_same_table(log: pd.DataFrame) -> None:
    expected, times = calibrate(log), pd.to_datetime(log["timestamp"], unit="s", utc=True)
    for changed in [
        log.assign(timestamp=times.dt.tz_convert("Asia/Tokyo"), correct=log["correct"] * 1),
        log.assign(timestamp=times.astype(str), learner=log["learner"].astype("category")),
        log.assign(timestamp=log["timestamp"].astype(str)),
        log.assign(seconds=np.nan, domain=None, domains=np.nan, cohort=""),
        log.convert_dtypes().assign(learner=log["learner"] * 1.0),
    ]:
        pd.testing.assert_frame_equal(calibrate(changed), expected, check_dtype=False)
    for domains in ["sums | words", [["sums", "words"]] * len(log)]:
        assert Coach(calibrate(log.assign(domains=domains))).items()[0].domains == ["sums", "words"]
    assert calibrate(log.head(0)).empty


def test_rows_are_learnt_in_time_order_and_predicted_in_their_own(log: pd.DataFrame) -> None:
    expected, chances = calibrate(log), Coach().replay(log)
    for changed in [log[::-1], log.sort_values("item"), log.sort_index()]:
        pd.testing.assert_frame_equal(calibrate(changed), expected)
        pd.testing.assert_series_equal(Coach().replay(changed), chances.loc[changed.index])
    twice = log[::-1].set_axis([7] * len(log))
    assert Coach().replay(twice).tolist() == chances.tolist()[::-1]


def test_headings_indexes_and_keywords_give_the_same_table(log: pd.DataFrame) -> None:
    log = log.assign(timestamp=86_400.0 * (19_000 + np.arange(3000) // 100))[::-1]
    expected, times = calibrate(log), pd.to_datetime(log["timestamp"], unit="s")
    grades = np.where(log["correct"], 2 + log["item"] % 3, 1)
    forms: list[tuple[pd.DataFrame, dict[str, Any]]] = [
        (log.rename(columns=str.title), {}),
        (log.set_index(["learner", "timestamp"]), {}),
        (log.drop(columns="timestamp").set_axis(pd.DatetimeIndex(times.to_numpy())), {}),
        (log.assign(timestamp=times), {}),
        (log.assign(timestamp=times.dt.date), {}),
        (log.assign(timestamp=times.dt.strftime("%d/%m/%Y")), {}),
        (log.assign(timestamp=log["timestamp"] / 86_400 + 25_569), {"date_format": "spreadsheet"}),
        (log.assign(timestamp=log["timestamp"] * 1000), {"date_format": "milliseconds"}),
        (log.assign(correct=np.where(log["correct"], "Correct", "incorrect")), {}),
        (log.assign(correct=grades), {"values": {"correct": {1: False, ">1": True}}}),
        (log.rename(columns={"item": "Task id"}), {"columns": {"item": "Task id"}}),
        (
            log.assign(room="a", seat=log["learner"], learner=0),
            {"columns": {"learner": ["room", "seat"]}},
        ),
    ]
    for changed, keywords in forms:
        pd.testing.assert_frame_equal(calibrate(changed, **keywords), expected)


def test_durations_are_seconds(log: pd.DataFrame) -> None:
    seconds = pd.Series(np.where(log["item"] == 3, np.nan, 4.125 + log["item"]), log.index)
    expected = calibrate(log.assign(seconds=seconds))
    assert not expected.equals(calibrate(log))
    durations = pd.to_timedelta(seconds, unit="s")
    for changed in [durations, durations.astype(object), seconds.astype("Float32")]:
        pd.testing.assert_frame_equal(calibrate(log.assign(seconds=changed, note="2,5")), expected)


@pytest.mark.parametrize(
    ("columns", "domains"),
    [
        ({"domains": [np.array(["add", "carry"]), np.array([])]}, [["add", "carry"], []]),
        ({"Domain": [["add", "carry"], None]}, [["add", "carry"], []]),
        ({"domains": [None, (7.0, np.nan, 8)]}, [[], ["7", "8"]]),
        ({"domain": pd.Categorical([7, None])}, [["7"], []]),
        ({"domain": pd.Categorical([7.0, np.nan])}, [["7"], []]),
        ({"domain": ["Long\u00a0sums", "long sums"]}, [["Long sums"], ["Long sums"]]),
    ],
)
def test_domains_of_any_type_are_names(columns: dict[str, Any], domains: list[list[str]]) -> None:
    table = pd.DataFrame({"learner": "mia", "item": ["a", "b"], "correct": 1, **columns})
    replayed = Coach()
    replayed.replay(table)
    for coach in [Coach(table), replayed]:
        assert [item.domains for item in coach.items()] == domains


def test_a_bank_is_its_items() -> None:
    table = pd.DataFrame(
        {
            "Item": [" cafe\u0301", "b", "c", "Total"],
            "Level": [1, 5, np.nan, 6],
            "Rating": [None, None, "1,100.5", None],
            "Time limit": pd.to_timedelta([30, None, None, None], unit="s"),
            "template": [True, False, None, None],
        },
        index=list("wxyz"),
    )
    items = [
        Item(" cafe\u0301", level=1, time_limit=30, template=True, choices=4),
        Item("b", level=5, choices=4),
        Item("c", rating=1100.5, choices=4),
    ]
    with pytest.warns(TableWarning, match="the row labelled 'z': left out") as caught:
        assert Coach(table, seed=1, constants={"choices": 4}).save() == Coach(items, seed=1).save()
    assert caught[0].filename == __file__


def test_row_labels_may_be_ids_or_mark_a_total() -> None:
    assert (
        Coach(pd.DataFrame({"level": {"a": 1, "b": 2}})).items() == Coach({"a": 1, "b": 2}).items()
    )
    table = pd.DataFrame({"item": [7, 8], "level": [1, 2]})
    table.loc["Total"] = table.sum()
    with pytest.warns(TableWarning, match="labelled 'Total': left out"):
        assert Coach(table).items() == Coach({"7": 1, "8": 2}).items()


def test_spellings_are_one_name_and_keep_the_frames_own() -> None:
    items, learners = ["e\u0301 1", "b", "e\u0301\u00a01"], ["Zoe\u0308", "Zoe\u0308", "Zo\u00eb"]
    log = pd.DataFrame({"learner": learners[:2], "item": items[:2], "correct": 1})
    assert len(log.merge(calibrate(log), on="item")) == 2
    coach = Coach()
    coach.replay(log)
    coach.replay(pd.DataFrame({"learner": learners[:1], "item": items[2:], "correct": 1}))
    assert [(item.id, item.answers) for item in coach.items()] == [(items[0], 2), ("b", 1)]
    assert coach.learner(learners[0]).report().answers == 3
    with pytest.warns(TableWarning, match="labelled 2.*a merge will not match"):
        rated = calibrate(pd.DataFrame({"learner": learners, "item": items, "correct": 1}))
    assert rated["answers"].tolist() == [2, 1]


def test_a_log_adds_its_domains_to_known_items(log: pd.DataFrame) -> None:
    log = log.head(300).assign(domain="sums")
    widened = Coach([Item(str(id), domain="words") for id in range(30)])
    declared = Coach([Item(str(id), domains=["sums", "words"]) for id in range(30)])
    assert widened.replay(log).tolist() == declared.replay(log).tolist()
    assert widened.items() == declared.items()


def test_rows_that_are_left_out_have_no_chance(log: pd.DataFrame) -> None:
    log = log.head(50).assign(correct=log["correct"].astype(object))
    extra = pd.DataFrame(
        {"learner": [0, "Total"], "item": [1, None], "correct": ["NC", 31]}, ["x", "y"]
    )
    with pytest.warns(TableWarning, match="labelled 'y': left out, as totals"):
        chances = Coach().replay(pd.concat([log, extra]), values={"correct": {"NC": "skip"}})
    assert chances.tolist()[:50] == Coach().replay(log).tolist()
    assert chances[["x", "y"]].isna().all()


def test_wide_logs_counts_and_one_learner_are_read(log: pd.DataFrame) -> None:
    log = log.drop(columns="timestamp").drop_duplicates(["learner", "item"])
    log = log.sort_values(["learner", "item"]).assign(correct=log["correct"] * 1.0)
    wide = log.pivot(index="learner", columns="item", values="correct")
    expected = log.assign(p=Coach().replay(log)).pivot(index="learner", columns="item", values="p")
    pd.testing.assert_frame_equal(Coach().replay(wide), expected, check_names=False)
    pd.testing.assert_frame_equal(calibrate(wide), calibrate(log))

    counts = pd.DataFrame({"learner": "mia", "item": ["a", "b"], "attempts": 3, "wins": [3, 0]})
    tries = pd.DataFrame({"item": list("aaabbb"), "correct": [1, 1, 1, 0, 0, 0]})
    with pytest.warns(TableWarning, match="one learner's"):
        assert Coach().replay(counts).tolist() == Coach().replay(tries).tolist()[::3]


def test_a_time_with_no_zone_is_in_utc_in_tables_too(far_from_utc: None) -> None:
    single = Coach(["a"], seed=1)
    single.learner("mia").record("a", True, at=1_893_499_200)
    for noon in [datetime(2030, 1, 1, 12), pd.Timestamp("2030-01-01 12:00"), "2030-01-01 12:00"]:
        for dtype in [None, object]:
            whole, times = Coach(["a"], seed=1), pd.Series([noon], dtype=dtype)
            whole.replay(
                pd.DataFrame({"learner": "mia", "item": "a", "correct": 1, "timestamp": times})
            )
            assert whole.save() == single.save()


def at_row(value: Any, others: Any) -> Callable[[pd.DataFrame], list[Any]]:
    return lambda log: [value if label == 77 else others for label in log.index]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (
            {"correct": at_row("NC", 1)},
            r'labelled 77, column `correct`.*values=\{"correct": \{"NC"',
        ),
        ({"correct": at_row(2, 1)}, "labelled 77, column `correct`"),
        ({"correct": "row 5 --wide"}, '`correct`: "row 5 --wide" must'),
        ({"item": at_row(None, "a")}, "labelled 77, column `item`: the cell is empty"),
        ({"seconds": at_row(-1, 5)}, "labelled 77, column `seconds`"),
        ({"timestamp": 20240101}, "`date_format` with %Y%m%d"),
        ({"timestamp": 45_000.5}, "`spreadsheet` for day numbers"),
        ({"timestamp": "03/04/2024"}, "column `timestamp`.*ambiguous"),
        ({"timestamp": 1.7e12}, "`date_format` with `milliseconds`"),
    ],
)
def test_a_bad_cell_is_named_and_nothing_is_learnt(
    log: pd.DataFrame, columns: dict[str, Any], cause: str
) -> None:
    coach = Coach()
    before = coach.save()
    with pytest.raises(ValueError, match=cause):
        coach.replay(log.assign(**columns))
    assert coach.save() == before


def test_a_refusal_names_the_keyword_that_cures_it(log: pd.DataFrame) -> None:
    with pytest.raises(ValueError, match=r'columns=\{"learner": "user_id"\}, or constants=\{'):
        calibrate(log.rename(columns={"learner": "user_id"}))
    with pytest.raises(
        ValueError, match=r"^the log: the header has no column `correct`.*wide=True"
    ):
        calibrate(log.drop(columns="correct"))
    with pytest.raises(ValueError, match=r'columns=\{"rating": "level"\}'):
        Coach(pd.DataFrame({"item": ["a", "b"], "level": [1400, 1600]}))
    with pytest.raises(TypeError, match="colums"):
        calibrate(log, colums={"item": "learner"})
