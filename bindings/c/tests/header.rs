//! The header is checked in, so that C users need no tool to make it.

#[test]
fn the_header_is_up_to_date() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let header = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap())
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap();
    let has_changed = header.write_to_file(folder.join("include/playfit.h"));
    assert!(!has_changed, "include/playfit.h was out of date and has been rewritten; commit it");
}
