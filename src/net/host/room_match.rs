//! A room's match through all its stages: starting or resuming it, and keeping every player's score, whether they are
//! in it, have left it, or earned it under another host.

use std::sync::Arc;

use super::ledger::ScoreLedger;
use super::roster::Roster;
use super::running_match::RunningMatch;
use super::seat::Seat;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::setup::MatchSetup;
use crate::net::room::{Inheritance, RoomStage, ScoreReceipt};
use crate::net::server::{Presence, Server};

#[derive(Default)]
pub struct RoomMatch {
    /// `None` while the match loads, in the lobby, and behind results that were inherited.
    pub running: Option<RunningMatch>,
    pub ledger: ScoreLedger,
    /// The match as its last host left it, until it is resumed.
    suspended: Option<Scoreboard>,
    /// The outcome of the last match; empty during a match.
    pub outcome: Scoreboard,
}

impl RoomMatch {
    pub fn inherit(Inheritance { room, succession, .. }: &Inheritance, roster: &Roster) -> Self {
        Self {
            running: None,
            ledger: ScoreLedger::inherit(succession, roster),
            suspended: succession.suspended_match.clone().filter(|_| room.stage.is_match_on()),
            outcome: room.scoreboard.clone(),
        }
    }

    /// Starts the match, or resumes a suspended one, with the members who have loaded it or were playing it.
    pub fn begin(&mut self, setup: &MatchSetup, content: &Arc<Content>, level: Arc<Level>, seed: u64, roster: &Roster) {
        const VALID: &str = "the lobby only takes a valid set-up";
        let server = match self.suspended.take() {
            Some(from) => Server::resume(setup.resume_game(content, level, seed, &from).expect(VALID), seed, &from),
            None => Server::new(setup.create_game(content, level, seed).expect(VALID), 0, seed),
        };
        let bots = setup.bots_needed(server.game(), roster.players().count());
        let running = self.running.insert(RunningMatch::new(server, roster.players()));
        // Those who had a slot come first, so that no newcomer takes it.
        let (returning, others): (Vec<_>, Vec<_>) =
            roster.seats().iter().partition(|seat| self.ledger.was_playing(seat.key));
        for Seat { member, key, .. } in returning.into_iter().chain(others.into_iter().filter(|it| it.member.is_loaded))
        {
            if member.plays() {
                running.join(member, self.ledger.take(*key));
            } else {
                running.watch(member.id);
            }
            running.set_presence(member.id, if member.is_loaded { Presence::Connected } else { Presence::Away });
        }
        running.server.set_bots(bots);
        self.outcome = Scoreboard::default();
    }

    /// Records the scoreboard as final, if there is a match.
    pub fn end(&mut self) {
        if let Some(scoreboard) = self.scoreboard() {
            self.outcome = scoreboard;
        }
    }

    /// Drops what the room's `stage` has no more use for.
    pub fn follow_stage(&mut self, stage: RoomStage) {
        if stage.is_in_lobby() {
            if self.suspended.is_some() {
                self.end();
            }
            (self.running, self.suspended, self.ledger) = (None, None, ScoreLedger::default());
        }
    }

    /// The match as it stands, if it is running or suspended.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        let kept = Vec::from_iter(self.ledger.lines().cloned());
        if let Some(running) = &self.running {
            return Some(Scoreboard::of(running.server.game(), &kept));
        }
        let Scoreboard { ticks, match_state, lines } = self.suspended.as_ref()?;
        let bots = lines.iter().filter(|line| line.state.is_bot).cloned();
        Some(Scoreboard::ranked(*ticks, *match_state, bots.chain(kept).take(Scoreboard::MAX_LINES).collect()))
    }

    /// Puts a member who has loaded the match into it, if it is running: as a player if they have a slot. Bots that only
    /// made up the numbers of `setup` make way.
    pub fn join(&mut self, seat: &mut Seat, setup: &MatchSetup) {
        let Some(running) = &mut self.running else { return };
        if !seat.member.plays() {
            return running.watch(seat.member.id);
        }
        running.join(&seat.member, self.ledger.take(seat.key));
        let game = running.server.game();
        let people = game.players().iter().filter(|player| !player.is_bot()).count();
        running.server.set_bots(setup.bots_needed(game, people).min(running.server.wanted_bots()));
        seat.member.team = running.team(seat.member.id).unwrap_or(seat.member.team);
    }

    /// Frees a member's slot, and keeps their line for the scoreboard and for their return.
    pub fn leave(&mut self, seat: &Seat) {
        let line = self.running.as_mut().and_then(|running| running.leave(seat.member.id));
        if let Some(line) = line.or_else(|| self.ledger.take(seat.key)) {
            self.ledger.keep(seat.key, line);
        }
    }

    /// Gives a person's line of the last match their new name.
    pub fn rename(&mut self, old: &str, new: &str) {
        for line in self.outcome.lines.iter_mut().filter(|line| line.name == old && !line.state.is_bot) {
            new.clone_into(&mut line.name);
        }
    }

    /// Merges what a player earned in this match under another host. They may have left, and so have no `seat`.
    pub fn credit(&mut self, seat: Option<&Seat>, receipt: &ScoreReceipt, stage: RoomStage) {
        let name = seat.map(|seat| &seat.member.name).or(self.ledger.name_of(receipt.holder)).cloned();
        let Some(name) = name else { return };
        if !stage.is_match_on() {
            return self.credit_outcome(&name, receipt);
        }
        let player = self.running.as_ref().and_then(|running| Some(running.player(seat?.member.id)?.id));
        match (player, &mut self.running) {
            (Some(player), Some(running)) => running.server.credit(player, &receipt.state),
            _ => self.ledger.credit(receipt, &name),
        }
    }

    fn credit_outcome(&mut self, name: &str, &ScoreReceipt { player, state, .. }: &ScoreReceipt) {
        let Scoreboard { ticks, match_state, mut lines } = std::mem::take(&mut self.outcome);
        let has_room = (1..Scoreboard::MAX_LINES).contains(&lines.len());
        match lines.iter_mut().find(|line| line.name == name && !line.state.is_bot) {
            Some(line) => line.state.merge(&state),
            None if has_room => lines.push(ScoreLine { player, name: name.to_owned(), state, has_left: true }),
            None => {}
        }
        self.outcome = Scoreboard::ranked(ticks, match_state, lines);
    }
}
