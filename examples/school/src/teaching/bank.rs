//! The bank and its calibration.

use playfit::selector::{Calibration, Error, Evidence};
use playfit::{Bank, Coach, Item};

use super::{load, save};
use crate::api::NewBank;
use crate::refusal::Refusal;
use crate::store::{Absorbed, Published};

/// The times tables, until a bank is sent.
pub fn first_bank() -> Result<Published, Refusal> {
    published(&Coach::new(times_tables()?), Vec::new())
}

fn times_tables() -> Result<Bank, Error> {
    let sums = (1..=12).flat_map(|a| (1..=12).map(move |b| (a, b)));
    Bank::from_ratings(sums.map(|(a, b)| (format!("{a} x {b}"), f64::from(800 + 10 * a * b))))
}

pub fn coach(published: &Published) -> Result<Coach, Refusal> {
    let mut coach = Coach::new(load(&published.bank, "the bank")?);
    coach.adopt(&load::<Calibration>(&published.calibration, "the calibration")?)?;
    published.retired.iter().try_for_each(|item| coach.retire(item))?;
    Ok(coach)
}

/// Items that the new bank lacks are retired, so that they can come back with what was learnt.
pub fn with_bank(old: &Published, bank: NewBank) -> Result<Published, Refusal> {
    if bank.items.is_empty() {
        return Err(Refusal::bad_request("a bank needs an item"));
    }
    let bank = Bank::new(bank.items.into_iter().map(|new| {
        let item = Item::new(new.id.as_str()).with_domains(new.domains);
        let item = new.rating.into_iter().fold(item, Item::with_rating);
        new.choices.into_iter().fold(item, Item::with_choices)
    }))?;
    let (mut coach, sample) = (coach(old)?, times_tables()?);
    // Times tables that nobody has answered would only skew where a real bank's newcomers start.
    let was_sample = old.version == 1
        && coach.bank().items() == sample.items()
        && sample.items().iter().all(|it| bank.get(it.id()).is_none());
    let before = if was_sample { &[] } else { coach.bank().items() };
    let left: Vec<Item> = before.iter().filter(|it| bank.get(it.id()).is_none()).cloned().collect();
    let retired = left.iter().map(|item| item.id().to_owned()).collect();
    coach.set_bank(Bank::new(bank.items().iter().cloned().chain(left))?)?;
    published(&coach, retired)
}

/// One piece at a time, so that a bad one holds back no other.
pub fn absorb(published: &Published, pieces: &[&[u8]]) -> Result<Absorbed, Refusal> {
    let mut coach = coach(published)?;
    let mut refusal = |piece: &&[u8]| match load::<Evidence>(piece, "it")
        .map(|it| coach.absorb([&it]))
    {
        Ok(Ok(_)) => None,
        Ok(Err(Error::ForeignEvidence { .. })) => Some("its item is not in the bank".to_owned()),
        Ok(Err(error)) => Some(error.to_string()),
        Err(unreadable) => Some(unreadable.to_string()),
    };
    let refusals = pieces.iter().map(&mut refusal).collect();
    Ok(Absorbed { refusals, calibration: save(coach.calibration())? })
}

fn published(coach: &Coach, retired: Vec<String>) -> Result<Published, Refusal> {
    let (bank, calibration) = (save(coach.bank())?, save(coach.calibration())?);
    Ok(Published { version: 0, bank, retired, calibration })
}
