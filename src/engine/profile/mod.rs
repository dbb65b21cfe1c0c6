//! The profiler: timed scopes and allocation counts. See `docs/profiling.md`.
//!
//! ```text
//! scope! → puffin → spans → Recorder → FrameHistory → costs, the timeline, a trace file
//!        → the system's tracer
//! ```

mod costs;
pub mod heap;
mod history;
mod scopes;
mod spans;
mod trace;

pub use costs::{counter_means, FrameTimeStats, ScopeCost};
pub use history::{FrameHistory, ProfileFrame, Recorder};
pub use scopes::{follow_system_trace, ScopeGuard, ScopeSite, SystemTrace};
pub use spans::{ProfileSpan, MAIN_THREAD_NAME};
pub use trace::write_trace;

/// Times the rest of the enclosing block under a name. While nothing records, it costs one atomic load.
#[macro_export]
macro_rules! profile_scope {
    ($name:expr) => {
        let _scope = {
            static SITE: $crate::engine::profile::ScopeSite = $crate::engine::profile::ScopeSite::new($name);
            SITE.enter()
        };
    };
}
pub use profile_scope as scope;
