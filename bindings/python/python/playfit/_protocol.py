"""Generated from the Rust types by datamodel-codegen: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Policy: TypeAlias = Literal["default", "bands"]
"""
How items are chosen: `bands` is the thesis's Glicko with its band rule, which keeps its own target.
"""


Timing: TypeAlias = Literal["default", "ignored", "high_speed_high_stakes"]
"""
How response times count: by default as far as they prove to tell, or not at all, or by the published rule
for games that show a time limit.
"""


@dataclass(frozen=True)
class SetTarget:
    target: float | None = None
    """
    The rate of success to hold, from 0.01 to 0.99.
    """
    learner: str | None = None
    """
    Changes it for this learner alone. With no other field, they return to the common target.
    """
    seconds_per_setback: float | None = None
    """
    In place of `target`, for the learner's play without rounds.
    """


@dataclass(frozen=True)
class Save:
    text: bool | None = None
    """
    Gives the state as a string, which no JSON library rounds.
    """


Part: TypeAlias = Literal["coach", "knob", "arena", "ratings", "study"]


@dataclass(frozen=True)
class Item:
    """
    A question or a task. With neither a level nor a rating, its difficulty is learnt from play alone.
    """

    id: str
    level: int | None = None
    """
    Its place in a rough order, where higher is harder.
    """
    rating: float | None = None
    """
    In place of a level. A learner with the same rating has an even chance.
    """
    deviation: float | None = None
    """
    How far off the difficulty may be, in rating points.
    """
    domain: str | None = None
    """
    A topic, in which each learner has a skill of their own.
    """
    domains: list[str] | None = None
    choices: int | None = None
    """
    How many answers there are to guess from.
    """
    time_limit: float | None = None
    """
    In seconds.
    """
    template: bool | None = None
    """
    Whether it makes a new question each time, so that meeting it again is no repeat.
    """
    features: dict[str, Any] | None = None
    """
    Named numbers that describe it, in the game's own units. What each adds to the difficulty is learnt.
    """


@dataclass(frozen=True)
class AboutItems:
    items: list[str]
    """
    The items' ids.
    """


@dataclass(frozen=True)
class Nothing:
    pass


RepeatRule: TypeAlias = Literal["when_needed", "next_sitting", "unseen_first", "after", "review"]
"""
When a learner may meet an item again.
"""


@dataclass(frozen=True)
class SetPacing:
    """
    With neither field, the pacing ends.
    """

    targets: list[float] | None = None
    """
    For each step of a repeating curve, the share of first tries that should succeed.
    """
    tries: list[float] | None = None
    """
    In place of `targets`, the mean number of tries at each step.
    """


Adaptation: TypeAlias = Literal["full", "items_frozen", "frozen"]
"""
What play may change: everything, only learners, or nothing.
"""


Sharing: TypeAlias = Literal["any", "weakest_first"]
"""
How turns are shared between domains: by their sizes, or the learner's weakest first.
"""


@dataclass(frozen=True)
class AddLearner:
    learner: str
    rating: float | None = None
    """
    A guess at their skill.
    """
    deviation: float | None = None
    """
    How far off that guess may be.
    """
    cohort: str | None = None
    """
    A group, such as a school year, whose newcomers start alike.
    """


@dataclass(frozen=True)
class Moment:
    learner: str
    at: float


@dataclass(frozen=True)
class Ask:
    learner: str
    at: float
    target: float | None = None
    """
    The chance of success to aim at, this time only.
    """
    domain: str | None = None
    domains: list[str] | None = None
    """
    Only items in one of these will do.
    """
    target_tries: float | None = None
    """
    In place of `target`, the mean number of tries that the item should take.
    """
    items: list[str] | None = None
    """
    Only these items will do.
    """


@dataclass(frozen=True)
class AskMany:
    learner: str
    at: float
    count: int
    target: float | None = None
    """
    The chance of success to aim at, this time only.
    """
    domain: str | None = None
    domains: list[str] | None = None
    """
    Only items in one of these will do. They take turns.
    """
    items: list[str] | None = None
    """
    Only these items will do.
    """


@dataclass(frozen=True)
class Place:
    learner: str
    at: float
    deviation: float
    """
    The test ends once the rating is this sure, in points. 130 is a usual choice.
    """
    most_items: int
    """
    It also ends after so many items.
    """
    domains: list[str] | None = None


@dataclass(frozen=True)
class Answered:
    learner: str
    at: float
    item: str | None = None
    """
    It may be left out if there is a `turn_id`.
    """
    turn_id: int | None = None
    share: bool | None = None
    correct: bool | None = None
    score: float | None = None
    """
    Partial credit from 0 to 1, in place of `correct`.
    """
    skipped: bool | None = None
    timed_out: bool | None = None
    seconds: float | None = None
    """
    How long the answer took.
    """
    failures: int | None = None
    """
    How many failed tries at this item came before this last one.
    """


@dataclass(frozen=True)
class AboutLearner:
    learner: str


@dataclass(frozen=True)
class Regrade:
    learner: str
    correct: bool | None = None
    score: float | None = None
    """
    Partial credit from 0 to 1, in place of `correct`.
    """
    skipped: bool | None = None
    timed_out: bool | None = None


@dataclass(frozen=True)
class AboutTurn:
    learner: str
    turn_id: int


@dataclass(frozen=True)
class Candidate:
    """
    A level that the game has just generated.
    """

    features: dict[str, Any] | None = None
    """
    Named numbers that describe it, in the game's own units.
    """
    rating: float | None = None
    """
    A starting guess at its difficulty, which the features correct.
    """
    domain: str | None = None
    domains: list[str] | None = None
    choices: int | None = None
    """
    How many answers there are to guess from.
    """


@dataclass(frozen=True)
class RateCandidates:
    candidates: list[Candidate]


@dataclass(frozen=True)
class AskDifficulty:
    learner: str
    at: float
    target: float | None = None
    """
    The chance of success to aim at, this time only.
    """
    target_tries: float | None = None
    """
    In place of `target`, the mean number of tries that the level should take.
    """
    domain: str | None = None


@dataclass(frozen=True)
class AskRetries:
    p: float
    """
    The chance of success on the first try.
    """


@dataclass(frozen=True)
class AskSkill:
    learner: str
    at: float
    domain: str | None = None
    """
    By default, their overall skill.
    """


@dataclass(frozen=True)
class Predict:
    learner: str
    items: list[str]
    at: float


@dataclass(frozen=True)
class AskMastery:
    learner: str
    at: float
    level: int | None = None
    """
    Mastery is knowing a typical item of this level.
    """
    rating: float | None = None
    """
    In place of a level, an item's rating.
    """
    domain: str | None = None
    success: float | None = None
    """
    How often they must know it. By default, 0.8.
    """


@dataclass(frozen=True)
class AskDue:
    learner: str
    under: float
    """
    Items on which their chance is under this are due.
    """
    at: float


@dataclass(frozen=True)
class AboutItem:
    learner: str
    item: str


@dataclass(frozen=True)
class AskLearners:
    at: float


@dataclass(frozen=True)
class BeginVisit:
    learner: str
    state: str | None = None
    """
    What `unload` or `export` gave. Without it they are new.
    """


@dataclass(frozen=True)
class Import:
    learner: str
    state: str
    replace: bool | None = None
    """
    Replaces the learner even if they have played more here than `state` holds.
    """


@dataclass(frozen=True)
class Absorb:
    evidence: list[str | None]
    """
    May hold the nulls that `answer` gave.
    """


@dataclass(frozen=True)
class Adopt:
    calibration: str


@dataclass(frozen=True)
class Log:
    """
    Answers, as columns of one length. They are learnt in order of time, and may be newest first.
    """

    learner: list[str]
    item: list[str]
    score: list[float]
    """
    From 0 for a wrong answer to 1 for a right one.
    """
    seconds: list[float | None] | None = None
    at: list[float | None] | None = None
    """
    A row without a time happens at the time of the row before, or else at the first time given.
    """
    domain: list[str | None] | None = None
    domains: list[list[str] | None] | None = None
    cohort: list[str | None] | None = None
    features: list[dict[str, Any] | None] | None = None
    """
    The features of each row's item. They need be given only once for an item.
    """


Selector: TypeAlias = Literal["default", "bands", "glicko", "staircase"]
"""
playfit's own, the thesis's band rule, Glicko aimed at the target, or a staircase.
"""


KnobScale: TypeAlias = Literal["linear", "log"]
"""
`log` suits a setting that works by ratios, such as a speed.
"""


@dataclass(frozen=True)
class MaxEasing:
    """
    Bounds how losses ease the game, below the hardest level that a player has kept up.
    """

    total: float
    """
    The most in all, as a share of the range.
    """
    step: float
    """
    The most in one round, or in one second.
    """


@dataclass(frozen=True)
class AboutKnob:
    learner: str
    knob: str | None = None


@dataclass(frozen=True)
class Played:
    learner: str
    value: float
    knob: str | None = None
    correct: bool | None = None
    score: float | None = None
    """
    In place of `correct`, partial credit from 0 to 1. It is the mean score that is held at the target.
    """
    drawn: bool | None = None
    """
    A draw counts as half a win.
    """
    margin: float | None = None
    """
    How clear the win or the loss was, from 0 to 1.
    """
    seconds: float | None = None
    """
    For play without rounds, how long this value was played.
    """
    setbacks: int | None = None
    """
    For play without rounds, how many setbacks there were in that time.
    """


@dataclass(frozen=True)
class Freeze:
    learner: str
    frozen: bool
    """
    A frozen knob keeps its setting and learns nothing.
    """
    knob: str | None = None


SettingScale: TypeAlias = Literal["linear", "log", "whole"]


@dataclass(frozen=True)
class Party:
    players: list[str]
    circumstances: dict[str, Any] | None = None


@dataclass(frozen=True)
class Offer:
    players: list[str]
    candidates: list[dict[str, float]]
    """
    The values of each game that could be played.
    """


@dataclass(frozen=True)
class Fought:
    players: list[str]
    values: dict[str, float]
    won: bool | None = None
    drawn: bool | None = None
    """
    A draw counts as half a win.
    """
    margin: float | None = None
    """
    How clear the win or the loss was, from 0 to 1.
    """
    seconds: float | None = None
    """
    For play without rounds, how long these values were played.
    """
    setbacks: int | None = None
    """
    For play without rounds, how many setbacks there were in that time.
    """


@dataclass(frozen=True)
class AboutImportance:
    player: str | None = None
    """
    By default, a typical player.
    """


RatingSystem: TypeAlias = Literal["ladder", "elo", "glicko", "glicko2"]
"""
By default `ladder`, which learns its own settings. It and `glicko` rate teams.
"""


@dataclass(frozen=True)
class Entrant:
    player: str
    rating: float
    deviation: float | None = None
    """
    Elo has none.
    """
    replace: bool | None = None
    """
    Sets the rating even if they have played.
    """


@dataclass(frozen=True)
class Match:
    """
    A match that has been played.
    """

    a: str
    b: str
    score: float
    """
    That of `a`: 1 for a win, 0.5 for a draw, 0 for a loss.
    """
    at: float
    home: bool | None = None
    """
    Whether `a` has the advantage.
    """


@dataclass(frozen=True)
class TeamMatch:
    teams: list[list[str]]
    ranks: list[int]
    """
    Each team's place, where lower is better and equal is a tie.
    """
    at: float
    home: bool | None = None
    """
    Whether the first team has the advantage.
    """


@dataclass(frozen=True)
class Fixture:
    a: str
    b: str
    at: float
    home: bool | None = None
    """
    Whether `a` has the advantage.
    """


@dataclass(frozen=True)
class AboutPlayer:
    player: str
    at: float


@dataclass(frozen=True)
class AskBoard:
    at: float
    provisional_under: int | None = None
    """
    A player is provisional until they have played so many games. By default, 10.
    """
    inactive_after: float | None = None
    """
    A player is inactive after so many seconds with no game. By default, a year.
    """


@dataclass(frozen=True)
class Waiting:
    """
    A player who is waiting for a match.
    """

    player: str
    since: float
    """
    When they joined the queue.
    """


@dataclass(frozen=True)
class Lobby:
    players: list[str]
    count: int
    """
    How many teams to make.
    """


@dataclass(frozen=True)
class TeamFixture:
    teams: list[list[str]]
    at: float
    home: bool | None = None
    """
    Whether the first team has the advantage.
    """


@dataclass(frozen=True)
class MatchList:
    matches: list[Match]
    """
    They may be in any order. Give votes that have no dates all one time.
    """


@dataclass(frozen=True)
class Visits:
    tiles: int
    """
    How many tiles the board has.
    """
    visits: list[int]
    """
    Each visit's tile, from 0.
    """


@dataclass(frozen=True)
class AskWalk:
    columns: int
    rows: int
    entropy: float
    """
    The entropy to hold over the latest 100 steps.
    """
    steps: int
    radius: float | None = None
    """
    The longest step, in tiles. By default, 3.
    """


@dataclass(frozen=True)
class AddTiles:
    columns: int
    rows: int
    seconds: float | None = None
    """
    The length of the game. By default, 90.
    """
    speeds: list[float] | None = None
    """
    The slowest and the fastest speed, in bugs a second. By default, 0.25 and 3.
    """
    entropy: float | None = None
    """
    How widely the bug roams, from 0 to 1. By default, 0.95.
    """
    radius: float | None = None
    """
    The bug's longest step, in tiles. By default, 3.
    """
    response: float | None = None
    """
    The player's `response` in an earlier game, to start at their pace.
    """


@dataclass(frozen=True)
class Tick:
    at: float
    """
    Seconds on any one clock.
    """


@dataclass(frozen=True)
class Press:
    tile: int
    at: float
    """
    Seconds on any one clock.
    """


@dataclass(frozen=True)
class StudiedSetting:
    """
    A setting of a study, with the range to search.
    """

    name: str
    min: float
    max: float


@dataclass(frozen=True)
class Judge:
    judge: str


@dataclass(frozen=True)
class Games:
    games: list[dict[str, float]]


Side: TypeAlias = Literal["a", "b", "same"]


@dataclass(frozen=True)
class Ranked:
    judge: str
    games: list[dict[str, float]]
    """
    Without `stars`, the best first. With them, in the order of play.
    """
    stars: list[float] | None = None
    """
    What the judge gave each game, where more is better.
    """


@dataclass(frozen=True)
class TwoGames:
    a: dict[str, float]
    b: dict[str, float]


@dataclass(frozen=True)
class AboutJudge:
    judge: str | None = None


@dataclass(frozen=True)
class Done:
    ok: bool


@dataclass(frozen=True)
class Saved:
    state: Any


@dataclass(frozen=True)
class RatedItem:
    """
    An item, with its difficulty as now estimated.
    """

    id: str
    rating: float
    deviation: float
    answers: int
    """
    Those that it learnt from, which leaves out rushed ones.
    """
    suspect: bool
    """
    Whether its answer key may be wrong.
    """
    domains: list[str]
    retired: bool
    level: int | None
    choices: int | None
    time_limit: float | None
    template: bool
    features: dict[str, float]


Shortfall: TypeAlias = Literal["nothing_easier", "nothing_harder"]
"""
Why the target cannot be met.
"""


Reason: TypeAlias = Literal[
    "nearest_to_aim",
    "calibrating",
    "weakest_domain",
    "domain_mix",
    "repeated",
    "most_telling",
    "review",
]
"""
Why an item was chosen.
"""


Signal: TypeAlias = Literal["praise", "struggling", "rushing"]
"""
An exceptional run of answers.
"""


@dataclass(frozen=True)
class Chosen:
    """
    The candidate to put to a learner.
    """

    index: int
    """
    Its position among the candidates, from 0.
    """
    p: float
    """
    The predicted chance of success.
    """
    shortfall: Shortfall | None
    turn_id: int
    aim: float
    """
    The chance that was aimed at.
    """
    reason: Reason


@dataclass(frozen=True)
class Estimate:
    """
    A number in rating points, and how far off it may be.
    """

    rating: float
    deviation: float
    """
    The true number is within two of these about 95 times in 100.
    """


@dataclass(frozen=True)
class Difficulty:
    rating: float
    """
    The rating of the level that would suit the learner best.
    """


@dataclass(frozen=True)
class FeatureEffect:
    """
    What one value of a feature adds, against the typical value, or against an item that lacks the feature.
    """

    value: float
    points: float
    deviation: float


@dataclass(frozen=True)
class Retries:
    """
    How retries go in this game.
    """

    tries: float
    """
    The mean number of tries of a player who never gives up.
    """
    gain: Estimate
    """
    How much easier the second try is than the first.
    """


@dataclass(frozen=True)
class RatedDomain:
    domain: str
    rating: float
    deviation: float
    answers: int
    forgotten: float
    """
    The points that are lost for now, through lack of practice.
    """


@dataclass(frozen=True)
class Chances:
    p: list[float]
    """
    The learner's chance of success on each item.
    """


@dataclass(frozen=True)
class Mastery:
    p: float
    """
    The chance that they have mastered it.
    """


@dataclass(frozen=True)
class DueItem:
    """
    An item that a learner has met, and may well miss.
    """

    item: str
    p: float
    """
    Their chance on it.
    """


@dataclass(frozen=True)
class NextReview:
    due: float | None
    """
    It is null unless the learner has answered the item under the rule `review`.
    """


@dataclass(frozen=True)
class RatedLearner:
    """
    One line of the list of learners.
    """

    learner: str
    rating: float
    deviation: float
    answers: int
    cohort: str | None
    last_played: float | None


@dataclass(frozen=True)
class Unloaded:
    """
    A learner who has left the coach.
    """

    state: str
    """
    The learner, as text to store.
    """
    evidence: list[str]
    """
    What their answers during the visit say about the items. No coach has absorbed it yet.
    """


@dataclass(frozen=True)
class Exported:
    state: str


@dataclass(frozen=True)
class Absorbed:
    ok: bool
    absorbed: int
    """
    How many pieces were new.
    """


@dataclass(frozen=True)
class Calibrated:
    calibration: str


@dataclass(frozen=True)
class Forecasts:
    """
    A list for each column, in the order of the rows.
    """

    p: list[float]
    """
    Each row's chance of success, worked out before its answer was seen.
    """
    rating: list[float]
    """
    The learner's rating just after that answer.
    """
    deviation: list[float]


GrowthVerdict: TypeAlias = Literal[
    "improved", "fell_back", "unclear", "confounded", "too_few_answers"
]
"""
`confounded` means that a change in the learner cannot be told from one in the items' difficulty.
"""


@dataclass(frozen=True)
class Fitted:
    priors: dict[str, float]
    """
    The standard deviation of each layer of the model, for `start`.
    """


@dataclass(frozen=True)
class Simulation:
    """
    What a simulated class met.
    """

    chances: list[list[float]]
    """
    For each child, their true chance on each item that they were given.
    """
    success: float
    """
    The share of right answers.
    """
    bias: float
    """
    The mean true chance, less the target.
    """
    gap: float
    """
    How far one item's true chance is from the target, as a mean.
    """
    harsh: float
    """
    The share of items whose true chance was over 0.3 under the target.
    """


@dataclass(frozen=True)
class KnobSetting:
    """
    The setting for the next round.
    """

    value: float
    level: int | None
    """
    On a knob with `levels`, its place among them, from 0 for the easiest.
    """
    p: float
    """
    The predicted chance of success, or of a second with no setback.
    """
    shortfall: Shortfall | None


Number: TypeAlias = int | float
"""
A typed parser may refuse `5.0` for an integer.
"""


@dataclass(frozen=True)
class Picked:
    """
    The candidate to play.
    """

    index: int
    """
    The position of the candidate to play, from 0.
    """
    values: dict[str, Number]
    p: float
    """
    Its predicted chance.
    """
    shortfall: Shortfall | None
    chances: list[float]
    """
    Each candidate's predicted chance.
    """


@dataclass(frozen=True)
class Importance:
    importance: dict[str, float]
    """
    For each setting, the log-odds of a win that are lost from its easiest value to its hardest.
    """


@dataclass(frozen=True)
class Rating:
    rating: float
    deviation: float | None
    """
    Elo has none.
    """


@dataclass(frozen=True)
class RatedTeams:
    teams: list[list[Rating]]


@dataclass(frozen=True)
class Chance:
    """
    How a match is expected to go.
    """

    p: float
    """
    The expected score of `a`, in which a draw counts as half.
    """
    draw: float | None
    """
    The chance of a draw. Only the system `ladder` has it.
    """


@dataclass(frozen=True)
class Standing:
    """
    A line of a leaderboard.
    """

    player: str
    rating: float
    deviation: float | None
    games: int
    provisional: bool
    """
    Whether they have played under ten games, or met far fewer players than the others have.
    """
    inactive: bool
    """
    Whether they have not played for a year.
    """
    group: int
    """
    From 0 for the main group. No chain of matches links players of different groups.
    """


@dataclass(frozen=True)
class Learnt:
    """
    What has been learnt about the game.
    """

    advantage: float
    """
    What the home side's advantage is worth, in points.
    """
    daily_drift: float
    """
    How many points a skill typically moves in a day.
    """


@dataclass(frozen=True)
class Pairs:
    pairs: list[list[str]]
    """
    Those who should play now, two by two.
    """


@dataclass(frozen=True)
class FairTeams:
    teams: list[list[str]]


@dataclass(frozen=True)
class TeamChances:
    """
    How a match of teams is expected to go.
    """

    p: list[float]
    """
    Each team's chance of coming first, were ties broken by lot.
    """
    quality: float
    """
    How close it should be, from 0 to 1.
    """


@dataclass(frozen=True)
class DatedRating:
    """
    A player's skill on one day.
    """

    at: float
    rating: float
    deviation: float


@dataclass(frozen=True)
class Entropy:
    """
    How widely play spreads, from 0 for one tile to 1 for all alike. With no visits there is none.
    """

    entropy: float | None
    corrected: float | None
    """
    What a very long game would give, since a short one reads low.
    """


@dataclass(frozen=True)
class Walk:
    path: list[int]
    """
    Tiles are numbered along each row, from 0.
    """
    entropy: float | None
    """
    That of its latest 100 steps, which may fall short of the aim.
    """


@dataclass(frozen=True)
class TileStatus:
    """
    How a tile game stands.
    """

    lit: int | None
    """
    The tile to light. Tiles are numbered along each row, from 0.
    """
    hits: int
    bugs: int
    """
    Those that were smashed or got away.
    """
    speed: float
    """
    Bugs a second.
    """
    shortfall: Shortfall | None
    left: float
    """
    Seconds until the game is over.
    """
    wait: float
    """
    Seconds until the next tick is needed, if nobody presses.
    """
    over: bool
    response: float | None
    """
    The mean seconds from a bug's showing to its hit.
    """


Verdict: TypeAlias = Literal["hit", "miss", "repeat", "not_playing"]
"""
What a press came to. A `repeat` is a bounce, and does not count.
"""


@dataclass(frozen=True)
class Begun:
    ok: bool
    pairs: int
    """
    How many answers were kept.
    """
    set_aside: int
    """
    How many of those do not apply to these settings, and wait for a declaration that suits them.
    """
    dropped: int
    """
    How many were discarded, which only `restart` does.
    """


@dataclass(frozen=True)
class Pair:
    """
    Two games, of which `a` is to be played first.
    """

    a: dict[str, float]
    b: dict[str, float]


@dataclass(frozen=True)
class Design:
    sittings: list[list[Pair]]
    """
    For each judge, two games in one order and then in the other.
    """


@dataclass(frozen=True)
class Preference:
    p: float
    """
    The chance that a judge prefers `a`.
    """


@dataclass(frozen=True)
class Camp:
    """
    Judges who like much the same game.
    """

    judges: list[str]
    values: dict[str, float]
    ranges: dict[str, list[float]]
    """
    Two ends that hold the ideal value about four times in five.
    """
    regret: float
    """
    The share of the attainable fun that these settings are expected to miss.
    """
    resolution: float
    """
    The width of the narrowest peak that the study would have met, as a share of each range.
    """
    settled: bool
    """
    Whether the study has looked over its ranges, and more pairs will add little.
    """


@dataclass(frozen=True)
class Start:
    target: float | None = None
    """
    The rate of success to hold, from 0.01 to 0.99. By default, 0.7.
    """
    policy: Policy | None = None
    seed: int | None = None
    """
    One seed and one series of requests give one series of replies. By default it is random.
    """
    priors: dict[str, Any] | None = None
    """
    Standard deviations of the model's layers, by name, as `fit` gives them.
    """
    timing: Timing | None = None
    time_limit: float | None = None
    """
    The seconds that players are shown, for the timing `high_speed_high_stakes`.
    """
    strict: bool | None = None
    """
    Whether to refuse unknown fields, as a new service does. By default it stays as it is.
    """


@dataclass(frozen=True)
class Load:
    state: Any
    expect: Part | None = None
    """
    Refuses a save that has other parts but not this one.
    """
    seed: int | None = None
    """
    Draws from this seed from now on.
    """


@dataclass(frozen=True)
class AddItems:
    items: list[Item]
    replace: bool | None = None
    """
    Lets an item differ from the one that has its id. What was learnt about it stays.
    """
    drop_others: bool | None = None
    """
    Makes these the whole bank. Any other item is dropped, with what was learnt about it.
    """


@dataclass(frozen=True)
class SetRepeats:
    rule: RepeatRule
    answers: int | None = None
    """
    For the rule `after`, how many other answers must come between.
    """


@dataclass(frozen=True)
class Configure:
    """
    A field that is left out stays as it is.
    """

    take_backs: bool | None = None
    """
    Lets each learner's latest answer be taken back or regraded. It doubles a learner's size.
    """
    adaptation: Adaptation | None = None
    domain_policy: Sharing | None = None
    domain_mix: dict[str, Any] | None = None
    """
    In place of `domain_policy`, each domain's share of the turns. Others are never served.
    """
    sitting_gap: float | None = None
    """
    The seconds of pause after which a new sitting begins. At first, an hour.
    """
    memory_items: int | None = None
    """
    How many items each learner remembers. At first, 2,048. It comes with `memory_domains`.
    """
    memory_domains: int | None = None
    """
    How many domains each learner remembers. At first, 256.
    """
    thesis_signals: bool | None = None
    """
    Whether signals follow the thesis's rules.
    """
    gain: float | None = None
    """
    How strongly each learner's own rate is steered, from 0 to 1. At first, 0.06.
    """
    exploration: float | None = None
    """
    The share of turns that may go to little-known items. At first, 0.1.
    """


@dataclass(frozen=True)
class Choose:
    learner: str
    at: float
    candidates: list[Candidate]
    target: float | None = None
    """
    The chance of success to aim at, this time only.
    """
    target_tries: float | None = None
    """
    In place of `target`, the mean number of tries that the level should take.
    """


@dataclass(frozen=True)
class Simulate:
    selector: Selector | None = None
    learners: int | None = None
    """
    By default, 22.
    """
    sittings: list[int] | None = None
    """
    The number of answers in each sitting. By default, 20 and 20.
    """
    rating: float | None = None
    """
    The rating that the selector is told that the children have. By default it is told none.
    """
    offset: float | None = None
    """
    How much stronger they truly are than that, or else than the middle of the bank.
    """
    seed: int | None = None
    """
    One seed gives every selector the same class.
    """


@dataclass(frozen=True)
class AddKnob:
    learner: str
    min: float
    max: float
    start: float
    """
    The first setting. It counts until the knob has been played.
    """
    knob: str | None = None
    higher_is_easier: bool | None = None
    """
    By default, higher is harder.
    """
    scale: KnobScale | None = None
    levels: int | None = None
    """
    Keeps to so many evenly spaced settings.
    """
    max_step: float | None = None
    """
    The most that one round or one second moves it, as a share of the range.
    """
    max_easing: MaxEasing | None = None
    seconds_per_setback: float | None = None
    """
    Makes it a knob for play without rounds, which holds this mean time between setbacks.
    """
    choices: int | None = None
    """
    The number of answers that the player picks from, if a guess can be right.
    """
    restart: bool | None = None
    """
    Discards what the knob has learnt.
    """


@dataclass(frozen=True)
class Setting:
    """
    A setting of an arena.
    """

    name: str
    min: float
    max: float
    scale: SettingScale | None = None
    preferred: float | None = None
    """
    The value to stay near where the target allows.
    """
    max_step: float | None = None
    """
    The most that one round or one second moves it, as a share of the range.
    """
    frozen: float | None = None
    """
    Holds it at this value.
    """
    circumstance: bool | None = None
    """
    Makes it a circumstance, such as the side, which the game gives. Where it is left out it is `min`.
    """
    higher_is_easier: bool | None = None
    """
    By default, higher is harder.
    """


@dataclass(frozen=True)
class AddLadder:
    """
    A field that is left out stays as it is.
    """

    system: RatingSystem | None = None
    advantage: float | None = None
    """
    What the home side's advantage is worth, in rating points. Without it, the system `ladder` learns that.
    """
    k: float | None = None
    """
    The most that a match moves an Elo rating.
    """
    restart: bool | None = None
    """
    Discards the ratings and the settings.
    """


@dataclass(frozen=True)
class Queue:
    waiting: list[Waiting]
    at: float
    patience: float | None = None
    """
    The seconds after which a player accepts any opponent. By default, 60.
    """


@dataclass(frozen=True)
class AddStudy:
    settings: list[StudiedSetting]
    restart: bool | None = None


@dataclass(frozen=True)
class Preferred:
    judge: str
    a: dict[str, float]
    b: dict[str, float]
    preferred: Side


@dataclass(frozen=True)
class Bank:
    items: list[RatedItem]


@dataclass(frozen=True)
class Turn:
    """
    An item to put to a learner.
    """

    item: str
    p: float
    """
    The predicted chance of success.
    """
    shortfall: Shortfall | None
    turn_id: int
    aim: float
    """
    The chance that was aimed at.
    """
    reason: Reason


@dataclass(frozen=True)
class Worksheet:
    turns: list[Turn]


@dataclass(frozen=True)
class Placement:
    turn: Turn | None
    """
    The next item of the test, or null once it is over.
    """


@dataclass(frozen=True)
class Feedback:
    """
    The learner after an answer.
    """

    rating: float
    deviation: float
    """
    The true rating is within two of these about 95 times in 100.
    """
    signals: list[Signal]
    evidence: str | None = None
    """
    Only if `share` was asked for.
    """


@dataclass(frozen=True)
class RatedCandidates:
    candidates: list[Estimate]
    """
    Each one's difficulty.
    """


@dataclass(frozen=True)
class LearntFeature:
    """
    What one feature adds to an item's difficulty, with the others held equal.
    """

    name: str
    correction: bool
    """
    Whether it is about items with a declared difficulty, and so only corrects that.
    """
    range: list[float]
    """
    The values between which it was learnt.
    """
    step: float
    points: float
    """
    The rating points that one `step` more adds, and the standard deviation of that.
    """
    deviation: float
    text: str
    """
    All of that in a sentence.
    """
    curve: list[FeatureEffect]
    """
    The effect at evenly spaced values of the range, which shows a bend or a hump.
    """


@dataclass(frozen=True)
class Report:
    """
    How a learner stands.
    """

    rating: float
    deviation: float
    answers: int
    score: int
    """
    A number to show to a child.
    """
    domains: list[RatedDomain]
    open: list[Turn]
    """
    The turns that wait for an answer.
    """
    step: int | None
    """
    Under a pacing curve, the position of their next turn on it, from 0.
    """


@dataclass(frozen=True)
class Due:
    items: list[DueItem]
    """
    The weakest first.
    """


@dataclass(frozen=True)
class Learners:
    learners: list[RatedLearner]


@dataclass(frozen=True)
class LearnerGrowth:
    """
    How one learner changed from their first answer to their last.
    """

    learner: str
    verdict: GrowthVerdict
    change: Estimate | None
    """
    The points gained, where they can be told.
    """


@dataclass(frozen=True)
class Round:
    """
    The settings for the next round.
    """

    values: dict[str, Number]
    p: float
    """
    The predicted chance of a win, or of a second with no setback.
    """
    shortfall: Shortfall | None


@dataclass(frozen=True)
class RatedMatch:
    """
    Both players after a match.
    """

    p: float
    """
    The score that was expected of `a`.
    """
    a: Rating
    b: Rating


@dataclass(frozen=True)
class Leaderboard:
    players: list[Standing]


@dataclass(frozen=True)
class History:
    """
    Ratings from earlier and later matches alike.
    """

    players: list[Standing]
    """
    The leaderboard at the latest match.
    """
    curves: dict[str, list[DatedRating]]
    """
    Each player's skill on each day that they played, oldest first.
    """
    advantage: float
    """
    What the home side's advantage is worth, in points.
    """
    daily_drift: float
    """
    How many points a skill typically moves in a day.
    """


@dataclass(frozen=True)
class Pressed:
    verdict: Verdict


@dataclass(frozen=True)
class Best:
    """
    The best settings so far.
    """

    values: dict[str, float]
    ranges: dict[str, list[float]]
    """
    Two ends that hold the ideal value about four times in five.
    """
    regret: float
    """
    The share of the attainable fun that these settings are expected to miss.
    """
    resolution: float
    """
    The width of the narrowest peak that the study would have met, as a share of each range.
    """
    settled: bool
    """
    Whether the study has looked over its ranges, and more pairs will add little.
    """
    pairs: int
    """
    How many answers it rests on.
    """
    camps: list[Camp]
    """
    Groups of judges who want different games. One judge's `best` has none.
    """
    warnings: list[str]


@dataclass(frozen=True)
class AddArena:
    settings: list[Setting]
    variety: float | None = None
    """
    How much rounds of equal difficulty differ, from 0 to 0.5.
    """
    max_easing: MaxEasing | None = None
    seconds_per_setback: float | None = None
    """
    Makes it an arena for play without rounds, which holds this mean time between setbacks.
    """
    restart: bool | None = None
    """
    Discards what has been learnt about the game and its players.
    """


@dataclass(frozen=True)
class LearntFeatures:
    features: list[LearntFeature]


@dataclass(frozen=True)
class Growths:
    learners: list[LearnerGrowth]


@dataclass(frozen=True)
class Requests:
    start: Start
    target: SetTarget
    save: Save
    load: Load
    items: AddItems
    retire: AboutItems
    restore: AboutItems
    reset: AboutItems
    bank: Nothing
    repeats: SetRepeats
    pacing: SetPacing
    configure: Configure
    learner: AddLearner
    session: Moment
    next: Ask
    worksheet: AskMany
    placement: Place
    answer: Answered
    take_back: AboutLearner
    regrade: Regrade
    withdraw: AboutTurn
    choose: Choose
    rate: RateCandidates
    difficulty: AskDifficulty
    features: Nothing
    retries: AskRetries
    report: Moment
    skill: AskSkill
    predict: Predict
    mastery: AskMastery
    due: AskDue
    review: AboutItem
    learners: AskLearners
    visit: BeginVisit
    unload: AboutLearner
    forget: AboutLearner
    export: AboutLearner
    import_: Import
    absorb: Absorb
    calibration: Nothing
    adopt: Adopt
    replay: Log
    growth: Log
    fit: Log
    simulate: Simulate
    knob: AddKnob
    setting: AboutKnob
    played: Played
    freeze: Freeze
    arena: AddArena
    round: Party
    pick: Offer
    outcome: Fought
    importance: AboutImportance
    ladder: AddLadder
    player: Entrant
    match: Match
    teams: TeamMatch
    chance: Fixture
    rating: AboutPlayer
    leaderboard: AskBoard
    learnt: Nothing
    queue: Queue
    fair_teams: Lobby
    team_chances: TeamFixture
    history: MatchList
    entropy: Visits
    walk: AskWalk
    tiles: AddTiles
    tick: Tick
    press: Press
    study: AddStudy
    pair: Judge
    all_pairs: Games
    prefer: Preferred
    rank: Ranked
    compare: TwoGames
    best: AboutJudge


@dataclass(frozen=True)
class Replies:
    start: Done
    target: Done
    save: Saved
    load: Done
    items: Done
    retire: Done
    restore: Done
    reset: Done
    bank: Bank
    repeats: Done
    pacing: Done
    configure: Done
    learner: Done
    session: Done
    next: Turn
    worksheet: Worksheet
    placement: Placement
    answer: Feedback
    take_back: Done
    regrade: Feedback
    withdraw: Done
    choose: Chosen
    rate: RatedCandidates
    difficulty: Difficulty
    features: LearntFeatures
    retries: Retries
    report: Report
    skill: Estimate
    predict: Chances
    mastery: Mastery
    due: Due
    review: NextReview
    learners: Learners
    visit: Done
    unload: Unloaded
    forget: Done
    export: Exported
    import_: Done
    absorb: Absorbed
    calibration: Calibrated
    adopt: Done
    replay: Forecasts
    growth: Growths
    fit: Fitted
    simulate: Simulation
    knob: KnobSetting
    setting: KnobSetting
    played: KnobSetting
    freeze: KnobSetting
    arena: Done
    round: Round
    pick: Picked
    outcome: Done
    importance: Importance
    ladder: Done
    player: Done
    match: RatedMatch
    teams: RatedTeams
    chance: Chance
    rating: Rating
    leaderboard: Leaderboard
    learnt: Learnt
    queue: Pairs
    fair_teams: FairTeams
    team_chances: TeamChances
    history: History
    entropy: Entropy
    walk: Walk
    tiles: Done
    tick: TileStatus
    press: Pressed
    study: Begun
    pair: Pair
    all_pairs: Design
    prefer: Done
    rank: Done
    compare: Preference
    best: Best


@dataclass(frozen=True)
class Protocol:
    requests: Requests
    replies: Replies
