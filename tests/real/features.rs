//! Features on real logs, read as `replay` reads them.
//!
//! `cargo test --release --test real features:: -- --ignored --show-output`

use anyhow::Result;
use playfit::selector::Evaluation;
use playfit::{Bank, Coach, Item};
use support::{Input, Log};

/// The log loss on the second half of a log, with each answer predicted before it is learnt from.
/// `declare` turns the log's item into the coach's.
fn log_loss(name: &str, declare: impl Fn(&Item) -> Item) -> Result<f64> {
    let input = Input::file(support::data_dir().join(format!("responses_{name}.csv")))?;
    let mut log = Log::open(&input, &Default::default(), &[])?;
    let (mut coach, half) = (Coach::new(Bank::default()), log.positions() / 2);
    let (mut learners, mut evaluation) = (Vec::new(), Evaluation::default());
    while let Some(entry) = log.next_entry()? {
        let item = declare(entry.item);
        if coach.bank().get(item.id()).is_none() {
            coach.add_items([item.clone()])?;
        }
        if entry.learner_number == learners.len() {
            learners.push(coach.new_learner());
        }
        let (learner, at) = (&mut learners[entry.learner_number], entry.at.unwrap_or_default());
        let chance = coach.record_item(learner, item.id(), entry.answer, at)?.chance();
        if entry.position >= half {
            evaluation.record(chance, entry.answer.score());
        }
    }
    Ok(evaluation.log_loss().unwrap())
}

fn by_id(item: &Item) -> Item {
    Item::new(item.id())
}

#[test]
#[ignore = "needs real data"]
fn sequences_that_hardly_ever_repeat_are_predicted() -> Result<()> {
    let template = |item: &Item| {
        let kind = item.features().iter().filter(|(name, _)| ["length", "reverse"].contains(name));
        Item::new(format!("{:?}", Vec::from_iter(kind))).into_template()
    };
    let ours = log_loss("spatial_span", Item::clone)?;
    let (ids, templates) = (log_loss("spatial_span", by_id)?, log_loss("spatial_span", template)?);
    println!("spatial span: features {ours:.4}, ids {ids:.4}, templates {templates:.4}");
    assert!(ours <= 0.549);
    Ok(())
}

#[test]
#[ignore = "needs real data"]
fn puzzles_that_repeat_are_predicted_no_worse() -> Result<()> {
    let (ours, ids) = (log_loss("rush_hour", Item::clone)?, log_loss("rush_hour", by_id)?);
    println!("Rush Hour: features {ours:.4}, ids {ids:.4}");
    assert!(ours <= ids);
    Ok(())
}
