//! Simulated bots of known strength, against which every claim of the statistics is checked.

mod comparisons;
mod folders;
mod ratings;
mod schedules;
mod simulation;
mod tuning;
