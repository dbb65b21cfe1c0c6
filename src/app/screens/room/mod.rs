//! The screens of a LAN room: its lobby, the recap of a match, and the parts that they and the pause menu share.

mod ballot;
pub(super) mod chat;
pub mod invitation;
pub mod lobby;
pub(super) mod member_dialog;
pub(super) mod members;
mod podium;
pub mod recap;
mod setup_page;
mod tally;
mod view;

pub use view::{InvitationView, RoomAction, RoomView};
