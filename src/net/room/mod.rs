//! The replicated state of a room, and the messages about it.

mod messages;
mod phrase;
mod state;
mod statements;
mod succession;
mod tally;

pub use messages::{DismissReason, HostRequest, ModReply, ToGuest, ToHost};
pub use phrase::ChatPhrase;
pub use state::{
    leading_choice, MatchId, Member, MemberId, Participation, Room, RoomStage, TallyLine, BALLOT_SIZE, MAX_MEMBERS,
};
pub use statements::{ScoreReceipt, SeatClaim};
pub use succession::{Ban, Inheritance, PossibleHost, SeatRecord, Succession};
pub use tally::{FormerMember, Tally};
