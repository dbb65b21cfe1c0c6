//! The ballot: the set-ups between which a room votes for its next match.

use super::roster::Roster;
use crate::engine::random::Random;
use crate::game::content::modes::{MatchLimits, TeamPlay};
use crate::game::content::Content;
use crate::game::setup::MatchSetup;
use crate::net::room::{leading_choice, BALLOT_SIZE};

/// A mode is offered to at most this many times the people that it has slots for.
const MAX_PEOPLE_PER_SLOT: usize = 3;
/// A mode that can do without teams is offered with them from this many people.
const MIN_PEOPLE_FOR_TEAMS: usize = 4;

#[derive(Default)]
pub struct Ballot {
    /// Empty while there is no vote.
    options: Vec<MatchSetup>,
    /// The modes that the room has played, the latest last.
    played: Vec<String>,
    /// For how many people the options were chosen.
    people: usize,
}

impl Ballot {
    pub fn inherit(options: &[MatchSetup], roster: &Roster) -> Self {
        Self { options: options.to_vec(), played: Vec::new(), people: roster.contenders().count() }
    }

    pub fn options(&self) -> &[MatchSetup] {
        &self.options
    }

    pub fn options_mut(&mut self) -> &mut [MatchSetup] {
        &mut self.options
    }

    pub fn is_open(&self) -> bool {
        !self.options.is_empty()
    }

    /// Starts a vote between `current` and other modes on other levels. Modes that suit the number of people come first,
    /// and of those the ones that have gone unplayed for longest.
    pub fn open(&mut self, current: &MatchSetup, content: &Content, roster: &mut Roster, random: &mut Random) {
        self.close(roster);
        self.people = roster.contenders().count();
        let people = self.people;
        let mut modes = Vec::from_iter(content.mode_names().filter(|&mode| mode != current.mode));
        modes.sort_by_cached_key(|&mode| {
            let last_played = self.played.iter().position(|played| played == mode);
            (!suits(mode, content, people, current.bots), last_played, random.bits())
        });
        let mut levels = Vec::from_iter(content.level_names());
        levels.sort_by_cached_key(|&level| (level == current.level, random.bits()));

        let others = modes.into_iter().zip(levels.into_iter().cycle()).filter_map(|(mode, level)| {
            let is_optional = content.mode(mode).ok()?.kind().properties().teams == TeamPlay::Optional;
            let teams =
                is_optional && people >= MIN_PEOPLE_FOR_TEAMS && people.is_multiple_of(2) && random.index(2) == 0;
            let (mode, level) = (mode.to_owned(), level.to_owned());
            // The host's mutators stay on, but the day's belong to its dive.
            let mutators = if current.day.is_some() { Vec::new() } else { current.mutators.clone() };
            let limits = MatchLimits::default();
            let setup = MatchSetup { mode, level, teams, limits, mutators, day: None, ..current.clone() };
            let setup = setup.without_unsuited_mutators(content);
            setup.resolve_mode(content).is_ok().then_some(setup)
        });
        self.options = [current.clone()].into_iter().chain(others).take(BALLOT_SIZE).collect();
    }

    pub fn close(&mut self, roster: &mut Roster) {
        self.options.clear();
        roster.members_mut().for_each(|member| member.vote = None);
    }

    /// Whether people have come or gone before the first vote, so that an option no longer suits their number.
    pub fn is_outdated(&self, content: &Content, roster: &Roster) -> bool {
        let people = roster.contenders().count();
        people != self.people
            && leading_choice(roster.members()).is_none()
            && self.options.iter().skip(1).any(|option| !suits(&option.mode, content, people, option.bots))
    }

    /// The set-up with the most votes; without any, the one that stood before the vote.
    pub fn leader(&self, roster: &Roster) -> Option<&MatchSetup> {
        self.options.get(leading_choice(roster.members()).unwrap_or(0))
    }

    pub fn note_played(&mut self, mode: &str) {
        self.played.retain(|played| played != mode);
        self.played.push(mode.to_owned());
    }
}

/// Whether the mode needs no more bots than were asked for, and keeps nobody waiting for long.
fn suits(mode: &str, content: &Content, people: usize, bots: usize) -> bool {
    let fits = |(least, most): (usize, usize)| (people + bots).max(2) >= least && people <= most * MAX_PEOPLE_PER_SLOT;
    content.mode(mode).is_ok_and(|mode| fits(mode.player_range().into_inner()))
}
