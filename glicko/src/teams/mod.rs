//! Glicko for teams and free-for-alls.

mod forecast;
mod game;
mod lobby;
mod log;

use alloc::vec::Vec;

use playfit_core::internal::math::{ln, sqrt};
use playfit_core::{Conditions, Side, Timestamp};

use self::game::{Game, Lesson, Matchup};
pub use self::log::TeamLog;
use crate::error::Error;
use crate::evidence::{Belief, Evidence, bits_per_point};
use crate::glicko::Glicko;
use crate::rating::GlickoRating;

const MAX_TEAMS: usize = 1000;

/// [`Glicko`] for matches between any number of teams of any size. One against one is plain Glicko.
///
/// A team of `n` leads another by the gap between their mean ratings, times √n. So a team of strangers
/// is as unknown as one stranger. Each two teams of a match make a Glicko game, of weight 2 / teams,
/// and members share their team's change by their variances.
///
/// Ratings are yours to store, and so is this value. It learns three things about your game: how far
/// results follow the ratings and how far luck, what an extra member is worth, and how often teams tie.
///
/// ```
/// use playfit_glicko::{Conditions, Glicko, RatingSystem, TeamGlicko};
///
/// let mut system = TeamGlicko::new(Glicko::default());
/// let mut teams = [[system.glicko().new_rating(); 2]; 3];
/// // The second team won, and the others shared the last place.
/// system.rate(&mut teams, &[2, 1, 2], Conditions::default())?;
/// assert!(teams[1][0].rating() > 1500.0 && teams[0] == teams[2]);
/// assert!(system.forecast(&teams[1], &teams[0], Conditions::default())?.win().get() > 0.5);
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TeamGlicko {
    glicko: Glicko,
    game: Game,
    /// Kept between matches, to spare an allocation.
    scratch: Vec<Team>,
}

/// A team, summarised so that it can be rated as one player.
#[derive(Clone, Copy, Debug)]
struct Team {
    /// The mean of the members' ratings, and the mean of their variances.
    rating: f64,
    variance: f64,
    size: usize,
    /// The square root of the number of members.
    root: f64,
    /// How much a result against it counts: [`bits_per_point`] of its variance.
    slope: f64,
}

impl Default for TeamGlicko {
    fn default() -> Self {
        Self::new(Glicko::default())
    }
}

impl TeamGlicko {
    /// Rates teams under these settings. An advantage goes to the first or the second team.
    pub fn new(glicko: Glicko) -> Self {
        Self { glicko, game: Game::NEW, scratch: Vec::new() }
    }

    /// Rates teams under these settings from now on, and keeps what it has learnt about the game.
    pub fn set_glicko(&mut self, glicko: Glicko) {
        self.glicko = glicko;
    }

    /// The system for single players, which makes new ratings and reads them.
    pub fn glicko(&self) -> &Glicko {
        &self.glicko
    }

    /// Rates a match in place. A lower rank is better, and equal ranks are a tie. Those who
    /// share the last place are unranked among themselves, as when only the winner is known. Ratings do
    /// not say whose they are, so only a [`TeamLog`] can refuse a player who is on both sides.
    ///
    /// # Errors
    /// Unless there are from 2 to 1000 teams, each with a member and a rank.
    pub fn rate(
        &mut self,
        teams: &mut [impl AsMut<[GlickoRating]>],
        ranks: &[u32],
        conditions: Conditions,
    ) -> Result<(), Error> {
        check_sizes(teams.iter_mut().map(|team| team.as_mut().len()))?;
        if ranks.len() != teams.len() {
            return Err(Error::UnevenRanks { teams: teams.len(), ranks: ranks.len() });
        }
        let (time, mut priors) = (conditions.time(), core::mem::take(&mut self.scratch));
        priors.clear();
        priors.extend(teams.iter_mut().map(|team| self.team(team.as_mut(), conditions)));
        let (share, mut lesson) = (2.0 / teams.len() as f64, Lesson::default());
        let last = ranks.iter().copied().max().unwrap_or_default();
        let has_order = ranks.iter().any(|&rank| rank < last);
        for (at, (members, team)) in teams.iter_mut().zip(&priors).enumerate() {
            let (mut surprise, mut information) = (0.0, 0.0);
            for (other_at, other) in priors.iter().enumerate().filter(|&(other, _)| other != at) {
                if [ranks[at], ranks[other_at]] == [last; 2] && has_order {
                    continue;
                }
                let score = score_of(ranks[at], ranks[other_at]);
                let matchup = self.matchup(&priors, [at, other_at], conditions);
                let lead = self.game.lead(&matchup);
                let evidence = Evidence::of(lead, other.slope, score);
                surprise += share * evidence.surprise;
                information += share * evidence.information;
                if at < other_at {
                    self.game.note(&matchup, score, share, &mut lesson);
                }
            }
            self.share_out(members.as_mut(), team, Evidence { surprise, information }, time);
        }
        self.game.learn(lesson);
        self.scratch = priors;
        Ok(())
    }

