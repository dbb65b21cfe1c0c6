//! Shoalfire's code, as a library for its own binary, tests and benchmarks.
//!
//! **This is no API.** Any of it may change in any release. The product's public interface is its
//! command line, its reports and its files.
//!
//! Each module imports only those listed before it; `docs/architecture.md` explains why.

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod view;
