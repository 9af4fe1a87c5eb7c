use arrayvec::ArrayVec;
use playfit_core::internal::check;
use playfit_core::internal::codec::Flat;
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Estimate, Key, Logits, Points, Probability, Timestamp};
use playfit_learner_model::inline::{
    InlineLayered, InlinePopulation, ItemBeliefs, LayeredItem, LayeredLesson,
};
use playfit_learner_model::refinements::{Effect, Memory, Refinements};
use playfit_learner_model::response_time::Pace;
use playfit_learner_model::{Answer, ItemView, Layered, LearnerModel, Start};
use playfit_policy::Steering;

use super::frame::{Contents, DAMAGED, Kind, unseal};
use super::learner::{Pending, Used, tag_of};
use super::pack::{Census, Domains, PackedItem, Rules, Shelf, Topic};
use super::varint::{Small, take_run};
use super::{PocketLearner, PocketTurn};
use crate::calibration::order::{Level, OrderTest};
use crate::calibration::{Adaptation, Evidence, Lessons, Salt};
use crate::choice::goal::Goal;
use crate::learner::update::{Question, Teacher};
use crate::learner::{Feedback, Observation, Profile};

const MOST_ROOM: usize = check::saturating_usize(100_000_000);

/// The default coach with no heap, for a toy or a robot.
///
/// A desktop [`Coach`](crate::Coach) [packs](crate::Coach::pack) its bank, settings and
/// calibration into bytes, which stay in flash. This coach runs the same model on them, and learns
/// on the device where its players start and how hard each level and domain is.
///
/// It takes about 600 bytes, and 8 for each unit of room:
///
/// - `SHARED` is room for what items share: a unit for each level, each domain, and each pair of the
///   two that has items. The thesis's 310 sums need 96; [`new`](Self::new) says what a pack needs.
/// - `ITEMS` is room to learn each item's own difficulty too. That pays with a whole class on one
///   device, or with unrated items. With 0, it is learnt only at home, from the evidence.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, PocketCoach, PocketLearner, SeededRng, Timestamp};
///
/// // On the desktop.
/// let mut home = Coach::new(Bank::from_levels([("1 + 1", 1), ("7 x 8", 13), ("95 x 84", 28)])?);
/// let pack = home.pack()?;
///
/// // On the device, where the pack comes from `include_bytes!`.
/// let mut coach = PocketCoach::<6>::new(&pack)?;
/// let mut child: PocketLearner = coach.new_learner();
/// let (now, mut rng) = (Timestamp::ZERO, SeededRng::new(1));
/// let turn = coach.next(&mut child, now, &mut rng)?;
/// println!("What is {}?", turn.item());
/// let observed = coach.record(&mut child, turn, true, now, &mut rng)?;
///
/// // At home again.
/// assert_eq!(home.absorb(&observed.evidence)?, 1);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PocketCoach<'a, const SHARED: usize, const ITEMS: usize = 0> {
    pub(super) model: Layered,
    pub(super) policy: Steering,
    pub(super) rules: Rules,
    pub(super) census: Census,
    pub(super) shelf: Shelf<'a>,
    /// Tells this pack from others.
    pub(super) pack_mark: u32,
    pub(super) population: InlinePopulation,
    pub(super) pace: Pace,
    pub(super) order: OrderTest,
    pub(super) shared: ArrayVec<Effect, SHARED>,
    /// In the order of the shelf, or empty.
    pub(super) item_errors: ArrayVec<Effect, ITEMS>,
}

impl<'a, const SHARED: usize, const ITEMS: usize> PocketCoach<'a, SHARED, ITEMS> {
    /// Checks a pack, and starts from what it knows. Bytes after the pack are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is not a whole pack. If `SHARED` is too small, or `ITEMS` is too
    /// small and not 0, the error says what is needed.
    #[inline(never)]
    pub fn new(pack: &'a [u8]) -> Result<Self, Error> {
        let Contents { mut body, mark: pack_mark, .. } = unseal(Kind::Pack, pack)?;
        let from = &mut body;
        let (rules, census, shelf) = (Rules::read(from), Census::read(from), Shelf(take_run(from)));
        if !shelf.holds(census.items) {
            return Err(DAMAGED);
        }
        let needed = check::saturating_usize(census.shared_effects);
        check::count("the room `SHARED`", SHARED, needed, MOST_ROOM)?;
        if ITEMS > 0 {
            check::count("the room `ITEMS`", ITEMS, census.items as usize, MOST_ROOM)?;
        }
        let mut coach = Self {
            model: Flat::read(from),
            policy: Flat::read(from),
            population: Flat::read(from),
            pace: Flat::read(from),
            rules,
            census,
            shelf,
            pack_mark,
            order: OrderTest::default(),
            shared: ArrayVec::new(),
            item_errors: ArrayVec::new(),
        };
        (0..census.shared_effects).for_each(|_| coach.shared.push(Effect::read(from)));
        coach.order.take(from);
        for topic in shelf.topics().take_while(|_| ITEMS > 0) {
            topic.items().for_each(|item| coach.item_errors.push(item.state.beliefs().error));
        }
        Ok(coach)
    }

