//! One learner under the layered model: their start, their rating, and their chances.

use playfit_core::internal::check::{MAX_RATING, clamped};
use playfit_core::internal::codec::{HeapOnly, saved_fields};
use playfit_core::internal::math::{at_least, sqrt};
use playfit_core::{Estimate, Key, Logits, Points, Timestamp};

use super::domains::Blend;
use super::history::{Count, DomainHistory, ItemHistory};
use super::item::LayeredItem;
use super::parameters::{PARAMETERS, Parameter, Parameters};
use super::population::{Cohort, Population};
use super::recall::{PerRecall, RECALLS, Recall, Stamp, dot};
use super::scale::{Scale, scale_variance_at};
use super::sums::each;
use super::terms::{Own, Term, Terms, difficulties};
use super::tracked::Tracked;
use super::{Exposure, Layer, Layered, Reliance, limits};
use crate::effect::{Effect, Sum};
use crate::interface::{ItemView, Start};
use crate::storage::{Bounded, Heap, Storage};
use crate::tuning::*;

/// What the layered model knows of one learner. It is all on the scale of the items, so it can be read
/// with no population.
#[derive(Clone, Debug)]
pub struct Skill<S: Storage = Heap> {
    /// The overall rating that is reported, as their last answer left it.
    pub(crate) rating: Points,
    pub(crate) cohort: Key,
    /// Their copy of the parameters. The effects below were computed under these values.
    pub(crate) parameters: Parameters,
    /// Their skill across all domains, apart from passing form.
    pub(crate) lasting: Tracked,
    pub(crate) form: Tracked,
    /// How much quicker than others they are when right, in ln seconds.
    pub(crate) fluency: Effect,
    /// The mean of their leads in the domains, weighted by each one's share of the bank.
    pub(crate) across_domains: Logits,
    /// A running mean of what their history added to the items that they met.
    pub(crate) familiarity: Logits,
    /// Their number of answers, modulo 65,536. It tells how many answers ago an item was met.
    pub(crate) clock: u16,
    pub(crate) answers: Count,
    /// When they last answered. It is not the latest of all their times, or one from the future would
    /// hide every absence until then.
    pub(crate) last_answer: Option<Timestamp>,
    /// Where the clock stood before it went back. The clock's return to there is no absence.
    pub(crate) set_back_from: Option<Timestamp>,
    pub(crate) domains: Bounded<S::Domains<DomainHistory>>,
    pub(crate) items: Bounded<S::Items<ItemHistory>>,
    /// Set until a learner from format 1 meets a coach.
    pub(super) format_1: HeapOnly<Reliance>,
    /// Set once they have played an item with features.
    pub(super) exposure: HeapOnly<Exposure>,
}

saved_fields! {
    #[codecs(pocket, tagged(super::format_1::FirstSkill))]
    #[parts(Bounded<S::Domains<DomainHistory>>, Bounded<S::Items<ItemHistory>>)]
    impl[S: Storage] Skill<S> as struct {
        rating in limits::RATING,
        cohort,
        #[before(3, Body<_, 2>, |old| old.0)]
        parameters as "settings",
        #[before(3, Body<_, 2>, |old| old.0)]
        lasting,
        #[before(3, Body<_, 2>, |old| old.0)]
        form,
        fluency,
        across_domains in limits::LOGITS,
        familiarity in limits::LOGITS,
        clock,
        answers,
        last_answer,
        set_back_from,
        domains,
        items,
        format_1,
        #[since(3, HeapOnly(None))]
        exposure,
    }
}

/// A learner's effects as they stand now: updated to the population's parameters and for the time away,
/// and blended for an item's domains. It is made once for each search and each answer.
#[derive(Debug)]
pub struct Prepared {
    pub(super) parameters: Parameters,
    /// The learner's four effects, in the order of [`Own`]. The last starts as that on an item which
    /// they have not met.
    pub(super) own: [Tracked; 4],
    pub(super) domains: Blend,
    /// The proven gains of the forgetting curve.
    pub(super) curve: PerRecall,
    pub(super) now: Stamp,
    pub(super) scale: Scale,
    /// The variance that these effects have because the parameters are uncertain.
    inherited: f32,
    /// The prediction for the item that is being answered.
    pub(super) predicted: Sum,
}

impl Prepared {
    #[inline]
    pub(crate) fn blank() -> Self {
        Self {
            parameters: Parameters { means: [0.0; PARAMETERS], variances: [0.0; PARAMETERS] },
            own: [Tracked::new(Effect::in_range(0.0, 0.0)); 4],
            domains: Blend::NONE,
            curve: [0.0; RECALLS],
            now: Stamp(0),
            scale: Scale::default(),
            inherited: 0.0,
            predicted: Sum::default(),
        }
    }

    /// A history less the crammed successes that have faded, if this game's players have shown that
    /// they forget.
    #[inline]
    pub(super) fn faded(&self, history: &ItemHistory) -> ItemHistory {
        let forgetting = -self.curve[Recall::Overdue as usize];
        if forgetting > 0.0 { history.without_cramming(forgetting, self.now) } else { *history }
    }

