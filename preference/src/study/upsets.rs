//! Upsets: games that won when they should clearly have lost.
//!
//! Such a win is a lapse, or the first sign of a narrow peak or of a tester with another taste. One
//! answer cannot tell which, so the game is played again until it loses or the model explains it.

use alloc::vec::Vec;

use super::coverage::distance;
use super::group::Roster;
use crate::error::Error;

/// Only so many of the latest pairs count, so an old upset expires and the time stays bounded.
const LATEST: usize = 24;
/// A win is an upset if most members put the winner behind by these log-odds, a chance of 27%
/// before lapses. A test on the chance itself would never fire among testers who often lapse.
const CLEAR_GAP: f64 = 1.0;
/// Games within this share of every range count as one place. It is three times a replay's scatter.
const NEARBY: f64 = 0.06;

pub(super) struct Upset {
    /// The winner, as shares of each range.
    pub place: Vec<f64>,
    /// The upsets at that place, less the losses there.
    pub lead: usize,
}

/// The upset with the greatest lead, unless losses outnumber the upsets at every place.
pub(super) fn strongest(roster: &Roster<'_>) -> Result<Option<Upset>, Error> {
    let study = roster.study;
    let latest: Vec<_> =
        study.survey.pairs().skip(study.survey.len().saturating_sub(LATEST)).collect();
    let mut upsets = Vec::new();
    for sitting in latest.chunk_by(|a, b| a.player() == b.player()) {
        let group = roster.group_of(sitting[0].player());
        let surface = group.sample();
        for pair in sitting.iter().filter(|pair| !pair.is_tie()) {
            let winner = pair.preferred();
            let (won, lost) =
                (group.predictions(&surface, winner)?, group.predictions(&surface, pair.other())?);
            let surprised =
                won.iter().zip(&lost).filter(|(won, lost)| lost.utility - won.utility > CLEAR_GAP);
            // A game from before the ranges were narrowed cannot be played again.
            if 2 * surprised.count() > won.len() && study.check_games([winner]).is_ok() {
                upsets.push(study.place_of(winner));
            }
        }
    }
    let losers: Vec<_> = latest.iter().map(|pair| study.place_of(pair.other())).collect();
    let weighed = |place: &Vec<f64>| {
        let nearby =
            |all: &[Vec<f64>]| all.iter().filter(|it| distance(it, place) < NEARBY).count();
        Some(Upset { lead: nearby(&upsets).checked_sub(nearby(&losers))?, place: place.clone() })
    };
    Ok(upsets.iter().filter_map(weighed).max_by_key(|upset| upset.lead))
}
