//! Packs the toy's sums on the desktop, and links each program for its own memory.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use playfit::{Bank, Coach, Item};

const SUMS: &str = "../data/bank_math.csv";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SUMS}");
    println!("cargo::rerun-if-changed=memory");
    // A coach that has seen play would pass on what it has learnt.
    let pack = Coach::new(sums()?).pack()?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("sums.pack"), pack)?;

    if env::var("TARGET")?.starts_with("thumb") {
        let folder = env!("CARGO_MANIFEST_DIR");
        for program in ["tiles", "toy"] {
            println!("cargo::rustc-link-arg-bin={program}=-L{folder}/memory/{program}");
        }
        println!("cargo::rustc-link-arg-bins=-L{folder}/memory");
        println!("cargo::rustc-link-arg-bins=-Tlink.x");
        // The linker keeps one copy of functions that compile to the same code.
        println!("cargo::rustc-link-arg-bins=--icf=all");
    }
    Ok(())
}

/// A sum's domain is its sign.
fn sums() -> Result<Bank, Box<dyn Error>> {
    let (mut items, mut seen) = (Vec::new(), HashSet::new());
    for row in csv::Reader::from_path(SUMS)?.records() {
        let row = row?;
        let (sum, rating, deviation) = (&row[0], row[1].parse()?, row[2].parse()?);
        let sign = sum.split(' ').nth(1).ok_or("a sum has no sign")?;
        // Spaces would cost flash. Ids are unique, and `6 x 31` stands twice.
        let id = sum.replace(' ', "") + if seen.insert(sum.to_owned()) { "" } else { "=" };
        items.push(Item::new(id).with_domain(sign).with_rating(rating).with_deviation(deviation));
    }
    Ok(Bank::new(items)?)
}
