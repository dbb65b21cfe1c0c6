//! The replicated state of a room, and the messages about it.

mod messages;
mod phrase;
mod state;
mod statements;
mod succession;
mod tally;

pub use messages::{DismissReason, HostRequest, ToGuest, ToHost};
pub use phrase::ChatPhrase;
pub use state::{MatchId, Member, MemberId, Room, RoomStage};
pub use statements::{ScoreReceipt, SeatClaim};
pub use succession::{Ban, Inheritance, PossibleHost, SeatRecord, Succession};
pub use tally::Tally;
