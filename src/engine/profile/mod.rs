//! Where time and memory go. `docs/profiling.md` is the manual.
//!
//! ```text
//! scope! → puffin → spans → Recorder → History → costs, the timeline, a trace
//!        → the system's own trace
//! ```

mod costs;
pub mod heap;
mod history;
mod scopes;
mod spans;
mod trace;

pub use costs::{counter_means, Cost, FrameTimes};
pub use history::{Frame, History, Recorder};
pub use scopes::{follow_system_trace, Scope, Site, SystemTrace};
pub use spans::{Span, MAIN_LANE};
pub use trace::write_trace;

/// Times the rest of the enclosing block under a name. While nothing listens, it costs one atomic load.
#[macro_export]
macro_rules! profile_scope {
    ($name:expr) => {
        let _scope = {
            static SITE: $crate::engine::profile::Site = $crate::engine::profile::Site::new($name);
            SITE.enter()
        };
    };
}
pub use profile_scope as scope;
