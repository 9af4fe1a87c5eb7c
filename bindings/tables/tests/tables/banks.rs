use anyhow::Result;
use playfit_bank::Item;
use playfit_tables::{BankTable, Input};

use crate::{assert_says, notes, options};

fn items(table: &str, flags: &[&str]) -> Result<Vec<Item>> {
    Ok(BankTable::read(&Input::bytes("bank.csv", table), &options(flags))?.items().to_vec())
}

fn refusal(table: &str) -> String {
    format!("{:#}", items(table, &[]).unwrap_err())
}

#[test]
fn a_level_counts_where_there_is_no_rating() -> Result<()> {
    let expected =
        [Item::new("a").with_level(2), Item::new("b").with_rating(1400.0), Item::new("c")];
    assert_eq!(items("Item,Level,Rating\na,2.0,\nb,hard,1400\nc,NaN,NaN\n", &[])?, expected);
    assert_says(&refusal("item,level\na,easy\n"), &["row 2, column `level`", "--map 'level:easy="]);
    assert_says(&refusal("item,level\na,1412.5\n"), &["--column rating=level"]);
    Ok(())
}

#[test]
fn domains_may_be_a_list_as_python_prints_it() -> Result<()> {
    for list in [
        "['add', 'long carry']",
        "['add' 'long carry']",
        r#"[""add"",""long carry""]"#,
        "[add, long carry]",
    ] {
        let table = format!("item,domains\na,\"{list}\"\nb,[]\n");
        let expected = [Item::new("a").with_domains(["add", "long carry"]), Item::new("b")];
        assert_eq!(items(&table, &[])?, expected, "{list}");
    }
    Ok(())
}

#[test]
fn units_are_judged_on_the_whole_bank() -> Result<()> {
    let bank =
        |table: &str| BankTable::read(&Input::bytes("bank.csv", table), &options(&[]))?.to_bank();
    assert_eq!(bank("item,level,choices,domain\na,1,4,x\nb,700,4,x\n")?.len(), 2);
    let logits = bank("item,rating\na,-1.5\nb,0.5\n").unwrap_err();
    assert_says(&format!("{logits:#}"), &["bank.csv", "logit"]);
    Ok(())
}

#[test]
fn ratings_under_another_heading_are_not_passed_over() -> Result<()> {
    let table = "item,Difficulty (Elo),operation\na,1400,add\n";
    assert_says(&refusal(table), &["--column rating=difficulty_(elo)", "--column level="]);
    assert_eq!(items(table, &["--column=rating=difficulty_(elo)"])?[0].rating(), Some(1400.0));
    assert_eq!(items(table, &["--column=rating="])?, [Item::new("a")]);
    assert_eq!(items("item,operation\na,add\n", &[])?, [Item::new("a")]);
    Ok(())
}

#[test]
fn an_item_in_two_rows_is_one_unless_they_disagree() -> Result<()> {
    let table = "item,rating,domain\nred fox,1400,nouns\nb,1500,Nouns\nred\u{a0}fox,1400,animals\n";
    let fox = Item::new("red fox").with_rating(1400.0).with_domains(["animals", "nouns"]);
    assert_eq!(items(table, &[])?, [fox, Item::new("b").with_rating(1500.0).with_domain("nouns")]);
    assert_says(&refusal("item,rating\na,1400\nb,1\na,1500\n"), &["row 4", "also in row 2"]);
    Ok(())
}

#[test]
fn ids_that_mean_different_things_stay_apart() -> Result<()> {
    let ids = ["a", "A", "x²", "x2", "7", "7.0", "07", "#  #", "# #", "total", "sum"];
    let found = items(&format!("item\n{}\n", ids.join("\n")), &[])?;
    assert_eq!(found, ids.map(Item::new));
    Ok(())
}

#[test]
fn a_formatted_bank_gives_the_plain_ones_items() -> Result<()> {
    let clean = items("item,rating\n7,900\n8,1030\n", &[])?;
    for table in [
        "item,rating\n7,900\n8,\"1,030\"\n\nSource: the school office\n",
        "item;rating\n7;900\n8;1.030\n(2 rows)\n",
        "item,rating\n7.0,900.0\n8.0,1030.0\n",
    ] {
        assert_eq!(items(table, &[])?, clean, "{table}");
    }
    assert_eq!(items("item;rating\n7;1.000\n8;1.030\n", &[])?[1].rating(), Some(1030.0));
    assert_says(&refusal("item,rating\n7,900\n8,1.030\n"), &["row 3", "ambiguous"]);
    Ok(())
}

#[test]
fn a_row_of_totals_is_left_out_with_a_note() -> Result<()> {
    let input = Input::bytes("bank.csv", "item,rating\na,1400\nb,1500\nTotal,2900\n");
    assert_eq!(BankTable::read(&input, &options(&[]))?.items().len(), 2);
    assert_says(&notes(&input), &["note: bank.csv, row 4: left out, as totals"]);
    Ok(())
}