    /// The weights of the forgetting curve on an item.
    #[inline]
    pub(super) fn recall(&self, met: Option<&ItemHistory>) -> PerRecall {
        let mut weights = self.domains.recall;
        if let Some(history) = met {
            history.trace.weigh(self.now, &mut weights);
        }
        weights
    }

    /// Adds `weight` times a gain to a sum that already has the inherited variance. The learner's
    /// effects were fitted with this gain in the sum, so they are negatively correlated with it, and
    /// the covariance is added too.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plus_gain(&self, mut sum: Sum, weight: f32, gain: Parameter) -> Sum {
        let belief = self.parameters.in_sum(gain);
        let slope = |own: Own| self.own[own as usize].mean_slopes[gain as usize];
        let covariance = (slope(Own::Lasting) + slope(Own::Form)) * belief.variance();
        sum.variance += 2.0 * weight * covariance;
        sum.plus(weight, belief)
    }

    /// The learner's side of the log-odds on an unseen item.
    #[inline]
    pub(crate) fn strength(&self) -> Sum {
        let start = Sum { mean: dot(&self.domains.recall, &self.curve), variance: self.inherited };
        self.own.iter().fold(start, |sum, own| sum.plus(1.0, own.effect))
    }
}

impl Tracked {
    /// Widens the belief for `days` away. The fitted scale comes mostly from short breaks, so days
    /// beyond those add at least the prior variance.
    #[inline]
    fn miss_days(&mut self, days: f32, model: &Layered, parameters: &Parameters) {
        let (daily, scale) = (model.variance(Layer::Absence), parameters.mean(Parameter::Absence));
        self.widen(Parameter::Absence, daily * days, parameters);
        if days > SHORT_BREAK_DAYS {
            let missing = daily * (days - SHORT_BREAK_DAYS) * (1.0 - scale * scale);
            self.effect = self.effect.widened(missing, NEWCOMER_DEVIATION.variance());
        }
    }
}

impl<S: Storage> Skill<S> {
    pub(crate) fn new(
        model: &Layered,
        population: &Population<S::Shared>,
        start: &Start<'_>,
    ) -> Self {
        let (class, learner) = (model.variance(Layer::Class), model.variance(Layer::Learner));
        let mut variance =
            start.deviation_or(Points(model.prior(Layer::Learner)), SPREAD_FROM_BANK).variance();
        // A declared deviation is split between the cohort's start and the learner, in proportion to
        // their priors. `reliance` is the weight of the cohort's start, which is small for a sure
        // guess.
        let mut reliance = 1.0;
        if start.deviation.is_some() {
            reliance = sqrt(variance / at_least(class + learner, variance));
            variance -= reliance * reliance * class;
        }
        let base = if start.is_declared { start.rating } else { Points(0.0) };
        let parameters = population.parameters_for_newcomer(start, (start.rating - base).logits());
        let spread = 1.0 + reliance * (parameters.mean(Parameter::Spread) - 1.0);
        let mut lasting = Tracked::new(Effect::new(base.logits().0, spread * spread * variance));
        lasting.variance_slopes[Parameter::Spread as usize] = 2.0 * spread * reliance * variance;
        lasting.gain(Parameter::Start, reliance, &parameters);
        let rating = base + Logits(reliance * parameters.mean(Parameter::Start)).points();
        Self {
            rating: Points(clamped(rating.0, -MAX_RATING, MAX_RATING)),
            cohort: Cohort::key(start.cohort, start.is_declared),
            lasting: lasting.tidied(),
            form: Tracked::unknown(Parameter::Form, model.variance(Layer::Form), &parameters),
            parameters,
            fluency: Effect::unknown(FLUENCY_SPREAD),
            across_domains: Logits(0.0),
            familiarity: Logits(0.0),
            clock: 0,
            answers: Count(0),
            last_answer: None,
            set_back_from: None,
            domains: Bounded::new(),
            items: Bounded::new(),
            format_1: HeapOnly(None),
            exposure: HeapOnly(None),
        }
    }

    pub(crate) fn estimate(
        &self,
        model: &Layered,
        domain: Option<Key>,
        now: Timestamp,
    ) -> Estimate {
        let (parameters, lasting) = (&self.parameters, &self.lasting);
        let mut doubted = Tracked::new(lasting.effect);
        doubted.miss_days(self.days_away(now), model, parameters);
        let (mut rating, mut variance) = (self.rating, doubted.effect.variance());
        let mut slopes = lasting.mean_slopes;
        if let Some(domain) = domain {
            let lead = Self::lead_in(model, self.domains.get(domain), parameters);
            rating = rating + (Logits(lead.effect.mean()) - self.across_domains).points();
            variance += lead.effect.variance();
            // A larger gain from practice means a lower lasting skill, so the two slopes partly cancel.
            for (parameter, slope) in DomainHistory::PARAMETERS.into_iter().zip(lead.mean_slopes) {
                slopes[parameter as usize] += slope;
            }
        } else {
            // The overall rating includes the leads in all domains, whose slopes cancel this one.
            slopes[Parameter::Practice as usize] = 0.0;
        }
        variance += parameters.sum(&slopes).variance;
        if parameters.mean(Parameter::Stretch) != 0.0 {
            // The slope by the stretch is the learner's distance from the pivot, as far as play has
            // placed them.
            variance += scale_variance_at(Logits(lasting.mean_slopes[Parameter::Stretch as usize]));
        }
        Estimate::saturating(rating.0, Logits(sqrt(variance)).points().0)
    }

