//! The links between the manual's pages, which must work in the repository and in rustdoc.

use std::fs;
use std::path::Path;

#[test]
fn every_link_leads_to_a_page_in_both_places() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let in_rustdoc = fs::read_to_string(docs.join("rustdoc-links.md")).unwrap();
    let entries = ["", "recipes", "results"].map(|folder| fs::read_dir(docs.join(folder)).unwrap());
    let pages = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut links = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|kind| kind == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let labels = text.split("][").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
        for label in labels.filter(|label| label.contains(".md")) {
            let definition = format!("[{label}]: ");
            let target = text.lines().find_map(|line| line.strip_prefix(&definition));
            let file = target.and_then(|target| target.split('#').next());
            assert!(
                file.is_some_and(|file| page.with_file_name(file).exists()),
                "{page:?}: {label}"
            );
            assert!(in_rustdoc.contains(&definition), "rustdoc-links.md lacks {label}");
            links += 1;
        }
    }
    assert!(links > 50);
}
