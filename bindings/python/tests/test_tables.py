"""pandas in and out."""

from typing import Any

import numpy as np
import pandas as pd
import pytest
from playfit import Coach, calibrate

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


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"correct": "yes"}, "column `correct`"),
        ({"correct": 2}, "column `correct`: 2.0 in the row"),
        ({"timestamp": 20240101}, "YYYYMMDD"),
        ({"timestamp": 2e9 - np.arange(3000)}, "order of play"),
        ({"item": None}, "column `item` is empty"),
        ({"timestamp": "03/04/2024"}, "column `timestamp`"),
        ({"timestamp": 1.7e12}, "not milliseconds"),
        ({"seconds": -1}, "`seconds`"),
    ],
)
def test_a_bad_column_is_named(log: pd.DataFrame, columns: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        calibrate(log.assign(**columns))
    with pytest.raises(KeyError, match="no column `learner`"):
        calibrate(log.drop(columns="learner"))