    /// A learner of whom nothing is known, as from [`Coach::new_learner`](crate::Coach::new_learner).
    pub fn new_learner<const I: usize, const D: usize>(&self) -> PocketLearner<I, D> {
        self.newcomer(None)
    }

    /// A learner whose skill you can guess, as from their age, on the scale of the items.
    pub fn new_learner_from<const I: usize, const D: usize>(
        &self,
        guess: Estimate,
    ) -> PocketLearner<I, D> {
        self.newcomer(Some(guess))
    }

    #[inline(never)]
    fn newcomer<const I: usize, const D: usize>(
        &self,
        guess: Option<Estimate>,
    ) -> PocketLearner<I, D> {
        const {
            let fits = I > 0 && D > 0 && I <= Memory::MOST && D <= Memory::MOST;
            assert!(fits, "a pocket learner remembers from 1 to 65,535 items and domains");
        }
        let unknown = || Start::unknown(self.census.middle, self.census.spread);
        let start = guess.map_or_else(unknown, Start::from);
        let skill = InlineLayered::<I, D>(&self.model).new_skill(&self.population, &start);
        PocketLearner {
            profile: Profile::new(skill, Used::default()),
            pending: None,
            last_played: None,
        }
    }

    /// The learner's rating and deviation at `now`.
    pub fn skill<const I: usize, const D: usize>(
        &self,
        learner: &PocketLearner<I, D>,
        now: Timestamp,
    ) -> Estimate {
        InlineLayered::<I, D>(&self.model).rating(&learner.profile.skill, None, now)
    }

