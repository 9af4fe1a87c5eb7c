//! Any rating system as a learner model: an answer is a match against the item.

use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{USUAL_INFORMATION, sqrt};
use playfit_core::{
    Conditions, Estimate, Key, Logits, Points, Probability, RatingSystem, Real, Score, Timestamp,
};

use crate::effect::Effect;
use crate::interface::{
    ItemView, LearnerModel, Outlook, Refinements, Response, Start, chance_at, finite_log_odds,
};
use crate::storage::Recent;
#[cfg(feature = "serde")]
use crate::storage::Value;
use crate::tuning::{DOUBTFUL_DEVIATION, GUESSED_DEVIATION, NEWCOMER_DEVIATION};

/// A rating, and the number of answers behind it.
#[derive(Clone, Debug)]
pub struct Counted<R> {
    rating: R,
    answers: u32,
}

#[derive(Clone, Debug)]
pub struct RatedSkill<R> {
    overall: Counted<R>,
    domains: Recent<Counted<R>>,
}

#[derive(Clone, Debug)]
pub struct RatedItem<R> {
    side: Counted<R>,
    last_played: Timestamp,
}

/// The learner's side of a match that was played.
#[derive(Clone, Debug)]
pub struct Match<R> {
    learner: R,
    score: Score,
    at: Timestamp,
}

saved_fields! {
    #[codecs(serde)]
    #[parts(R)]
    impl[R] Counted<R> as struct { rating, answers }

    #[codecs(tagged(FirstSkill<R>))]
    #[parts(R)]
    impl[R: Value] RatedSkill<R> as struct { overall, domains }

    #[codecs(tagged)]
    #[parts(R)]
    impl[R] RatedItem<R> as struct { side, last_played }

    #[codecs(tagged)]
    #[parts(R)]
    impl[R] Match<R> as struct { learner, score, at }
}

/// Format 1 of a [`RatedSkill`].
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(bound = "R: serde::de::DeserializeOwned")]
struct FirstSkill<R> {
    overall: Counted<R>,
    domains: crate::storage::Format1Map<Counted<R>>,
}

#[cfg(feature = "serde")]
impl<R: Value> TryFrom<FirstSkill<R>> for RatedSkill<R> {
    type Error = playfit_core::Error;

    fn try_from(old: FirstSkill<R>) -> Result<Self, Self::Error> {
        Ok(Self { overall: old.overall, domains: old.domains.open(|side| side)? })
    }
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

/// The rating with its deviation raised to at least [`DOUBTFUL_DEVIATION`].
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
    let (opponent, floor) = (opponent(system, item.state, *at), item.guess_floor.get());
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

/// An answer is a match between the learner and the item.
///
/// Items never count as idle. A learner has a rating for each domain, which starts from their overall
/// one, and the mean of those in an item's domains gives its chance. Response times, cohorts and
/// forgetting play no part. If the system keeps no deviation, the model reports the standard error
/// that the number of answers implies.
impl<S: RatingSystem> LearnerModel for S {
    type Population = ();
    type Item = RatedItem<S::Rating>;
    type Skill = RatedSkill<S::Rating>;
    type Lesson = Match<S::Rating>;

    fn new_item(&self, start: &Start<'_>) -> Self::Item {
        let usual = if start.is_declared { GUESSED_DEVIATION } else { NEWCOMER_DEVIATION };
        let rating = started(self, start.rating, start.deviation_or(usual, 1.0));
        RatedItem { side: Counted { rating, answers: 0 }, last_played: Timestamp::ZERO }
    }

    fn new_skill(&self, (): &(), start: &Start<'_>) -> Self::Skill {
        let usual = self.deviation(&self.new_rating(), Timestamp::ZERO);
        let usual = usual.map_or(NEWCOMER_DEVIATION, |deviation| Points(deviation.as_f64()));
        let rating = started(self, start.rating, start.deviation.unwrap_or(usual));
        RatedSkill { overall: Counted { rating, answers: 0 }, domains: Recent::new() }
    }

    fn difficulty(&self, (): &(), item: &ItemView<'_, Self::Item>) -> Estimate {
        estimate(self, &item.state.side, item.state.last_played)
    }

