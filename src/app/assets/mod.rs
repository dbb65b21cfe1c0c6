//! The loaded assets that a match needs, the audit that finds every error in them, a mod's warnings, and
//! its package for guests.

mod audit;
mod library;
mod packing;
mod usage;
mod warnings;

pub use audit::audit;
pub use library::AssetLibrary;
pub use packing::pack_mod;
pub use warnings::warnings;
