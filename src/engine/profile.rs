//! Profiling scopes. They cost one atomic load each until recording is switched on.

/// Times the rest of the enclosing block under a name.
pub use puffin::profile_scope as scope;