    fn rating(&self, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate {
        estimate(self, &side(self, skill, domain, now), now)
    }

    fn predict(
        &self,
        (): &(),
        skill: &Self::Skill,
        item: &ItemView<'_, Self::Item>,
        now: Timestamp,
    ) -> Probability {
        let side = mean_side(self, skill, item.domains, now);
        chance_at(
            Contender { system: self, skill, side, now }.log_odds(item),
            item.guess_floor.get(),
        )
    }

    fn observe(
        &self,
        (): &(),
        skill: &mut Self::Skill,
        item: &ItemView<'_, Self::Item>,
        &Response { answer, now, memory, .. }: &Response<'_>,
    ) -> Self::Lesson {
        let played = |learner| Match { learner, score: answer.score(), at: now };
        let after = |side: &Counted<S::Rating>| {
            let [rating, _] = play(self, &played(side.rating.clone()), item);
            Counted { rating, answers: side.answers.saturating_add(1) }
        };
        let lesson = played(mean_side(self, skill, item.domains, now).rating);
        for &domain in item.domains {
            let rated = after(&side(self, skill, Some(domain), now));
            skill.domains.set_within(memory.domains, domain, rated, drop);
        }
        skill.overall = after(&skill.overall);
        lesson
    }

    fn absorb(
        &self,
        (): &mut (),
        item: &ItemView<'_, Self::Item>,
        lesson: &Self::Lesson,
    ) -> Self::Item {
        let [_, rating] = play(self, lesson, item);
        let side = Counted { rating, answers: item.state.side.answers.saturating_add(1) };
        RatedItem { side, last_played: lesson.at }
    }

    fn refinements(&self) -> impl Refinements<Self> {
        RatingRefinements(self)
    }
}

struct RatingRefinements<'a, S>(&'a S);

impl<S: RatingSystem> Refinements<S> for RatingRefinements<'_, S> {
    fn model(&self) -> &S {
        self.0
    }

    fn outlook<'a>(
        &'a self,
        (): &'a (),
        skill: &'a RatedSkill<S::Rating>,
        now: Timestamp,
    ) -> impl Outlook<RatedItem<S::Rating>>
    where
        S: 'a,
    {
        Contender { system: self.0, skill, side: skill.overall.clone(), now }
    }

    fn doubt(&self, skill: &mut RatedSkill<S::Rating>, now: Timestamp) {
        skill.overall.rating = doubted(self.0, &skill.overall.rating, now);
        for (_, side) in skill.domains.iter_mut() {
            side.rating = doubted(self.0, &side.rating, now);
        }
    }

    fn answers_in(&self, skill: &RatedSkill<S::Rating>, domain: Key) -> Option<u32> {
        Some(skill.domains.get(domain).map_or(0, |side| side.answers))
    }

    fn tried_domains(&self, skill: &RatedSkill<S::Rating>) -> impl Iterator<Item = Key> {
        skill.domains.keys()
    }
}

/// The learner's side of matches that are yet to be played.
struct Contender<'a, S: RatingSystem> {
    system: &'a S,
    skill: &'a RatedSkill<S::Rating>,
    /// Their rating in the domains of the focus.
    side: Counted<S::Rating>,
    now: Timestamp,
}

impl<S: RatingSystem> Outlook<RatedItem<S::Rating>> for Contender<'_, S> {
    fn focus(&mut self, domains: &[Key]) {
        self.side = mean_side(self.system, self.skill, domains, self.now);
    }

    fn strength(&self) -> Effect {
        let skill = estimate(self.system, &self.side, self.now);
        let keeps_deviation = self.system.deviation(&self.side.rating, self.now).is_some();
        let variance = if keeps_deviation { Points(skill.deviation()).variance() } else { 0.0 };
        Effect::new(Points(skill.rating()).logits().0, variance)
    }

    fn log_odds(&self, item: &ItemView<'_, RatedItem<S::Rating>>) -> Logits<f64> {
        let opponent = opponent(self.system, item.state, self.now);
        let chance = self.system.chance(&self.side.rating, &opponent, Conditions::at(self.now));
        finite_log_odds(chance.get().as_f64())
    }
}
