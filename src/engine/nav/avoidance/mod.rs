//! Local collision avoidance in a crowd, by optimal reciprocal collision avoidance (ORCA).

pub mod crowd;
pub mod neighbours;
mod orca;
