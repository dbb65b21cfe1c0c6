//! Challenges, and the cosmetics that they unlock. `docs/challenges.md` has the rules.
//!
//! The server judges each player's feats. A [`ChallengeTracker`] counts them through one match into the player's
//! `Locker`, and [`Achievements`] says what a locker amounts to.

mod achievements;
mod challenge;
mod from_records;
mod tracker;

pub use achievements::{Achievements, ChallengeProgress};
pub use challenge::{Challenge, Venue, FOLDER};
pub use tracker::{Advance, ChallengeTracker};
