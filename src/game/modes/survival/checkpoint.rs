//! Saved progress of a survival run between two waves. It uses names instead of ids, so it survives changes to the
//! content.

use nanoserde::{DeRon, SerRon};

use crate::game::content::Content;
use crate::game::diver::{Ammo, DiverState};
use crate::game::health::Health;
use crate::game::modes::{MatchPhase, ModeKind};
use crate::game::players::{PlayerId, PlayerState};
use crate::game::respawn::StoredDiver;
use crate::game::snapshot::{OwnDiver, Snapshot};
use crate::game::upgrades::DiverStats;
use crate::game::{spawn_points, Game};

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
        (match_state.kind == ModeKind::Survival && match_state.phase == MatchPhase::Countdown && match_state.wave > 0)
            .then(|| Self {
                cleared: match_state.wave,
                score,
                kills,
                ambushes,
                shots,
                hits,
                upgrades: upgrades.collect(),
                health: own.health,
                lures: own.state.lures,
                rounds: rounds.collect(),
            })
    }
}

impl Game {
    /// Resumes a survival match from `checkpoint`, as the player `id`. Call it after that player joins and before the
    /// first tick. Other players catch up on their upgrades in the first rest.
    pub fn resume(&mut self, id: PlayerId, checkpoint: &Checkpoint) {
        let Some(player) = self.players.get_mut(id).filter(|_| self.match_state.kind == ModeKind::Survival) else {
            return;
        };
        let &Checkpoint { cleared, score, kills, ambushes, shots, hits, lures, .. } = checkpoint;
        let upgrades = checkpoint.upgrades.iter().filter_map(|name| self.content.upgrade_named(name)).collect();
        let stats = DiverStats::new(&self.content, upgrades);
        let mut state = DiverState { upgrades, lures, ..DiverState::new(&stats) };
        for (ammo, weapon) in state.ammo.iter_mut().zip(&stats.weapons) {
            if let Some(&(_, rounds)) = checkpoint.rounds.iter().find(|(name, _)| *name == weapon.name) {
                *ammo = Ammo { magazine: rounds, reserve: rounds.saturating_sub(weapon.magazine) };
            }
        }
        state.clamp_to_capacity(&stats);
        let health =
            Health { lost: (stats.health.points - f32::from(checkpoint.health.max(1))).max(0.0), ..stats.health };
        player.stored_diver =
            Some(StoredDiver { body: spawn_points::beside_teammate(&self.level, None, id), state, health });
        player.state =
            PlayerState { score, kills, ambushes, shots, hits, upgrades, respawn_tick: None, ..player.state };
        self.match_state.wave = cleared;
    }
}
