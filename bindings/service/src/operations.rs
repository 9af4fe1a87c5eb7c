//! The table of operations, from which come both the dispatch and the schema.

use anyhow::{Context, Result};
use playfit::Coach;
use serde::de::Error as _;

use crate::coach;
use crate::fields::{Done, Estimate, Nothing};
use crate::reading::Object;
use crate::service::{Service, Start};
use crate::state::{Load, Save, Saved, SetTarget, on_roster};
#[cfg(feature = "whole")]
use crate::{
    action, entropy,
    ladder::{self, Ladder},
    playtest::{self, Playtest},
    simulation,
    tiles::{self, Floor},
};

#[cfg(feature = "whole")]
const NO_STUDY: &str = "there is no study; send `study` first";
#[cfg(feature = "whole")]
const NO_TILES: &str = "there is no tile game; send `tiles` first";

/// Each row is `op: request => reply = work`. The work may use the four names that come first. Rows in the
/// second group need the feature `whole`.
macro_rules! operations {
    (
        $service:ident, $state:ident, $request:ident, $is_strict:ident;
        { $($op:literal: $fields:ty => $reply:ty = $work:expr;)* }
        { $($more_op:literal: $more_fields:ty => $more_reply:ty = $more_work:expr;)* }
    ) => {
        pub fn carry_out($service: &mut Service, mut object: Object<'_>) -> Result<String> {
            let ($state, $is_strict) = (&mut $service.state, !$service.ignores_unknown_fields);
            match &*object.take_op()? {
                $($op => {
                    let $request: $fields = object.read($is_strict)?;
                    let reply: Result<$reply> = $work;
                    Ok(serde_json::to_string(&reply?)?)
                })*
                $(#[cfg(feature = "whole")] $more_op => {
                    let $request: $more_fields = object.read($is_strict)?;
                    let reply: Result<$more_reply> = $more_work;
                    Ok(serde_json::to_string(&reply?)?)
                })*
                #[cfg(not(feature = "whole"))]
                $($more_op)|* => anyhow::bail!(crate::parts::NEEDS_WHOLE),
                op => Err(serde_json::Error::unknown_variant(op, &[$($op,)* $($more_op),*])).context("`op`"),
            }
        }

        /// The protocol as JSON Schema, to generate types from. Its properties `requests` and
        /// `replies` map each `op` to its other fields and to its reply.
        #[cfg(feature = "schema")]
        pub fn schema() -> String {
            let settings = schemars::generate::SchemaSettings::draft07;
            let mut reading = settings().for_deserialize().into_generator();
            let mut writing = settings().for_serialize().into_generator();
            let requests = [
                $(($op, reading.subschema_for::<$fields>()),)*
                $(($more_op, reading.subschema_for::<$more_fields>())),*
            ];
            let replies = [
                $(($op, writing.subschema_for::<$reply>()),)*
                $(($more_op, writing.subschema_for::<$more_reply>())),*
            ];
            crate::schema::assemble((reading, &requests), (writing, &replies))
        }
    };
}

