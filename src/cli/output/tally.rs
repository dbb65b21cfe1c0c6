//! A room's tally in a command's output.

use nanoserde::SerJson;

use crate::net::room::{Room, Tally, TallyLine};

#[derive(SerJson)]
pub struct TallyRow {
    name: String,
    matches: u32,
    wins: u32,
    points: u32,
}

/// A row for everyone who has finished a match in the room, the best first.
pub fn rows(room: &Room) -> Vec<TallyRow> {
    let row = |TallyLine { name, tally: Tally { matches, wins, points }, .. }| {
        (matches > 0).then(|| TallyRow { name: name.to_owned(), matches, wins, points })
    };
    room.tally().into_iter().filter_map(row).collect()
}
