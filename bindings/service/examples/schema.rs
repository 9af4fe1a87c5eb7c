//! Prints the protocol's JSON Schema, from which the TypeScript and Python types are generated.

fn main() {
    println!("{}", playfit_service::schema());
}
