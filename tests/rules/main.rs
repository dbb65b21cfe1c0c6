//! The rules, the network and the libraries under them, tested by what a player would notice.
//!
//! One program with a module for each subject, so that it links once and bakes each level once.

mod network;
mod scenario;
mod session;
mod stalls;
mod wire;
