//! The examples, as their users meet them.

mod bridge;
mod games;
mod reports;
mod run;
mod tables;
