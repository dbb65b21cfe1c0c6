//! Who hides and who hunts, as players come, go and take turns.

use crate::game::components::{Team, MAX_PLAYERS};
use crate::game::modes::context::ModeContext;
use crate::game::state::Player;
use crate::game::ticks;

/// How long a round waits for a side whose players have all dropped out.
const ABSENCE_SECONDS: f32 = 10.0;

#[derive(Default)]
pub struct Sides {
    /// The serial of the newest player who has been given a side. Serials count up.
    newest_placed: u32,
    /// Whether the players who are there at the next tick come from another server, with their sides.
    awaits_rejoiners: bool,
    /// For how many ticks one side has had nobody present.
    absent_ticks: u32,
}

impl Sides {
    pub fn keep_those_rejoining(&mut self) {
        self.awaits_rejoiners = true;
    }

    /// Puts everyone who has just joined on `team`. So a hider cannot escape by quitting and coming back.
    pub fn place_newcomers(&mut self, context: &mut ModeContext, team: Team) {
        let (keeps_teams, placed) = (std::mem::take(&mut self.awaits_rejoiners), self.newest_placed);
        for player in context.players.iter_mut().filter(|player| player.serial > placed) {
            player.state.team = player.state.team.filter(|_| keeps_teams).or(Some(team));
            self.newest_placed = self.newest_placed.max(player.serial);
        }
    }

    /// Keeps a round from standing still. With no hunter left, a hider becomes one; hiders who stay away are caught.
    pub fn replace_absent_side(&mut self, context: &mut ModeContext, next_hunter: &mut u8) {
        let is_absent = |team: Team| context.players.on_team(team).all(Player::is_away);
        let (lacks_hunters, lacks_hiders) = (is_absent(Team::HUNTERS), is_absent(Team::HIDERS));
        self.absent_ticks = if lacks_hunters || lacks_hiders { self.absent_ticks + 1 } else { 0 };
        if self.absent_ticks < ticks(ABSENCE_SECONDS) && context.players.on_team(Team::HUNTERS).next().is_some() {
            return;
        }
        if lacks_hiders {
            context.players.iter_mut().for_each(|player| player.state.team = Some(Team::HUNTERS));
        } else if lacks_hunters {
            draft_hunter(context, next_hunter);
        }
    }
}

/// Drafts hunters until there is one for every `divers_per_hunter` divers who are present, to the nearest.
pub fn pick_first_hunters(context: &mut ModeContext, divers_per_hunter: u8, next_hunter: &mut u8) {
    let (present, ratio) = (context.players.present_count(), usize::from(divers_per_hunter));
    let wanted = ((present + ratio / 2) / ratio).max(1).min(present.saturating_sub(1));
    for _ in context.players.on_team(Team::HUNTERS).count()..wanted {
        draft_hunter(context, next_hunter);
    }
}

/// Makes a hunter of the first hider who is present, from the slot `next_hunter` round, and moves that on.
fn draft_hunter(context: &mut ModeContext, next_hunter: &mut u8) {
    let turn = |player: &&mut Player| player.id.0.wrapping_sub(*next_hunter) % MAX_PLAYERS as u8;
    let hiders = context.players.iter_mut().filter(|player| player.state.team == Some(Team::HIDERS));
    if let Some(player) = hiders.filter(|player| !player.is_away()).min_by_key(turn) {
        (player.state.team, player.state.respawn_tick) = (Some(Team::HUNTERS), Some(context.tick));
        *next_hunter = player.id.0 + 1;
    }
}

/// Keeps the hunters out of the level until the tick `release`.
pub fn hold_hunters(context: &mut ModeContext, release: u32) {
    for player in context.players.iter_mut().filter(|player| player.state.team == Some(Team::HUNTERS)) {
        (player.stored_diver, player.state.respawn_tick) = (None, Some(release));
        if let Some(body) = player.body.take() {
            context.changes.despawn(body);
        }
    }
}
