//! How an [`Arena`] and a [`Player`] are saved. Release 0.2 wrote both under the tag `V1`. Format 3 adds
//! the axes that their numbers refer to.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::check::{self, TARGETS};
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::saved::retuned;
use playfit_core::{Error, Key};

use super::axes::{Axis, MAX_WIDTH, Snapshot};
use super::matrix::{MAX_ENTRY, Matrix};
use super::model::{ONLY_SHARED, Own, SLOPES, Shared, chosen};
use super::player::{Basis, History, Known, MAX_RUN};
use super::setting::{MAX_SETTINGS, check_frozen, check_list, check_name, check_settings};
use super::slump::Slump;
use super::tuning::{DRIFTS, SPREADS};
use super::{Arena, Player, Setting, VARIETIES};
use crate::easing::{Easing, MaxEasing};
use crate::goal::{Goal, SavedGoal};
use crate::margins::Margins;
use crate::scale::{STEPS, Scale};
use crate::surplus::{SavedSurplus, Surplus};

/// The spreads and drifts that loading accepts. Frozen: released saves rely on this range, so it may only grow.
const SAVED_VARIATION: (f64, f64) = (0.0, 1000.0);

saved_fields! {
    #[codecs(tagged)]
    #[validate(check_arena)]
    impl[] Arena as struct {
        #[before(3, Vec<Body<Setting, 1>>, |old| old.into_iter().map(|it| Body(it.0)).collect())]
        settings: Vec<Body<Setting>> = (settings.iter().map(Body).collect::<Vec<Body<_>>>()),
        #[before(3, f64, |rate| (rate, false))]
        target: SavedGoal = (goal.save()),
        variety in VARIETIES,
        means: Vec<f64> = (shared.means),
        covariance: Vec<f64> = (shared.covariance.entries),
        spread: (f64, u32) = (shared.spread),
        drift: f64 = (shared.drift),
        rounds: u32 = (shared.rounds),
        margins: [([u16; 2], Vec<f64>); 2] = (margins.each_ref().map(Margins::save)),
        usual_chance in TARGETS,
        #[since(3, None)]
        first,
        #[since(3, None)]
        max_easing: Option<[f64; 2]> = (MaxEasing::save(max_easing));

        goal = Goal::load(target)?,
        max_easing = MaxEasing::load(max_easing)?,
        settings = check_settings(settings.into_iter().map(|it| it.0))?,
        shared = {
            let size = SLOPES + settings.len() + ONLY_SHARED;
            Shared {
                means: effects(means, size)?,
                covariance: matrix(covariance, size, size)?,
                spread: (retuned("the spread of skills", spread.0, SAVED_VARIATION, SPREADS)?, spread.1),
                drift: retuned("the drift", drift, SAVED_VARIATION, DRIFTS)?,
                rounds,
                is_chosen: chosen(&settings),
            }
        },
        margins = {
            let [alone, in_company] = margins.map(Margins::load);
            [alone?, in_company?]
        },
    }

    #[codecs(body)]
    impl[] Setting as struct {
        name: String = (&**name),
        easiest: f64 = (scale.easiest),
        hardest: f64 = (scale.hardest),
        is_log: bool = (scale.is_log),
        levels: Option<u16> = (scale.levels),
        preferred_position: f64 = (preferred.unwrap_or_default()),
        max_step in STEPS,
        frozen_at: Option<f64> = (frozen_at),
        #[since(3, 1.0)]
        width in (1.0, MAX_WIDTH),
        #[since(3, true)]
        is_chosen;

        name = check_name(&name)?,
        scale = Scale::load(easiest, hardest, is_log, levels)?,
        preferred = Some(check::within("a preferred position", preferred_position, 0.0, 1.0)?),
        frozen_at = check_frozen(&scale, frozen_at)?,
    }

    #[codecs(serde)]
    impl[] Axis as tuple {
        name: String = (&**name),
        easiest: f64 = (scale.easiest),
        hardest: f64 = (scale.hardest),
        is_log: bool = (scale.is_log),
        width in (1.0, MAX_WIDTH);

        name = check_name(&name)?,
        scale = Scale::new(easiest, hardest, is_log)?,
    }

    #[codecs(serde)]
    #[validate(|it: &Self| check_list(&it.axes, |axis| &axis.name).map(drop))]
    impl[] Snapshot as struct { axes, means }

    #[codecs(tagged)]
    impl[] Player as struct {
        #[before(3, Option<Body<Known, 1>>, |old| old.map(|it| it.0))]
        known,
        #[since(3, None)]
        goal: Option<SavedGoal> = (goal.map(Goal::save));

        goal = goal.map(Goal::load).transpose()?,
    }

    #[codecs(serde)]
    #[validate(check_known)]
    impl[] Known as struct {
        #[before(3, Key, Basis::Names)]
        basis as "arena",
        pivot: Vec<f64> = (own.pivot),
        offsets: Vec<f64> = (own.offsets),
        reliance: Vec<f64> = (own.reliance.entries),
        covariance: Vec<f64> = (own.covariance.entries),
        rounds,
        #[before(3, [Body<History, 1>; 2], |old| old.map(|it| it.0))]
        histories as "tracks",
        #[since(3, 0.0)]
        round_left in (0.0, 1.0),
        #[since(3, Slump::default())]
        slump;

        own = {
            let size = check::count("the number of effects", offsets.len(), SLOPES + 1, SLOPES + MAX_SETTINGS)?;
            Own {
                pivot,
                offsets: effects(offsets, size)?,
                reliance: matrix(reliance, size, size + ONLY_SHARED)?,
                covariance: matrix(covariance, size, size)?,
            }
        },
    }

    #[codecs(serde)]
    impl[] History as struct {
        last,
        #[before(3, f64, |sum| (sum, 0.0, None))]
        surplus: SavedSurplus = (surplus.save()),
        coarseness in (0.0, 1.0),
        run in (-MAX_RUN, MAX_RUN),
        jump,
        #[since(3, None)]
        lag,
        #[since(3, [0.0; 5])]
        easing: [f64; 5] = (easing.save());

        easing = Easing::load(easing)?,
        surplus = Surplus::load(surplus)?,
    }

    #[codecs(serde)]
    #[validate(|it: &Self| check_numbers(&[it.depth.unwrap_or(0.0)], 1, MAX_ENTRY))]
    impl[] Slump as struct { suspicion in (0.0, MAX_ENTRY), depth, wait in (0.0, MAX_ENTRY) }
}

