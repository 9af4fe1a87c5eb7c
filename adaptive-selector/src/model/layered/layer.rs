/// One term of the [`Layered`](crate::Layered) model, for setting or reading its prior.
///
/// Each prior is a standard deviation in rating points. Those about learners are only where the
/// coach starts: it fits them to its own players as they play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// How far a cohort may be from where it was declared or expected.
    Class,
    /// Has no effect.
    #[deprecated(
        note = "only a learner's own answers move their rating; the coach fits growth by itself"
    )]
    ClassDrift,
    /// How far one learner may be from their cohort.
    Learner,
    /// How far a learner's skill may move with each answer. Zero also turns off their growth.
    LearnerDrift,
    /// How far a learner's skill may move in a day away. Zero also turns off gains over breaks.
    Absence,
    /// A learner's passing form: a good or a bad spell.
    Form,
    /// How far a learner's skill in a domain may be from their overall skill.
    LearnerInDomain,
    /// How far that may move with each answer in the domain.
    DomainDrift,
    /// How much easier or harder an item may be for one learner than for others.
    LearnerOnItem,
    /// How far that may move with each repeat.
    RepeatDrift,
    /// How far an item with no declared difficulty may be from the others.
    Item,
    /// How far the items of one declared level may be off together. A batch of items that is added
    /// after play has begun may be off by three times as much.
    Level,
    /// How far the items of one domain may be off together.
    Domain,
    /// How much practice in a domain may help, per unit of ln(1 + answers).
    Practice,
    /// How much it may help to have met or solved an item, per unit of ln(1 + times), and to have
    /// met it just now.
    Repetition,
}

impl Layer {
    pub(crate) const COUNT: usize = 15;

    /// Every layer.
    #[expect(deprecated, reason = "saves list the priors in this order")]
    pub const ALL: &[Self] = &[
        Self::Class,
        Self::ClassDrift,
        Self::Learner,
        Self::LearnerDrift,
        Self::Absence,
        Self::Form,
        Self::LearnerInDomain,
        Self::DomainDrift,
        Self::LearnerOnItem,
        Self::RepeatDrift,
        Self::Item,
        Self::Level,
        Self::Domain,
        Self::Practice,
        Self::Repetition,
    ];
}
