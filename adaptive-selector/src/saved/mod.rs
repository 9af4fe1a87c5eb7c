//! How a coach is saved. Its parts have their own tables of fields, beside their structs.

mod coach;
mod format_1;
mod options;