    /// Fills in the part of a [blank](Prepared::blank) that is the same in every domain.
    #[inline]
    pub(super) fn prepare(
        &self,
        prepared: &mut Prepared,
        model: &Layered,
        population: &Population<S::Shared>,
        now: Timestamp,
    ) {
        self.catch_up(prepared, model, population);
        self.look_ahead(prepared, model, now);
    }

    /// Copies the learner into `prepared`, and brings their parameters up to date with the
    /// population's.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn catch_up(
        &self,
        prepared: &mut Prepared,
        model: &Layered,
        population: &Population<S::Shared>,
    ) {
        (prepared.curve, prepared.scale) = (population.curve.proven, population.scale(model));
        let Prepared { parameters, own: [lasting, form, ..], .. } = prepared;
        parameters.clone_from(&self.parameters);
        *lasting = self.lasting;
        *form = self.form;
        let coach = population.parameters_for(self.cohort, || Cohort::within(&self.parameters));
        if parameters.lags(&coach) {
            let revision = parameters.catch_up(&coach, self.answers.0 < NEWCOMER_ANSWERS);
            lasting.follow(&revision);
            form.follow(&revision);
        }
    }

    /// Applies the time since their last answer: drift, the gain from rest, and the fading of form.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn look_ahead(&self, prepared: &mut Prepared, model: &Layered, now: Timestamp) {
        let Prepared { parameters, own: [lasting, form, _, on_item], .. } = prepared;
        let days = self.days_away(now);
        lasting.miss_days(days, model, parameters);
        lasting.gain(Parameter::Rest, days / (days + HALF_RESTED_AFTER_DAYS), parameters);
        let kept = HALF_FORM_AFTER_DAYS / (HALF_FORM_AFTER_DAYS + days);
        form.fade(kept, Parameter::Form, model.variance(Layer::Form), parameters);
        *on_item =
            Tracked::unknown(Parameter::OnItem, model.variance(Layer::LearnerOnItem), parameters);
        prepared.now = Stamp::of(now);
    }

    /// Sets the part of a `Prepared` that depends on the item's domains.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn focus(
        &self,
        prepared: &mut Prepared,
        model: &Layered,
        domains: &[Key],
        now: Timestamp,
    ) {
        let Prepared { parameters, own: [lasting, form, in_domain, _], .. } = prepared;
        if domains.is_empty() && cfg!(not(target_os = "none")) {
            // This gives what the other branch would, and is much quicker.
            (prepared.domains, *in_domain) = (Blend::NONE, Tracked::new(Effect::NONE));
        } else {
            prepared.domains = self.blend(model, domains, parameters, now);
            *in_domain = prepared.domains.lead.expanded(DomainHistory::PARAMETERS);
        }
        let slopes =
            each(|at| lasting.mean_slopes[at] + form.mean_slopes[at] + in_domain.mean_slopes[at]);
        prepared.inherited = parameters.sum(&slopes).variance;
    }

    #[inline]
    pub(crate) fn history_of(&self, item: &ItemView<'_, LayeredItem>) -> Option<&ItemHistory> {
        self.items
            .get(item.key)
            .filter(|history| !item.is_template && history.resets >= item.resets)
    }

    /// The belief about the log-odds on an item, before damping.
    #[inline]
    pub(super) fn predict(&self, prepared: &Prepared, item: &ItemView<'_, LayeredItem>) -> Sum {
        let met = self.history_of(item).map(|history| prepared.faded(history));
        let met = met.as_ref();
        let (history, lever) = (met.unwrap_or(&ItemHistory::NONE), prepared.scale.lever(item));
        let mut sum = Sum { mean: -prepared.scale.start(item).0, variance: prepared.inherited };
        // The weights need logarithms, so they are skipped in a game whose players forget nothing.
        let forgets = prepared.curve != [0.0; RECALLS];
        let recall = &prepared.recall(met.filter(|_| forgets));
        Terms { history, clock: self.clock, recall, lever }.for_each(
            #[inline(always)]
            |term, weight| {
                let belief = match term {
                    Term::Own(Own::OnItem) if met.is_some() => history.lead.effect,
                    Term::Own(own) => prepared.own[own as usize].effect,
                    Term::Gain(gain) => return sum = prepared.plus_gain(sum, weight, gain),
                    Term::Recall(_) if !forgets => return,
                    Term::Recall(gain) => {
                        return sum.mean += weight * prepared.curve[gain as usize];
                    }
                    Term::Difficulty(part) => difficulties(item)[part as usize],
                };
                sum = sum.plus(weight, belief);
            },
        );
        sum
    }
}
