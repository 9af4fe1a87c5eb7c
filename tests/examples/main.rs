//! The examples, as their users meet them.

mod bridge;
mod games;
