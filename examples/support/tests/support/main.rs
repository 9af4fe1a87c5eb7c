//! The examples' shared plumbing, through its public API.

mod files;
mod reports;
