//! One module for each command: its flags, and what it does.

pub mod bench_flock;
pub mod bench_paths;
pub mod bench_scene;
pub mod check;
pub mod host;
pub mod join;
pub mod list;
pub mod simulate;
