/// Declares each layer with its position among the saved priors, and its default prior in points.
macro_rules! layers {
    ($($(#[$doc:meta])* $layer:ident = $slot:literal => $prior:literal,)*) => {
        /// One term of the [`Layered`](crate::Layered) model, for setting or reading its prior.
        ///
        /// Each prior is a standard deviation in rating points. Those about learners are only starting
        /// values, which the model fits to a game's own players as they play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Layer {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nThe default is ", stringify!($prior), " points.")]
                $layer = $slot,
            )*
        }

        impl Layer {
            /// Every layer.
            pub const ALL: &[Self] = &[$(Self::$layer),*];
            /// The length of a list that has each layer's prior at its position.
            pub(super) const SLOTS: usize = Self::ALL[Self::ALL.len() - 1] as usize + 1;
            pub(super) const DEFAULT_PRIORS: [f64; Self::SLOTS] = {
                let mut priors = [0.0; Self::SLOTS];
                $(priors[$slot] = $prior;)*
                priors
            };
        }
    };
}

// A new layer goes last. Position 1 is unused: saves from 0.1 have a prior there that no longer applies.
layers! {
    /// How far a cohort may be from where it was declared or expected.
    // The two classes in the thesis were 447 and 150 points from their declared ratings.
    Class = 0 => 300.0,
    /// How far one learner may be from their cohort.
    // Those classes had standard deviations of 150 and 200.
    Learner = 2 => 165.0,
    /// How far a learner's skill may move with each answer. Zero also turns off their growth.
    // This adds up to 50 points over a hundred answers.
    LearnerDrift = 3 => 5.0,
    /// How far a learner's skill may move in a day away. Zero also turns off gains over breaks.
    // With the thesis's value, a year away makes a learner as uncertain as a newcomer.
    Absence = 4 => 18.132,
    /// A learner's passing form: a good or a bad spell.
    // This prior and the next four are a compromise between the real logs. Play soon refits them.
    Form = 5 => 70.0,
    /// How far a learner's skill in a domain may be from their overall skill.
    LearnerInDomain = 6 => 90.0,
    /// How far that may move with each answer in the domain.
    DomainDrift = 7 => 12.0,
    /// How much easier or harder an item may be for one learner than for others.
    LearnerOnItem = 8 => 60.0,
    /// How far that may move with each repeat.
    RepeatDrift = 9 => 20.0,
    /// How far an item with no declared difficulty may be from the others.
    // This comes from the real logs, whose items all start unrated.
    Item = 10 => 220.0,
    /// How far the items of one declared level may be off together. A batch of items that is added
    /// after play has begun may be off by three times as much.
    // The simulated classrooms have 100, but a larger prior lets the whole scale shift.
    Level = 11 => 80.0,
    /// How far the items of one domain may be off together.
    // A larger prior predicts the school logs better, but lets the whole scale shift.
    Domain = 12 => 80.0,
    /// How much practice in a domain may help. Ten answers gain about three times this, and a
    /// hundred gain twelve times.
    // The school logs are predicted as well with 20, but a new topic then starts too hard for much longer.
    Practice = 13 => 50.0,
    /// How much it may help to have met or solved an item, per unit of ln(1 + times), and to have
    /// met it just now.
    // This comes from the vocabulary log.
    Repetition = 14 => 55.0,
    /// How much one feature may add to an item's difficulty, or take from it, at a typical value.
    // This is a compromise: the simulations do best with a little more, and the real logs with 70.
    Features = 15 => 140.0,
}