    /// Sets the success rate at which learners are held, in place of the pack's. It is not saved.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn set_target(&mut self, target: f64) -> Result<(), Error> {
        self.policy = self.policy.clone().with_target(target)?;
        Ok(())
    }

    /// Learns from the answer to a turn. The evidence is for the coach at home to
    /// [absorb](crate::Coach::absorb), and may be dropped. Its id is drawn from `rng`.
    ///
    /// # Errors
    /// [`Error::StaleTurn`] unless this is the learner's pending turn. Also if `now` is at the end of
    /// the range of times.
    pub fn record<const I: usize, const D: usize, R: Rng + ?Sized>(
        &mut self,
        learner: &mut PocketLearner<I, D>,
        turn: PocketTurn<'_>,
        answer: impl Into<Answer>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Observation, Error> {
        let pending = learner.pending.filter(|&it| it == turn.pending).ok_or(Error::StaleTurn)?;
        let (topic, item) = self.find(&pending).ok_or(Error::StaleTurn)?;
        learner.attend(check::time(now)?, self.rules.sitting_gap_millis);
        learner.pending = None;
        let taught = self.teach(learner, (&topic, &item), &pending, answer.into(), now);
        learner.profile.usage.push(tag_of(pending.key));
        self.absorb(&item, pending.key, &taught.1);
        Ok(report(&taught, (pending.key, item.resets), (learner.answers(), now), Salt::draw(rng)))
    }

    // This and others are out of line so that their stack frames do not add up.
    #[inline(never)]
    fn teach<const I: usize, const D: usize>(
        &self,
        learner: &mut PocketLearner<I, D>,
        (topic, item): (&Topic<'_>, &PackedItem<'_>),
        pending: &Pending,
        answer: Answer,
        now: Timestamp,
    ) -> (Feedback, Lessons<LayeredLesson>) {
        let mut domains = Domains::default();
        topic.read_domains(&mut domains);
        let teacher = Teacher {
            model: &InlineLayered::<I, D>(&self.model),
            population: &self.population,
            pace: &self.pace,
            policy: &self.policy,
            signal_rules: self.rules.signal_rules,
            adaptation: self.rules.adaptation,
            memory: Memory { items: I, domains: D },
        };
        let question = Question {
            item: self.view(item, pending.key, &domains.keys),
            slowness: self.slowness(item),
            time_limit: item.time_limit(),
            domain_shares: &domains.shares,
            goal: Goal::Policy,
            nudge: pending.nudge,
            correction: Logits(0.0),
        };
        teacher.update(&mut learner.profile, &question, answer, now)
    }

    #[inline(never)]
    fn absorb(&mut self, item: &PackedItem<'_>, key: Key, lessons: &Lessons<LayeredLesson>) {
        let [level, domain, group] = item.shared;
        if let Some(lesson) = &lessons.time {
            let mut slowness = self.slowness(item);
            self.pace.absorb(lesson, &mut slowness);
            self.set_effect(group, slowness[0]);
        }
        let Some(lesson) = &lessons.result else { return };
        let view = self.view(item, key, &[]);
        let learnt = InlineLayered::<1, 1>(&self.model).refinements().absorb_in_groups(
            &mut self.population,
            &view,
            lesson,
        );
        if self.rules.adaptation != Adaptation::Full {
            return;
        }
        self.set_effect(level, learnt.group_errors[0]);
        self.set_effect(domain, learnt.group_errors[1]);
        // The test of `ITEMS` lets the compiler leave out what only an item's own error needs.
        if ITEMS > 0
            && let Some(error) = self.item_errors.get_mut(item.rank)
        {
            *error = learnt.state.beliefs().error;
        }
        if let Some(forecast) = learnt.forecast
            && self.order.record(self.level_of(item), forecast, item.guess_floor as f32)
        {
            self.reverse_order();
        }
    }

    #[inline(never)]
    fn reverse_order(&mut self) {
        for topic in self.shelf.topics() {
            for item in topic.items() {
                let error = self.level_of(&item).reversed(Points(self.census.spread));
                self.set_effect(item.shared[0], error);
            }
        }
    }

    /// Unrated items have no place in the order, so their level counts as having no prior.
    #[inline(never)]
    pub(super) fn level_of(&self, item: &PackedItem<'_>) -> Level {
        let ItemBeliefs { declared, was_rated, .. } = item.state.beliefs();
        let prior = || InlineLayered::<1, 1>(&self.model).refinements().group_priors()[0];
        Level {
            height: Points(declared - self.census.middle).logits(),
            error: self.effect(item.shared[0]),
            prior: if was_rated { prior() } else { Effect::NONE },
        }
    }

    /// A pending turn's item, unless it came from a pack that had another in its place.
    #[inline(never)]
    pub(super) fn find(&self, pending: &Pending) -> Option<(Topic<'a>, PackedItem<'a>)> {
        for topic in self.shelf.topics() {
            for item in self.items(&topic) {
                if item.index == pending.index && Key::of(item.id) == pending.key {
                    return Some((topic, item));
                }
            }
        }
        None
    }

    /// A topic's items, with what this device has learnt of them.
    pub(super) fn items(&self, topic: &Topic<'a>) -> impl Iterator<Item = PackedItem<'a>> {
        topic.items().map(|mut item| {
            if ITEMS > 0
                && let Some(&error) = self.item_errors.get(item.rank)
            {
                item.state = ItemBeliefs { error, ..item.state.beliefs() }.into();
            }
            item
        })
    }

    pub(super) fn view<'b>(
        &self,
        item: &'b PackedItem<'_>,
        key: Key,
        domains: &'b [Key],
    ) -> ItemView<'b, LayeredItem> {
        let mut view = ItemView::new(key, &item.state);
        view.group_errors =
            [self.effect(item.shared[0]), self.effect(item.shared[1]), Effect::NONE];
        (view.resets, view.domains, view.is_template) = (item.resets, domains, item.is_template);
        view.guess_floor = Probability::saturating(item.guess_floor);
        view
    }

    fn slowness(&self, item: &PackedItem<'_>) -> [Effect; 2] {
        [self.effect(item.shared[2]), item.slowness]
    }

    fn effect(&self, Small(number): Small) -> Effect {
        self.shared.get((number as usize).wrapping_sub(1)).copied().unwrap_or(Effect::NONE)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn set_effect(&mut self, Small(number): Small, effect: Effect) {
        if let Some(old) = self.shared.get_mut((number as usize).wrapping_sub(1)) {
            *old = effect;
        }
    }
}

#[inline(never)]
fn report(
    (feedback, lessons): &(Feedback, Lessons<LayeredLesson>),
    about: (Key, u16),
    moment: (u32, Timestamp),
    salt: Salt,
) -> Observation {
    Observation {
        feedback: feedback.clone(),
        evidence: Evidence::new(lessons.clone(), about, moment, salt),
    }
}
