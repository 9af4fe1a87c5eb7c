//! Any rating system as a learner model: an answer is a match against the item.

use playfit_core::internal::math::{logit, sqrt};
use playfit_core::{Conditions, Estimate, RatingSystem, Real, Score, Timestamp};

use super::effect::Sum;
use super::interface::{Absorbed, ItemView, Model, Response, Start};
use super::tuning::{DOUBTFUL_DEVIATION, GUESSED_DEVIATION, NEWCOMER_DEVIATION, USUAL_INFORMATION};
use super::units::{LogOdds, Logits, Points};
use crate::items::Key;
use crate::limits::MOST_REMEMBERED;
use crate::storage::Recent;

#[derive(Clone, Debug)]
pub struct Counted<R> {
    pub(crate) rating: R,
    pub(crate) answers: u32,
}

#[derive(Clone, Debug)]
pub struct RatedSkill<R> {
    pub(crate) overall: Counted<R>,
    pub(crate) domains: Recent<Counted<R>, MOST_REMEMBERED>,
}

#[derive(Clone, Debug)]
pub struct RatedItem<R> {
    pub(crate) side: Counted<R>,
    pub(crate) last_played: Timestamp,
}

/// The learner's side of a match that is yet to be played.
#[derive(Debug)]
pub struct Contender<R> {
    side: Counted<R>,
    now: Timestamp,
}

/// The learner's side of a match that was played.
#[derive(Clone, Debug)]
pub struct Match<R> {
    pub(crate) learner: R,
    pub(crate) score: Score,
    pub(crate) at: Timestamp,
}

fn started<S: RatingSystem>(system: &S, rating: Points, deviation: Points) -> S::Rating {
    system.rating_from(Estimate::saturating(Real::of(rating.0), Real::of(deviation.0)))
}

fn with_deviation<S: RatingSystem>(system: &S, rating: &S::Rating, to: Points) -> S::Rating {
    started(system, Points(system.points(rating).as_f64()), to)
}

fn estimate<S: RatingSystem>(system: &S, side: &Counted<S::Rating>, now: Timestamp) -> Estimate {
    let implied = || {
        let information = USUAL_INFORMATION * f64::from(side.answers);
        Logits(1.0 / sqrt(1.0 / f64::from(NEWCOMER_DEVIATION.variance()) + information)).points().0
    };
    let deviation = system.deviation(&side.rating, now).map_or_else(implied, Real::as_f64);
    Estimate::saturating(system.points(&side.rating).as_f64(), deviation)
}

fn doubted<S: RatingSystem>(system: &S, rating: &S::Rating, now: Timestamp) -> S::Rating {
    match system.deviation(rating, now) {
        Some(deviation) if Points(deviation.as_f64()) < DOUBTFUL_DEVIATION => {
            with_deviation(system, rating, DOUBTFUL_DEVIATION)
        }
        _ => rating.clone(),
    }
}

/// The rating that meets items of this domain.
fn side<S: RatingSystem>(
    system: &S,
    skill: &RatedSkill<S::Rating>,
    domain: Option<Key>,
    now: Timestamp,
) -> Counted<S::Rating> {
    let Some(domain) = domain else { return skill.overall.clone() };
    let fresh = || Counted { rating: doubted(system, &skill.overall.rating, now), answers: 0 };
    skill.domains.get(domain).cloned().unwrap_or_else(fresh)
}

/// The rating that meets items of all these domains: the mean of the learner's ratings in them.
fn mean_side<S: RatingSystem>(
    system: &S,
    skill: &RatedSkill<S::Rating>,
    domains: &[Key],
    now: Timestamp,
) -> Counted<S::Rating> {
    if domains.len() < 2 {
        return side(system, skill, domains.first().copied(), now);
    }
    let (share, mut rating, mut deviation, mut answers) = (1.0 / domains.len() as f64, 0.0, 0.0, 0);
    for &domain in domains {
        let side = side(system, skill, Some(domain), now);
        let known = estimate(system, &side, now);
        rating += share * known.rating();
        deviation += share * known.deviation();
        answers += side.answers / domains.len() as u32;
    }
    Counted { rating: started(system, Points(rating), Points(deviation)), answers }
}

/// An item as a system should see it. Items do not change while nobody plays them.
fn opponent<S: RatingSystem>(system: &S, item: &RatedItem<S::Rating>, now: Timestamp) -> S::Rating {
    let rating = &item.side.rating;
    match system.deviation(rating, item.last_played) {
        Some(then) if system.deviation(rating, now) != Some(then) => {
            with_deviation(system, rating, Points(then.as_f64()))
        }
        _ => rating.clone(),
    }
}

/// The learner's rating after the match, and the item's.
fn play<S: RatingSystem>(
    system: &S,
    Match { learner, score, at }: &Match<S::Rating>,
    item: &ItemView<'_, RatedItem<S::Rating>>,
) -> [S::Rating; 2] {
    let (opponent, floor) = (opponent(system, item.state, *at), item.guess_floor);
    let mut score = score.get();
    if floor > 0.0 {
        // A right answer earns the chance that it was known and not guessed.
        let known = system.chance(learner, &opponent, Conditions::at(*at)).get().as_f64();
        score *= known / (floor + (1.0 - floor) * known);
    }
    let score = Score::saturating(Real::of(score));
    let rated = system.rate(learner, &opponent, score, Conditions::at(*at));
    [rated.first, rated.second]
}

