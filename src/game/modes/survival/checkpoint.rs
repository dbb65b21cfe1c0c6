//! Saved progress of a survival run between two waves. It uses names instead of ids, so it survives changes to the
//! content.

use nanoserde::{DeRon, SerRon};

use crate::game::components::{Ammo, DiverState, Health, PlayerId};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{OwnDiver, Snapshot};
use crate::game::rules::DiverStats;
use crate::game::state::{MatchPhase, Player, PlayerState, StoredDiver};
use crate::game::systems::spawn_points;

/// Everything that one diver needs to resume a survival run.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub struct Checkpoint {
    /// How many waves have been cleared.
    pub cleared: u16,
    pub score: u32,
    pub kills: u32,
    pub ambushes: u32,
    pub shots: u32,
    pub hits: u32,
    /// Upgrade names. The diver gets a new pick for each name that no longer exists.
    pub upgrades: Vec<String>,
    pub health: u16,
    pub lures: u8,
    /// Each weapon's name, and its rounds in magazine and reserve together.
    pub rounds: Vec<(String, u16)>,
}

impl Checkpoint {
    /// Captures a living diver's progress. Returns `None` except during the rest that follows a wave.
    pub fn capture(snapshot: &Snapshot, player: PlayerId, own: &OwnDiver, content: &Content) -> Option<Self> {
        let (match_state, PlayerState { score, kills, ambushes, shots, hits, .. }) =
            (snapshot.match_state, snapshot.player_state(player));
        let upgrades = own.state.upgrades.iter().filter_map(|id| Some(content.upgrade(id)?.name.clone()));
        let weapons = content.diver.weapons.iter().take(content.diver.slots().into()).zip(own.state.ammo);
        let rounds = weapons.map(|(weapon, ammo)| (weapon.name.clone(), ammo.magazine.saturating_add(ammo.reserve)));
        let cleared = match_state.mode.wave().filter(|&wave| wave > 0 && match_state.phase == MatchPhase::Countdown)?;
        let (upgrades, rounds, health, lures) = (upgrades.collect(), rounds.collect(), own.health, own.state.lures);
        Some(Self { cleared, score, kills, ambushes, shots, hits, upgrades, health, lures, rounds })
    }

    /// Gives `player` the saved diver and score.
    pub(in crate::game) fn restore(&self, content: &Content, level: &Level, player: &mut Player) {
        let &Checkpoint { score, kills, ambushes, shots, hits, lures, .. } = self;
        let upgrades = self.upgrades.iter().filter_map(|name| content.upgrade_named(name)).collect();
        let stats = DiverStats::new(content, upgrades);
        let mut state = DiverState { upgrades, lures, ..DiverState::new(&stats) };
        for (ammo, weapon) in state.ammo.iter_mut().zip(&stats.weapons) {
            if let Some(&(_, rounds)) = self.rounds.iter().find(|(name, _)| *name == weapon.name) {
                *ammo = Ammo { magazine: rounds, reserve: rounds.saturating_sub(weapon.magazine) };
            }
        }
        state.clamp_to_capacity(&stats);
        let health = Health { lost: (stats.health.points - f32::from(self.health.max(1))).max(0.0), ..stats.health };
        player.stored_diver =
            Some(StoredDiver { body: spawn_points::beside_teammate(level, None, player.id), state, health });
        player.state =
            PlayerState { score, kills, ambushes, shots, hits, upgrades, respawn_tick: None, ..player.state };
    }
}
