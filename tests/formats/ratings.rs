//! The core's values, and the rating systems.

use std::time::Duration;

use playfit::elo::{Elo, EloRating};
use playfit::glicko::{
    Glicko, Glicko2, Glicko2Rating, GlickoRating, Ladder, LadderRating, TeamGlicko,
};
use playfit::{Conditions, Estimate, Probability, RatingSystem, Score, SeededRng, Side, Timestamp};

use crate::fixtures::Fixtures;

pub const NOW: Timestamp = Timestamp::from_days(20_000);

pub fn list(fixtures: &mut Fixtures) {
    fixtures.plain(
        "core_values",
        || Ok((Probability::new(0.7)?, Score::new(0.25)?, NOW)),
        |(chance, score, time)| assert_eq!((chance.get(), score.get(), time), (0.7, 0.25, NOW)),
    );
    fixtures.tagged(
        "estimate",
        || Ok(Estimate::new(1612.5, 80.1)?),
        |estimate| assert_eq!((estimate.rating(), estimate.deviation()), (1612.5, 80.1)),
    );
    fixtures.tagged("seeded_rng", || Ok(used_rng()), |rng| assert_eq!(rng, used_rng()));
    let ties = || {
        let mut system = TeamGlicko::new(Glicko::default().with_advantage(30.0)?);
        for _ in 0..50 {
            system.rate(
                &mut [[system.glicko().new_rating(); 2]; 2],
                &[1, 1],
                Conditions::default(),
            )?;
        }
        Ok(system)
    };
    fixtures.tagged("team_glicko", ties, |system| {
        let team = [system.glicko().new_rating(); 2];
        let tie = system.forecast(&team, &team, Conditions::default()).unwrap().tie();
        assert!(system.glicko().advantage() == 30.0 && tie.get() > 0.9);
    });
    list_elo(fixtures);
    list_glicko(fixtures);
    list_ladder(fixtures);
}

fn list_ladder(fixtures: &mut Fixtures) {
    let played = || {
        let (mut ladder, mut ann, mut bo) =
            (Ladder::new(), LadderRating::new(), LadderRating::new());
        for day in 19_981..=20_000 {
            let at_home = Conditions::at(Timestamp::from_days(day)).with_advantage(Side::First);
            ladder.rate(&mut bo, &mut ann, Score::DRAW, at_home).unwrap();
            ladder.rate(&mut ann, &mut bo, Score::WIN, at_home).unwrap();
        }
        (ladder, ann)
    };
    fixtures.tagged(
        "ladder",
        || Ok(played().0),
        |ladder| {
            let newcomer = LadderRating::new();
            let draw = ladder.forecast(&newcomer, &newcomer, Conditions::default()).tie();
            assert!(ladder.advantage() > 100.0 && draw.get() > 0.4);
        },
    );
    fixtures.tagged(
        "ladder_rating",
        || Ok(played().1),
        |ann| {
            assert!(ann.games() == 40 && ann.last_played() == Some(NOW) && ann.rating() > 1550.0);
        },
    );
}

fn used_rng() -> SeededRng {
    let mut rng = SeededRng::new(7);
    rng.uniform();
    rng
}

fn list_elo(fixtures: &mut Fixtures) {
    fixtures.tagged(
        "elo",
        || Ok(Elo::fide().with_advantage(35.0)?.with_newcomer(1200.0)?),
        |elo| {
            let (newcomer, master) = (elo.new_rating(), EloRating::new(2400.0).unwrap());
            assert_eq!((elo.k(), elo.k_for(&newcomer), elo.k_for(&master)), (20.0, 40.0, 10.0));
            assert_eq!((elo.advantage(), newcomer.rating()), (35.0, 1200.0));
        },
    );
    fixtures.tagged(
        "elo_rating",
        || Ok(EloRating::new(1612.5)?.with_matches(41).with_peak(1700.1)?),
        |elo| assert_eq!((elo.rating(), elo.matches(), elo.peak()), (1612.5, 41, 1700.1)),
    );
}

fn list_glicko(fixtures: &mut Fixtures) {
    fixtures.tagged(
        "glicko",
        || Ok(Glicko::thesis().with_advantage(35.0)?.with_max_change(400.0)?),
        |glicko| {
            assert_eq!((glicko.advantage(), glicko.max_change()), (35.0, 400.0));
            assert_eq!((glicko.daily_drift(), glicko.new_rating().deviation()), (18.132, 350.0));
        },
    );
    fixtures.tagged(
        "glicko_rating",
        || Ok(GlickoRating::new(1464.1, 151.4)?.with_last_played(NOW)),
        |it| {
            assert_eq!((it.rating(), it.deviation(), it.last_played()), (1464.1, 151.4, Some(NOW)))
        },
    );
    let hour = Duration::from_secs(3600);
    fixtures.tagged(
        "glicko2",
        || Ok(Glicko2::default().with_tau(0.3)?.with_period(hour)?.with_max_volatility(0.2)?),
        |glicko| {
            assert_eq!((glicko.tau(), glicko.period(), glicko.max_volatility()), (0.3, hour, 0.2));
            assert_eq!(glicko.new_rating().volatility(), 0.06);
        },
    );
    fixtures.tagged(
        "glicko2_rating",
        || Ok(Glicko2Rating::new(1464.06, 151.52, 0.05999)?.with_last_played(NOW)),
        |it| {
            assert_eq!((it.rating(), it.deviation(), it.volatility()), (1464.06, 151.52, 0.05999));
            assert_eq!(it.last_played(), Some(NOW));
        },
    );
}
