"""Generated from the Rust types by datamodel-codegen: do not edit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Policy: TypeAlias = Literal["default", "bands"]
"""
How items are chosen: `bands` is the thesis's Glicko with its band rule, which keeps its own target.
"""


@dataclass(frozen=True)
class SetTarget:
    target: float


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


RepeatRule: TypeAlias = Literal["when_needed", "next_sitting", "unseen_first", "review"]
"""
When a learner may meet an item again.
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
class Visit:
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


@dataclass(frozen=True)
class AskMany:
    learner: str
    at: float
    count: int
    target: float | None = None
    domain: str | None = None
    domains: list[str] | None = None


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
class AboutItem:
    learner: str
    item: str


@dataclass(frozen=True)
class Nothing:
    pass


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


@dataclass(frozen=True)
class Export:
    learner: str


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


KnobScale: TypeAlias = Literal["linear", "log"]
"""
`log` suits a setting that works by ratios, such as a speed.
"""


@dataclass(frozen=True)
class AboutKnob:
    learner: str
    knob: str | None = None


@dataclass(frozen=True)
class Played:
    learner: str
    value: float
    correct: bool
    knob: str | None = None
    margin: float | None = None
    """
    How clear the win or the loss was, from 0 to 1.
    """


SettingScale: TypeAlias = Literal["linear", "log", "whole"]


@dataclass(frozen=True)
class Party:
    players: list[str]


@dataclass(frozen=True)
class Fought:
    players: list[str]
    values: dict[str, float]
    won: bool
    margin: float | None = None
    """
    How clear the win or the loss was, from 0 to 1.
    """


System: TypeAlias = Literal["elo", "glicko", "glicko2"]
"""
By default `glicko`, which alone rates teams.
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
class Fixture:
    a: str
    b: str
    at: float
    home: bool | None = None
    """
    Whether `a` has the advantage.
    """


@dataclass(frozen=True)
class Match:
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


@dataclass(frozen=True)
class AskBoard:
    at: float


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


@dataclass(frozen=True)
class Press:
    tile: int
    at: float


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


Side: TypeAlias = Literal["a", "b", "same"]


@dataclass(frozen=True)
class AboutJudge:
    judge: str | None = None


@dataclass(frozen=True)
class Done:
    ok: bool


@dataclass(frozen=True)
class Saved:
    state: Any


Shortfall: TypeAlias = Literal["nothing_easier", "nothing_harder"]
"""
Why the target cannot be met.
"""


@dataclass(frozen=True)
class Chosen:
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


Signal: TypeAlias = Literal["praise", "struggling", "rushing"]
"""
An exceptional run of answers.
"""


@dataclass(frozen=True)
class RatedDomain:
    domain: str
    rating: float
    deviation: float
    answers: int


@dataclass(frozen=True)
class NextReview:
    due: float | None
    """
    In Unix seconds; null unless the learner has answered the item under the rule `review`.
    """


@dataclass(frozen=True)
class RatedItem:
    """
    An item's difficulty, as now estimated.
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


@dataclass(frozen=True)
class Forecasts:
    p: list[float]
    """
    Each row's chance of success, worked out before its answer was seen.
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
class KnobSetting:
    """
    The setting for the next round.
    """

    value: float
    p: float
    """
    The predicted chance of success.
    """
    shortfall: Shortfall | None


Number: TypeAlias = int | float
"""
A typed parser may refuse `5.0` for an integer.
"""


@dataclass(frozen=True)
class Chance:
    p: float
    """
    The expected score of `a`.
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
    Whether they have played under ten games.
    """
    inactive: bool
    """
    Whether they have not played for a year.
    """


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


@dataclass(frozen=True)
class SetRepeats:
    rule: RepeatRule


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
    """
    The easiest setting.
    """
    max: float
    """
    The hardest setting.
    """
    start: float
    """
    The first setting. It counts until the knob has been played.
    """
    knob: str | None = None
    scale: KnobScale | None = None
    levels: int | None = None
    """
    Keeps to so many evenly spaced settings.
    """
    max_step: float | None = None
    """
    The most that one round moves it, as a share of the range.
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
    A setting of an arena. Higher is harder.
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
    The most that one round moves it, as a share of the range.
    """
    frozen: float | None = None
    """
    Holds it at this value.
    """


@dataclass(frozen=True)
class AddLadder:
    """
    A field that is left out stays as it is.
    """

    system: System | None = None
    advantage: float | None = None
    """
    What the home side's advantage is worth, in rating points.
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


@dataclass(frozen=True)
class Worksheet:
    turns: list[Turn]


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


@dataclass(frozen=True)
class Bank:
    items: list[RatedItem]


@dataclass(frozen=True)
class LearntFeatures:
    features: list[LearntFeature]


@dataclass(frozen=True)
class Round:
    """
    The settings for the next round.
    """

    values: dict[str, Number]
    p: float
    """
    The predicted chance of a win.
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
class Replies:
    start: Done
    target: Done
    save: Saved
    load: Done
    items: Done
    repeats: Done
    learner: Done
    session: Done
    next: Turn
    worksheet: Worksheet
    choose: Chosen
    answer: Feedback
    report: Report
    review: NextReview
    bank: Bank
    features: LearntFeatures
    replay: Forecasts
    simulate: Simulation
    export: Exported
    import_: Done
    absorb: Absorbed
    calibration: Calibrated
    adopt: Done
    knob: KnobSetting
    setting: KnobSetting
    played: KnobSetting
    arena: Done
    round: Round
    outcome: Done
    ladder: Done
    player: Done
    chance: Chance
    match: RatedMatch
    teams: RatedTeams
    leaderboard: Leaderboard
    entropy: Entropy
    walk: Walk
    tiles: Done
    tick: TileStatus
    press: Pressed
    study: Begun
    pair: Pair
    prefer: Done
    best: Best


@dataclass(frozen=True)
class AddArena:
    settings: list[Setting]
    variety: float | None = None
    """
    How much rounds of equal difficulty differ, from 0 to 0.5.
    """
    restart: bool | None = None
    """
    Discards what has been learnt about the game and its players.
    """


@dataclass(frozen=True)
class Requests:
    start: Start
    target: SetTarget
    save: Save
    load: Load
    items: AddItems
    repeats: SetRepeats
    learner: AddLearner
    session: Visit
    next: Ask
    worksheet: AskMany
    choose: Choose
    answer: Answered
    report: Visit
    review: AboutItem
    bank: Nothing
    features: Nothing
    replay: Log
    simulate: Simulate
    export: Export
    import_: Import
    absorb: Absorb
    calibration: Nothing
    adopt: Adopt
    knob: AddKnob
    setting: AboutKnob
    played: Played
    arena: AddArena
    round: Party
    outcome: Fought
    ladder: AddLadder
    player: Entrant
    chance: Fixture
    match: Match
    teams: TeamMatch
    leaderboard: AskBoard
    entropy: Visits
    walk: AskWalk
    tiles: AddTiles
    tick: Tick
    press: Press
    study: AddStudy
    pair: Judge
    prefer: Preferred
    best: AboutJudge


@dataclass(frozen=True)
class Protocol:
    requests: Requests
    replies: Replies
