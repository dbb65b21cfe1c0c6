//! The line-up: who has a slot in the match, who waits for one, and who gives theirs up.
//!
//! Members queue by ticket. After a match, those who played and did not win go to the back. So a duel among more than
//! two is winner-stays-on, and in a crowded room everyone gets a turn.

use super::roster::Roster;
use super::running_match::RunningMatch;
use super::seat::Seat;
use crate::game::scoreboard::Scoreboard;
use crate::game::TICK_SECONDS;
use crate::net::room::{Member, MemberId, Participation};

/// A player who is idle or away for this long gives their slot to someone who waits.
const CONTESTED_IDLE_SECONDS: f32 = 30.0;
/// With nobody waiting, an idler still leaves a match that other people are playing, after this long.
const IDLE_SECONDS: f32 = 90.0;

/// Gives the next match's slots to the front of the queue. Those who are away come last.
pub fn deal(roster: &mut Roster, slots: usize) {
    let mut queue = Vec::from_iter(roster.members_mut().filter(|member| member.participation.wants_to_play()));
    queue.sort_by_key(|member| (member.is_away, member.ticket));
    for (place, member) in queue.into_iter().enumerate() {
        member.participation = if place < slots { Participation::Plays } else { Participation::Waits };
    }
}

/// Who is to get a free slot of a match that is on, if it has one.
pub fn next_in(roster: &Roster, slots: usize) -> Option<MemberId> {
    first_waiting(roster).filter(|_| roster.players().count() < slots).map(|member| member.id)
}

/// Gives the latest arrival a slot, if one is free and nobody waits for it.
pub fn seat_newcomer(roster: &mut Roster, slots: usize) {
    let next = next_in(roster, slots);
    if let Some(newcomer) = roster.members_mut().last().filter(|newcomer| Some(newcomer.id) == next) {
        newcomer.participation = Participation::Plays;
    }
}

/// Sends the players who did not win to the back of the queue, in the order that they had.
pub fn rotate(roster: &mut Roster, outcome: &Scoreboard) {
    let mut losers =
        Vec::from_iter(roster.players().filter(|it| !outcome.is_winner(&it.name)).map(|it| (it.ticket, it.id)));
    losers.sort_by_key(|&(ticket, _)| ticket);
    losers.into_iter().for_each(|(_, member)| roster.send_to_back(member));
}

/// Advances the players' idle timers by one tick. Returns one who is to give up their slot, and what they do then.
pub fn find_idler(roster: &mut Roster, running: &RunningMatch) -> Option<(MemberId, Participation)> {
    let (game, is_contested) = (running.server.game(), first_waiting(roster).is_some());
    let is_frozen = game.match_state().countdown_end().is_some();
    for Seat { member, idle_timer, .. } in roster.seats_mut().iter_mut().filter(|seat| seat.member.plays()) {
        if member.is_away || !member.is_loaded {
            idle_timer.seconds += TICK_SECONDS * f32::from(is_contested);
        } else {
            idle_timer.tick(running.player(member.id).filter(|_| !is_frozen).and_then(|it| game.own_diver(it.id)));
        }
    }
    let players = || roster.seats().iter().filter(|seat| seat.member.plays());
    let is_active = |seat: &Seat| !seat.member.is_away && seat.idle_timer.seconds < CONTESTED_IDLE_SECONDS;
    let limit = match is_contested {
        true => CONTESTED_IDLE_SECONDS,
        false => players().any(is_active).then_some(IDLE_SECONDS)?,
    };
    let may_go = |seat: &&Seat| is_contested || !seat.member.is_away;
    let Seat { member, .. } = players().filter(may_go).find(|seat| seat.idle_timer.seconds >= limit)?;
    Some((member.id, if member.is_away || !member.is_loaded { Participation::Waits } else { Participation::Idles }))
}

/// Gives each member the handicap that the tally calls for, or takes all away.
pub fn set_handicaps(roster: &mut Roster, is_on: bool) {
    let proven = roster.members().filter(|it| is_on && it.participation.wants_to_play() && it.tally.matches > 0);
    let best = proven.map(|member| member.tally.strength()).fold(0.0, f32::max);
    roster.members_mut().for_each(|member| member.handicap = member.tally.handicap(best));
}

fn first_waiting(roster: &Roster) -> Option<&Member> {
    let rested = roster.seats().iter().filter(|seat| seat.bench_seconds == 0.0).map(|seat| &seat.member);
    rested.filter(|it| !it.is_away && it.participation == Participation::Waits).min_by_key(|member| member.ticket)
}
