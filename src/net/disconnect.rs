//! Why a player could not join a room or is no longer in it, and what can be wrong with a live connection.

use super::version::Version;

/// How a session ended. The text is for the terminal; screens choose their own by the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DisconnectReason {
    #[error("that is not an address; try one like 192.168.1.20, 192.168.1.20:47800 or a computer's name")]
    BadAddress,
    #[error("no computer of that name was found")]
    UnknownName,
    #[error("this device cannot use the network: {0}")]
    NoNetwork(String),
    #[error("no answer: nobody is hosting there, or a firewall lets packets go one way only")]
    NoAnswer,
    #[error("wrong version: the host has {host} and this is {own}{}", page.as_ref().map_or_else(String::new, |url| format!("; get the host's at {url}")))]
    WrongVersion {
        host: Version,
        own: Version,
        /// The URL of the host's page, if it has one and is another release.
        page: Option<String>,
    },
    #[error("the room is locked and needs a password")]
    Locked,
    #[error("wrong password for this locked room")]
    WrongPassword,
    #[error("the room is full")]
    Full,
    #[error("you were kicked by the host")]
    Kicked,
    #[error("the host left")]
    HostLeft,
    #[error("the connection was lost: {0}")]
    Lost(LinkProblem),
    #[error("you were away too long, and your place was given up")]
    AwayTooLong,
    #[error("another copy of the game, with the same data folder, has taken your place")]
    Replaced,
    #[error("you left")]
    Left,
}

/// What is wrong with a connection that may yet recover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkProblem {
    #[error("nothing arrives from the host, which is out of reach or whose packets go one way only")]
    Silence,
    #[error("packets go one way only: the host's arrive here, but it receives none")]
    OneWay,
    #[error("the room is passing to another host")]
    HostChanging,
}
