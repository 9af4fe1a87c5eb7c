"""What a coach knows, as tables. This is imported only when one is asked for."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import pandas as pd

from ._protocol import LearnerGrowth, LearntFeature, RatedItem, RatedLearner


def _table(kind: type, rows: Sequence[Any]) -> pd.DataFrame:
    return pd.DataFrame(map(vars, rows), columns=[field.name for field in fields(kind)])


def item_table(items: Sequence[RatedItem]) -> pd.DataFrame:
    """It has the columns of a bank, but none that no item has a value in."""
    rated = _table(RatedItem, items).rename(columns={"id": "item"})
    table = rated[["item", "rating", "deviation", "answers", "suspect"]].copy()
    domains = rated["domains"].astype(object)
    table["domain"] = domains.str.get(0)
    table["domains"] = domains.str.join("|").replace("", None)
    declared = rated[["choices", "time_limit", "template"]].astype({"choices": "Int64"})
    features = pd.DataFrame([item.features for item in items]).add_prefix("feature_")
    return table.join([declared[[name for name in declared if declared[name].any()]], features])


def learner_table(learners: Sequence[RatedLearner]) -> pd.DataFrame:
    table = _table(RatedLearner, learners)
    return table.assign(
        last_played=pd.to_datetime(table["last_played"].astype(float), unit="s", utc=True)
    )


def feature_table(features: Sequence[LearntFeature]) -> pd.DataFrame:
    return _table(LearntFeature, features).rename(columns={"name": "feature"})


def growth_table(learners: Sequence[LearnerGrowth]) -> pd.DataFrame:
    rows = (
        (it.learner, it.verdict, it.change and it.change.rating, it.change and it.change.deviation)
        for it in learners
    )
    table = pd.DataFrame(rows, columns=["learner", "verdict", "change", "deviation"])
    return table.astype({"change": float, "deviation": float})
