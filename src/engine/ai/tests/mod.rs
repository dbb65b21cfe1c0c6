//! Tests of the AI library, on toy agents.

mod perception;
mod states;
mod trees;
mod utility;