operations! {
    service, state, request, is_strict;

    {
        "start": Start => Done = service.start(request);
        "target": SetTarget => Done = state.set_target(request);
        "save": Save => Saved = state.save(&request);
        "load": Load => Done = service.load(&request);

        "items": coach::AddItems => Done = on_roster!(state.add_items(&request, is_strict));
        "retire": coach::AboutItems => Done = on_roster!(state.change_each(&request, Coach::retire));
        "restore": coach::AboutItems => Done = on_roster!(state.change_each(&request, Coach::restore));
        "reset": coach::AboutItems => Done = on_roster!(state.change_each(&request, Coach::reset_item));
        "bank": Nothing => coach::Bank<'_> = on_roster!(state.bank(request));
        "repeats": coach::SetRepeats => Done = on_roster!(state.set_repeats(&request));
        "pacing": coach::SetPacing => Done = on_roster!(state.set_pacing(request));
        "configure": coach::Configure => Done = request.apply(state);

        "learner": coach::AddLearner => Done = on_roster!(state.add_learner(request));
        "session": coach::Moment => Done = on_roster!(state.begin_sitting(&request));
        "next": coach::Ask => coach::Turn = on_roster!(state.next(&request, &mut state.rng));
        "worksheet": coach::AskMany => coach::Worksheet = on_roster!(state.worksheet(&request, &mut state.rng));
        "placement": coach::Place => coach::Placement = on_roster!(state.place(&request, &mut state.rng));
        "answer": coach::Answered => coach::Feedback = on_roster!(state.answer(&request, &state.rng));
        "take_back": coach::AboutLearner => Done = on_roster!(state.take_back(&request));
        "regrade": coach::Regrade => coach::Feedback = on_roster!(state.regrade(&request));
        "withdraw": coach::AboutTurn => Done = on_roster!(state.withdraw(&request));

        "choose": coach::Choose => coach::Chosen = {
            let reading = (is_strict, state.default_roster().is_ok());
            on_roster!(state.choose(&request, reading, &mut state.rng))
        };
        "rate": coach::RateCandidates => coach::RatedCandidates = on_roster!(state.rate(&request, is_strict));
        "difficulty": coach::AskDifficulty => coach::Difficulty = on_roster!(state.wanted_difficulty(&request));
        "features": Nothing => coach::LearntFeatures<'_> = on_roster!(state.features(request));
        "retries": coach::AskRetries => coach::Retries = on_roster!(state.retries(&request));

        "report": coach::Moment => coach::Report<'_> = on_roster!(state.report(&request));
        "skill": coach::AskSkill => Estimate = on_roster!(state.skill(&request));
        "predict": coach::Predict => coach::Chances = on_roster!(state.predict(&request));
        "mastery": coach::AskMastery => coach::Mastery = on_roster!(state.mastery(&request));
        "due": coach::AskDue => coach::Due<'_> = state.default_roster()?.due(&request);
        "review": coach::AboutItem => coach::NextReview = on_roster!(state.next_review(&request));

        "learners": coach::AskLearners => coach::Learners<'_> = on_roster!(state.learners(&request));
        "visit": coach::BeginVisit => Done = on_roster!(state.visit(request));
        "unload": coach::AboutLearner => coach::Unloaded = on_roster!(state.unload(&request));
        "forget": coach::AboutLearner => Done = state.forget(&request);
        "export": coach::AboutLearner => coach::Exported = on_roster!(state.export(&request));
        "import": coach::Import => Done = on_roster!(state.import(request));
        "absorb": coach::Absorb => coach::Absorbed = on_roster!(state.absorb(&request));
        "calibration": Nothing => coach::Calibrated = on_roster!(state.calibration(request));
        "adopt": coach::Adopt => Done = on_roster!(state.adopt(&request));
    }

    {
        "replay": coach::Log => coach::Forecasts = on_roster!(state.replay(&request));
        "growth": coach::Log => coach::Growths = coach::growth(&request, on_roster!(state.coach.bank()));
        "fit": coach::Log => coach::Fitted = coach::fit(&request, &state.default_roster()?.coach);
        "simulate": simulation::Simulate => simulation::Simulation = {
            let seed = state.class_seed();
            simulation::run(on_roster!(state.coach.bank()), state.target.get(), seed, &request)
        };

        "knob": action::AddKnob => action::KnobSetting = on_roster!(state.add_knob(request, state.target.get()));
        "setting": action::AboutKnob => action::KnobSetting = on_roster!(state.setting(&request));
        "played": action::Played => action::KnobSetting = on_roster!(state.played(&request));
        "freeze": action::Freeze => action::KnobSetting = on_roster!(state.freeze(&request));
        "arena": action::AddArena => Done = on_roster!(state.add_arena(&request, is_strict, state.target.get()));
        "round": action::Party => action::Round = on_roster!(state.round(&request));
        "pick": action::Offer => action::Picked = on_roster!(state.pick(&request));
        "outcome": action::Fought => Done = on_roster!(state.outcome(&request));
        "importance": action::AboutImportance => action::Importance = on_roster!(state.importance(&request));

        "ladder": ladder::AddLadder => Done = Ladder::begin(&mut state.ladder, &request);
        "player": ladder::Entrant => Done = Ladder::with(&mut state.ladder, |it| it.enter(request));
        "match": ladder::Match => ladder::RatedMatch = Ladder::with(&mut state.ladder, |it| it.rate(&request));
        "teams": ladder::TeamMatch => ladder::RatedTeams = Ladder::with(&mut state.ladder, |it| it.rate_teams(&request));
        "chance": ladder::Fixture => ladder::Chance =
            Ladder::read(&state.ladder, |it| it.chance(&request, on_roster!(state.coach.bank())));
        "rating": ladder::AboutPlayer => ladder::Rating = Ok(Ladder::read(&state.ladder, |it| it.rating(&request)));
        "leaderboard": ladder::AskBoard => ladder::Leaderboard = Ok(Ladder::read(&state.ladder, |it| it.leaderboard(&request)));
        "learnt": Nothing => ladder::Learnt = Ladder::read(&state.ladder, |it| it.learnt(request));
        "queue": ladder::Queue => ladder::Pairs = Ladder::read(&state.ladder, |it| it.pair(&request));
        "fair_teams": ladder::Lobby => ladder::FairTeams = Ladder::read(&state.ladder, |it| it.fair_teams(&request));
        "team_chances": ladder::TeamFixture => ladder::TeamChances = Ladder::read(&state.ladder, |it| it.team_chances(&request));
        "history": ladder::MatchList => ladder::History = ladder::history(&request, is_strict);

        "entropy": entropy::Visits => entropy::Entropy = entropy::measure(&request);
        "walk": entropy::AskWalk => entropy::Walk = entropy::walk(&request, &mut state.rng);
        "tiles": tiles::AddTiles => Done = Floor::begin(&mut service.floor, &request, state.target.get(), &mut state.rng);
        "tick": tiles::Tick => tiles::TileStatus = Ok(service.floor.as_mut().context(NO_TILES)?.tick(&request));
        "press": tiles::Press => tiles::Pressed = service.floor.as_mut().context(NO_TILES)?.press(&request);

        "study": playtest::AddStudy => playtest::Begun =
            Playtest::begin(&mut state.playtest, &request, is_strict, &mut state.rng);
        "pair": playtest::Judge => playtest::Pair<'_> = state.playtest.as_ref().context(NO_STUDY)?.pair(&request, &mut state.rng);
        "all_pairs": playtest::Games => playtest::Design<'_> =
            state.playtest.as_ref().context(NO_STUDY)?.all_pairs(&request, &mut state.rng);
        "prefer": playtest::Preferred => Done = state.playtest.as_mut().context(NO_STUDY)?.prefer(request, &mut state.rng);
        "rank": playtest::Ranked => Done = state.playtest.as_mut().context(NO_STUDY)?.rank(request, &mut state.rng);
        "compare": playtest::TwoGames => playtest::Preference = state.playtest.as_ref().context(NO_STUDY)?.compare(&request);
        "best": playtest::AboutJudge => playtest::Best<'_> = state.playtest.as_ref().context(NO_STUDY)?.best(&request);
    }
}