    /// What a match says about the first team's lead, if it has two teams and one of them has the advantage.
    pub(crate) fn evidence_of_advantage(
        &self,
        teams: &[Vec<GlickoRating>],
        ranks: &[u32],
        conditions: Conditions,
    ) -> Option<Evidence<f64>> {
        let (&[first, second], Some(_)) = (ranks, conditions.advantage()) else { return None };
        let matchup = self.matchup(&self.teams(teams, conditions).ok()?, [0, 1], conditions);
        let slope = bits_per_point(matchup.variance);
        Some(Evidence::of(self.game.lead(&matchup), slope, score_of(first, second)))
    }

    /// When a member is updated, the uncertainty of the other members' ratings counts as noise.
    #[inline]
    fn share_out(
        &self,
        members: &mut [GlickoRating],
        team: &Team,
        of: Evidence<f64>,
        time: Timestamp,
    ) {
        let weight = 1.0 / team.root;
        let squared_weight = weight * weight;
        for member in members {
            let prior = self.glicko.belief(member, time);
            let others = (team.variance - squared_weight * prior.variance).max(0.0);
            let kept = 1.0 / (1.0 + others * of.information);
            let evidence = Evidence {
                surprise: weight * kept * of.surprise,
                information: squared_weight * kept * of.information,
            };
            *member = member.played(self.glicko.update(prior, evidence), time);
        }
    }

    #[inline]
    fn team(&self, members: &[GlickoRating], conditions: Conditions) -> Team {
        let (mut ratings, mut variances) = (0.0, 0.0);
        for member in members {
            let Belief { rating, variance } = self.glicko.belief(member, conditions.time());
            (ratings, variances) = (ratings + rating, variances + variance);
        }
        let (size, count) = (members.len(), members.len() as f64);
        let variance = variances / count;
        Team {
            rating: ratings / count,
            variance,
            size,
            root: sqrt(count),
            slope: bits_per_point(variance),
        }
    }

    /// Compares the teams at two positions in a match.
    #[inline]
    fn matchup(
        &self,
        teams: &[Team],
        [at, other_at]: [usize; 2],
        conditions: Conditions,
    ) -> Matchup {
        let (ours, theirs) = (&teams[at], &teams[other_at]);
        let holder = conditions.advantage().map(|side| usize::from(side == Side::Second));
        let holder = match holder {
            Some(holder) if holder == at => Some(Side::First),
            Some(holder) if holder == other_at => Some(Side::Second),
            _ => None,
        };
        let root = 0.5 * (ours.root + theirs.root);
        let is_even = ours.size == theirs.size;
        Matchup {
            lead: self.glicko.rules.lead(root * ours.rating, root * theirs.rating, holder),
            variance: ours.variance + theirs.variance,
            log_size_ratio: if is_even { 0.0 } else { ln(ours.size as f64 / theirs.size as f64) },
            is_duel: is_even && ours.size == 1 && teams.len() == 2,
        }
    }
}

/// The score of a team with this rank, against one with the other.
#[inline]
fn score_of(rank: u32, other: u32) -> f64 {
    0.5 - 0.5 * f64::from(rank.cmp(&other) as i8)
}

fn check_sizes(mut sizes: impl ExactSizeIterator<Item = usize>) -> Result<(), Error> {
    playfit_core::internal::check::count("the number of teams", sizes.len(), 2, MAX_TEAMS)?;
    sizes.position(|size| size == 0).map_or(Ok(()), |team| Err(Error::EmptyTeam { team }))
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Game, Glicko, TeamGlicko};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        glicko: Glicko,
        game: [(f64, f64); 3],
    }

    impl From<&TeamGlicko> for Wire {
        fn from(system: &TeamGlicko) -> Self {
            Self { glicko: system.glicko.clone(), game: system.game.save() }
        }
    }

    impl TryFrom<Wire> for TeamGlicko {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            Ok(Self { game: Game::load(wire.game)?, ..Self::new(wire.glicko) })
        }
    }

    playfit_core::internal::saved::saved_as!([] TeamGlicko => Wire);
}
