"""What a coach knows, as tables."""

import numpy as np
import pandas as pd
import pytest
from playfit import Coach, Item

SKILLS = np.linspace(-2, 2, 20)


@pytest.fixture
def log() -> pd.DataFrame:
    """Simulated answers, newest first. Each unit of size adds 0.5 logits, which is 87 points."""
    rng = np.random.default_rng(1)
    learner, size = np.tile(np.arange(20), 100), rng.integers(9, size=2000)
    right = rng.random(2000) < 1 / (1 + np.exp(0.5 * (size - 4) - SKILLS[learner]))
    columns = {"learner": learner, "item": np.arange(2000), "feature_size": size, "correct": right}
    return pd.DataFrame({**columns, "timestamp": 1.7e9 + np.arange(2000)})[::-1]


def test_each_rows_rating_leads_to_the_table_of_learners(log: pd.DataFrame) -> None:
    coach = Coach()
    trace = coach.trace(log)
    assert trace.index.equals(log.index)
    learners = coach.learner_table(at=1.7e9 + 2000)
    learners.index = learners["learner"].astype(int)
    learners = learners.sort_index()
    assert np.corrcoef(learners["rating"], SKILLS)[0, 1] > 0.9
    assert set(learners["answers"]) == {100}
    latest = trace["rating"].groupby(log["learner"]).first()
    assert latest.tolist() == pytest.approx(learners["rating"].tolist(), abs=25)
    assert learners["last_played"].max() == pd.Timestamp(1.7e9 + 1999, unit="s", tz="UTC")


def test_a_features_weight_is_found(log: pd.DataFrame) -> None:
    coach = Coach()
    coach.replay(log)
    [size] = coach.feature_table().itertuples()
    assert (size.feature, size.points / size.step) == ("size", pytest.approx(87, rel=0.3))


def test_the_table_of_items_goes_back_into_a_coach_whole() -> None:
    coach = Coach(
        [
            Item("a", 1, domains=["x", "y"], choices=4, features={"size": 2}),
            Item("007", 5, time_limit=9, template=True),
            Item("retired", 3),
        ]
    )
    coach.retire(["retired"])
    coach.learner("mia").record("a", False)
    again = Coach(coach.item_table())
    for ours, theirs in zip(coach.items()[:2], again.items(), strict=True):
        for name in ("id", "domains", "choices", "time_limit", "template", "features"):
            assert getattr(ours, name) == getattr(theirs, name)
        assert ours.rating == pytest.approx(theirs.rating, abs=1)


def test_the_tables_of_an_empty_coach_have_their_columns() -> None:
    coach = Coach()
    assert "rating" in coach.item_table() and "rating" in coach.learner_table()
    assert "points" in coach.feature_table()
