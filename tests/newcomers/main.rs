//! Programs written from the documentation alone: five against 0.1, and seven against 0.2. Every
//! later release must pass them, changed only by an upgrade step in the changelog. All their
//! players are simulated.

// Written against 0.1.
mod action_game;
mod chess_ladder;
mod own_parts;
mod playtest;
mod tutor;

// Written against 0.2.
mod coop_game;
mod json_service;
mod school_year;
mod study;
mod team_league;
mod toy;
mod two_servers;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