impl<S: RatingSystem> Model for S {
    type Population = ();
    type Item = RatedItem<S::Rating>;
    type Skill = RatedSkill<S::Rating>;
    type Outlook = Contender<S::Rating>;
    type Lesson = Match<S::Rating>;

    fn new_population(&self) {}

    fn new_item(&self, start: &Start<'_>, _: bool) -> Self::Item {
        let usual = if start.declared { GUESSED_DEVIATION } else { NEWCOMER_DEVIATION };
        let rating = started(self, start.rating, start.deviation_or(usual));
        RatedItem { side: Counted { rating, answers: 0 }, last_played: Timestamp::ZERO }
    }

    fn new_skill(&self, (): &(), start: &Start<'_>) -> Self::Skill {
        let usual = self.deviation(&self.new_rating(), Timestamp::ZERO);
        let usual = usual.map_or(NEWCOMER_DEVIATION, |deviation| Points(deviation.as_f64()));
        let rating = started(self, start.rating, start.deviation.unwrap_or(usual));
        RatedSkill { overall: Counted { rating, answers: 0 }, domains: Recent::new() }
    }

    fn own_difficulty(&self, item: &Self::Item) -> Points {
        Points(Estimate::saturating(self.points(&item.side.rating).as_f64(), 1.0).rating())
    }

    fn redeclared(
        &self,
        (): &(),
        old: &ItemView<'_, Self::Item>,
        fresh: &ItemView<'_, Self::Item>,
    ) -> Self::Item {
        if old.state.side.answers > 0 { old.state.clone() } else { fresh.state.clone() }
    }

    fn difficulty(&self, (): &(), item: &ItemView<'_, Self::Item>) -> Estimate {
        estimate(self, &item.state.side, item.state.last_played)
    }

    fn rating(&self, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate {
        estimate(self, &side(self, skill, domain, now), now)
    }

    fn answers_in(&self, skill: &Self::Skill, domain: Key) -> u32 {
        skill.domains.get(domain).map_or(0, |side| side.answers)
    }

    fn tried_domains(&self, skill: &Self::Skill) -> impl Iterator<Item = Key> {
        skill.domains.keys()
    }

    fn start_outlook(
        &self,
        (): &(),
        skill: &Self::Skill,
        domains: &[Key],
        now: Timestamp,
    ) -> Self::Outlook {
        Contender { side: mean_side(self, skill, domains, now), now }
    }

    fn refocus(
        &self,
        outlook: &mut Self::Outlook,
        skill: &Self::Skill,
        domains: &[Key],
        now: Timestamp,
    ) {
        outlook.side = mean_side(self, skill, domains, now);
    }

    fn strength(&self, Contender { side, now }: &Self::Outlook) -> Sum {
        let skill = estimate(self, side, *now);
        let keeps_deviation = self.deviation(&side.rating, *now).is_some();
        let variance = if keeps_deviation { Points(skill.deviation()).variance() } else { 0.0 };
        Sum { mean: Points(skill.rating()).logits().0, variance }
    }

    fn log_odds(
        &self,
        _: &Self::Skill,
        Contender { side, now }: &Self::Outlook,
        item: &ItemView<'_, Self::Item>,
    ) -> LogOdds {
        let opponent = opponent(self, item.state, *now);
        let chance = self.chance(&side.rating, &opponent, Conditions::at(*now));
        Logits(logit(chance.get().as_f64().clamp(1e-15, 1.0 - 1e-15)))
    }

    fn observe(
        &self,
        skill: &mut Self::Skill,
        Contender { side: blend, now }: &mut Self::Outlook,
        item: &ItemView<'_, Self::Item>,
        response: &Response<'_>,
    ) -> Self::Lesson {
        let played = |learner| Match { learner, score: response.answer.score(), at: *now };
        let after = |side: &Counted<S::Rating>| {
            let [rating, _] = play(self, &played(side.rating.clone()), item);
            Counted { rating, answers: side.answers.saturating_add(1) }
        };
        for &domain in item.domains {
            let rated = after(&side(self, skill, Some(domain), *now));
            skill.domains.set_within(response.memory.domains, domain, rated, drop);
        }
        skill.overall = after(&skill.overall);
        played(blend.rating.clone())
    }

    fn absorb(
        &self,
        (): &mut (),
        item: &ItemView<'_, Self::Item>,
        lesson: &Self::Lesson,
    ) -> Absorbed<Self::Item> {
        let [_, rating] = play(self, lesson, item);
        let side = Counted { rating, answers: item.state.side.answers.saturating_add(1) };
        let state = RatedItem { side, last_played: lesson.at };
        Absorbed { state, group_errors: item.group_errors, forecast: None }
    }

    fn reopen(&self, skill: &mut Self::Skill, now: Timestamp) {
        skill.overall.rating = doubted(self, &skill.overall.rating, now);
        for (_, side) in skill.domains.iter_mut() {
            side.rating = doubted(self, &side.rating, now);
        }
    }
}
