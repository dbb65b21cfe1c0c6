//! The loaded assets that a match needs, and the audit that finds every error in them for `check`.

mod audit;
mod library;

pub use audit::audit;
pub use library::AssetLibrary;
