//! Passing the game on: a room's web page and its downloads, on the TCP port with the room's own number.
//!
//! ```text
//! TcpListeners → HttpConnection → HttpRequest → Site → HttpResponse → HttpConnection
//! ```
//!
//! [`ShareServer`] runs these on one thread, and holds every limit but those of a single connection. What the page
//! looks like is the view's business, and reaches a [`Site`] as a function. `docs/sharing.md` describes the whole.

mod connection;
mod files;
mod join_link;
mod listeners;
mod request;
mod response;
mod server;
mod site;

pub use files::{own_apk_name, release_files_near, OperatingSystem, ShareError, SharedFile};
pub use join_link::JoinLink;
pub use server::ShareServer;
pub use site::{PageVisit, PageWriter, Site};
