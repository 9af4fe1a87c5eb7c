//! The examples and the manual, as their users meet them.

mod bridge;
mod games;
mod generated;
mod manual;
mod reports;
mod run;
mod tables;
