//! Prints on the host what `run.mjs` prints from WebAssembly.

fn main() {
    println!("digest tile-game {:016x}", playfit_wasm::tile_game());
    println!("digest toy {:016x}", playfit_wasm::toy());
    println!("digest ratings {:016x}", playfit_wasm::ratings());
    println!("digest coach {:016x}", playfit_wasm::coach());
    println!("digest evolution {:016x}", playfit_wasm::evolution());
    println!("digest preferences {:016x}", playfit_wasm::preferences());
}
