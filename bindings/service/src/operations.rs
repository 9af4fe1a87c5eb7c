//! The table of operations, from which come both the dispatch and the schema.

use anyhow::{Context, Result};
use serde::de::Error as _;

use crate::fields::{Done, Nothing};
use crate::ladder::{self, Ladder};
use crate::playtest::{self, Playtest};
use crate::reading::Object;
use crate::service::{Service, Start};
use crate::state::{AnyRoster, Load, Save, Saved, SetTarget, on_roster};
use crate::tiles::{self, Floor};
use crate::{action, coach, entropy, simulation};

const NO_STUDY: &str = "there is no study; send `study` first";
const NO_TILES: &str = "there is no tile game; send `tiles` first";

/// Each row is `op: request => reply = work`. The work may use the four names that come first.
macro_rules! operations {
    (
        $service:ident, $state:ident, $request:ident, $is_strict:ident;
        $($op:literal: $fields:ty => $reply:ty = $work:expr;)*
    ) => {
        pub fn carry_out($service: &mut Service, mut object: Object<'_>) -> Result<String> {
            let ($state, $is_strict) = (&mut $service.state, !$service.ignores_unknown_fields);
            match &*object.take_op()? {
                $($op => {
                    let $request: $fields = object.read($is_strict)?;
                    let reply: Result<$reply> = $work;
                    Ok(serde_json::to_string(&reply?)?)
                })*
                op => Err(serde_json::Error::unknown_variant(op, &[$($op),*])).context("`op`"),
            }
        }

        /// The protocol as JSON Schema, to generate types from. Its properties `requests` and
        /// `replies` map each `op` to its other fields and to its reply.
        #[cfg(feature = "schema")]
        pub fn schema() -> String {
            let settings = schemars::generate::SchemaSettings::draft07;
            let mut reading = settings().for_deserialize().into_generator();
            let mut writing = settings().for_serialize().into_generator();
            let requests = [$(($op, reading.subschema_for::<$fields>())),*];
            let replies = [$(($op, writing.subschema_for::<$reply>())),*];
            crate::schema::assemble((reading, &requests), (writing, &replies))
        }
    };
}

operations! {
    service, state, request, is_strict;

    "start": Start => Done = service.start(request);
    "target": SetTarget => Done = state.set_target(request);
    "save": Save => Saved = state.save(&request);
    "load": Load => Done = service.load(&request);

    "items": coach::AddItems => Done = on_roster!(state.add_items(&request, is_strict));
    "repeats": coach::SetRepeats => Done = on_roster!(state.set_repeats(&request));
    "learner": coach::AddLearner => Done = on_roster!(state.add_learner(request));
    "session": coach::Visit => Done = on_roster!(state.begin_sitting(&request));
    "next": coach::Ask => coach::Turn = on_roster!(state.next(&request, &mut state.rng));
    "worksheet": coach::AskMany => coach::Worksheet =
        on_roster!(state.worksheet(&request, &mut state.rng));
    "choose": coach::Choose => coach::Chosen = {
        let reads_features = matches!(state.roster, AnyRoster::Default(_));
        on_roster!(state.choose(&request, (is_strict, reads_features), &mut state.rng))
    };
    "answer": coach::Answered => coach::Feedback =
        on_roster!(state.answer(&request, &state.rng));
    "report": coach::Visit => coach::Report<'_> = on_roster!(state.report(&request));
    "review": coach::AboutItem => coach::NextReview = on_roster!(state.next_review(&request));
    "bank": Nothing => coach::Bank<'_> = on_roster!(state.bank(request));
    "features": Nothing => coach::LearntFeatures<'_> = on_roster!(state.features(request));
    "replay": coach::Log => coach::Forecasts = on_roster!(state.replay(&request));
    "simulate": simulation::Simulate => simulation::Simulation = {
        let seed = state.class_seed();
        simulation::run(on_roster!(state.coach.bank()), state.target.get(), seed, &request)
    };

    "export": coach::Export => coach::Exported = on_roster!(state.export(&request));
    "import": coach::Import => Done = on_roster!(state.import(request));
    "absorb": coach::Absorb => coach::Absorbed = on_roster!(state.absorb(&request));
    "calibration": Nothing => coach::Calibrated = on_roster!(state.calibration(request));
    "adopt": coach::Adopt => Done = on_roster!(state.adopt(&request));

    "knob": action::AddKnob => action::KnobSetting =
        on_roster!(state.add_knob(request, state.target.get()));
    "setting": action::AboutKnob => action::KnobSetting = on_roster!(state.setting(&request));
    "played": action::Played => action::KnobSetting = on_roster!(state.played(&request));
    "arena": action::AddArena => Done =
        on_roster!(state.add_arena(&request, is_strict, state.target.get()));
    "round": action::Party => action::Round = on_roster!(state.round(&request));
    "pick": action::Offer => action::Picked = on_roster!(state.pick(&request));
    "outcome": action::Fought => Done = on_roster!(state.outcome(&request));

    "ladder": ladder::AddLadder => Done = Ladder::begin(&mut state.ladder, &request);
    "player": ladder::Entrant => Done = Ladder::with(&mut state.ladder, |it| it.enter(request));
    "chance": ladder::Fixture => ladder::Chance =
        state.ladder.as_ref().unwrap_or(&Ladder::default()).chance(&request, on_roster!(state.coach.bank()));
    "match": ladder::Match => ladder::RatedMatch =
        Ladder::with(&mut state.ladder, |it| it.rate(&request));
    "teams": ladder::TeamMatch => ladder::RatedTeams =
        Ladder::with(&mut state.ladder, |it| it.rate_teams(&request));
    "queue": ladder::Queue => ladder::Pairs =
        state.ladder.as_ref().unwrap_or(&Ladder::default()).pair(&request);
    "leaderboard": ladder::AskBoard => ladder::Leaderboard =
        Ok(state.ladder.as_ref().unwrap_or(&Ladder::default()).leaderboard(&request));

    "entropy": entropy::Visits => entropy::Entropy = entropy::measure(&request);
    "walk": entropy::AskWalk => entropy::Walk = entropy::walk(&request, &mut state.rng);
    "tiles": tiles::AddTiles => Done =
        Floor::begin(&mut service.floor, &request, state.target.get(), &mut state.rng);
    "tick": tiles::Tick => tiles::TileStatus =
        Ok(service.floor.as_mut().context(NO_TILES)?.tick(&request));
    "press": tiles::Press => tiles::Pressed =
        service.floor.as_mut().context(NO_TILES)?.press(&request);

    "study": playtest::AddStudy => playtest::Begun =
        Playtest::begin(&mut state.playtest, &request, is_strict, &mut state.rng);
    "pair": playtest::Judge => playtest::Pair<'_> =
        state.playtest.as_ref().context(NO_STUDY)?.pair(&request, &mut state.rng);
    "prefer": playtest::Preferred => Done =
        state.playtest.as_mut().context(NO_STUDY)?.prefer(request, &mut state.rng);
    "best": playtest::AboutJudge => playtest::Best<'_> =
        state.playtest.as_ref().context(NO_STUDY)?.best(&request);
}