fn check_arena(arena: &Arena) -> Result<(), Error> {
    let Some(Snapshot { axes, means }) = &arena.first else { return Ok(()) };
    check_numbers(means, SLOPES + axes.len() + ONLY_SHARED, MAX_ENTRY)
}

/// Checks that a player's positions and axes are as many as their slopes.
fn check_known(Known { basis, own, histories, .. }: &Known) -> Result<(), Error> {
    let settings = own.offsets.len() - SLOPES;
    for positions in
        histories.iter().flat_map(|it| [&it.last, &it.lag]).flatten().chain([&own.pivot])
    {
        check_numbers(positions, settings, 2.0 * MAX_WIDTH)?;
    }
    let Basis::Axes(Snapshot { axes, means }) = basis else { return Ok(()) };
    check::count("the number of a player's settings", axes.len(), settings, settings)?;
    check_numbers(means, SLOPES + settings, MAX_ENTRY)
}

/// Accepts exactly `count` numbers, each within `most` of zero.
fn check_numbers(numbers: &[f64], count: usize, most: f64) -> Result<(), Error> {
    check::count("the length of a list of effects or positions", numbers.len(), count, count)?;
    for &number in numbers {
        check::within("an effect or a position", number, -most, most)?;
    }
    Ok(())
}

fn effects(numbers: Vec<f64>, count: usize) -> Result<Vec<f64>, Error> {
    check_numbers(&numbers, count, MAX_ENTRY).map(|()| numbers)
}

fn matrix(entries: Vec<f64>, rows: usize, columns: usize) -> Result<Matrix, Error> {
    Ok(Matrix { columns, entries: effects(entries, rows * columns)? })
}
