//! The content of the two terminal games.

use games::Game;
use games::imitation::{Imitation, formula_rating};
use games::sums::Sums;
use playfit::{Item, SeededRng};

use crate::run::{Folder, assert_says};

#[test]
fn every_sum_has_its_answer() {
    let bank = Sums::bank(&mut SeededRng::new(1)).unwrap();
    assert_eq!(bank.items().iter().filter(|item| Sums::question(item.id()).is_ok()).count(), 310);
    let known = [("5 + 3", "8"), ("91 - 87", "4"), ("6 x 31 again", "186"), ("11858 : 98", "121")];
    for (id, solution) in known {
        assert_eq!(Sums::question(id).unwrap().solution, solution);
    }
    assert!(Sums::question("1 : 0").is_err());
}

#[test]
fn the_formula_rates_every_new_sequence_and_65_of_the_thesis_table() {
    for (id, rating) in [("BL", 300.0), ("BLBR;BR", 700.0), ("TL;TLTR;TLBR", 1100.0)] {
        assert_eq!(formula_rating(id).unwrap(), rating);
    }
    let bank = Imitation::bank(&mut SeededRng::new(1)).unwrap();
    let by_formula = |items: &[Item]| {
        items.iter().filter(|item| item.rating() == formula_rating(item.id()).ok()).count()
    };
    let (table, new) = bank.items().split_at(150);
    assert_eq!((by_formula(table), by_formula(new), new.len()), (65, 120, 120));
}

#[test]
fn a_typo_is_asked_again_and_is_no_wrong_answer() {
    let folder = Folder::new();
    for (game, answer) in [("math_game", "0"), ("imitation_game", "tl, tl")] {
        let play =
            |typed: String| folder.typing(&format!("{game} --seed 1 --questions 1"), &typed).out;
        let (careful, clumsy) = (play(format!("{answer}\n")), play(format!("1o\n{answer}\n")));
        assert!(careful.contains("0 of 1 right"), "{careful}");
        assert_eq!(clumsy.matches("  Type ").count(), 1, "{clumsy}");
        assert_eq!(clumsy.split_once("0 of 1").unwrap().1, careful.split_once("0 of 1").unwrap().1);
        assert!(play("1o\n".into()).contains("0 of 0 right"));
    }
}

#[test]
fn an_adult_starts_where_the_oldest_pupils_do() {
    let start = |age| Folder::new().run(&format!("math_game --bot --questions 0 --age {age}")).out;
    assert_says(&start(40), &["Rating 2820 "]); // 2100 + 300 x (13 - 10.6)
}
