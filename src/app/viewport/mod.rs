//! The 3D view under the interface: the presenter that draws it, and the loading of a match to put in it.

mod backdrop;
mod frame_io;
mod frame_timings;
mod local_match;
mod mannequin;
mod match_loader;
mod presenter;

pub use backdrop::Backdrop;
pub use frame_io::FrameIo;
pub use frame_timings::FrameTimings;
pub use local_match::LocalMatch;
pub use mannequin::{Framing, MannequinPose};
pub use match_loader::{LoadedMatch, MatchLoader};
pub use presenter::Presenter;
