use playfit_adaptive_selector::{Bands, Bank, Coach, Repeats, SignalRules};
use playfit_glicko::Glicko;

/// The system of Schadenberg's thesis (2012, chapter 3): Glicko for learners and items, the band
/// rule, no repeats within a sitting, and streaks by the product of chances.
///
/// Its chances are damped by both deviations, where the thesis's use the item's alone (2.5.2).
///
/// It is here for comparison. [`Coach::new`] holds a target better.
///
/// ```
/// use playfit::{Bank, SeededRng, Timestamp};
///
/// let coach = playfit::thesis_coach(Bank::from_ratings([("7 x 8", 1300.0)])?);
/// let turn = coach.next(&mut coach.new_learner(), Timestamp::ZERO, &mut SeededRng::new(1))?;
/// assert_eq!(turn.aim().get(), 0.7);
/// # Ok::<(), playfit::selector::Error>(())
/// ```
pub fn thesis_coach(bank: Bank) -> Coach<Glicko, Bands> {
    let mut coach = Coach::from_parts(bank, Glicko::thesis(), Bands::thesis());
    coach.set_signal_rules(SignalRules::Thesis);
    coach.set_repeats(Repeats::NextSitting).expect("only a cooldown can be refused");
    coach
}
