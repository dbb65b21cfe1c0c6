//! A run between two waves, in terms that outlast the match and changes to the content.

use nanoserde::{DeRon, SerRon};

use crate::game::content::Content;
use crate::game::diver::{Ammo, Suit};
use crate::game::health::Health;
use crate::game::lives::Kept;
use crate::game::modes::{ModeKind, Phase};
use crate::game::players::{PlayerId, Tally};
use crate::game::snapshot::{OwnDiver, Snapshot};
use crate::game::upgrades::Outfit;
use crate::game::{spawns, Game};

/// All that one diver needs to go on from a wave.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[allow(missing_docs, reason = "the rest are as in `Tally`, `OwnDiver` and `Suit`")]
pub struct Checkpoint {
    /// How many waves have been cleared.
    pub cleared: u16,
    pub score: u32,
    pub kills: u32,
    pub ambushes: u32,
    pub shots: u32,
    pub hits: u32,
    /// By name. One that no longer exists is made up for with a new pick.
    pub upgrades: Vec<String>,
    pub health: u16,
    pub lures: u8,
    /// Each weapon's name, and its rounds in all.
    pub rounds: Vec<(String, u16)>,
}

impl Checkpoint {
    /// That of a living diver, during a rest that follows a wave.
    pub fn take(snapshot: &Snapshot, player: PlayerId, own: &OwnDiver, content: &Content) -> Option<Self> {
        let (standing, Tally { score, kills, ambushes, shots, hits, .. }) = (snapshot.standing, snapshot.tally(player));
        let upgrades = own.suit.upgrades.iter().filter_map(|id| Some(content.upgrade(id)?.name.clone()));
        let weapons = content.diver.weapons.iter().take(content.diver.slots().into()).zip(own.suit.ammo);
        let rounds = weapons.map(|(weapon, ammo)| (weapon.name.clone(), ammo.magazine.saturating_add(ammo.reserve)));
        (standing.kind == ModeKind::Survival && standing.phase == Phase::Resting && standing.wave > 0).then(|| Self {
            cleared: standing.wave,
            score,
            kills,
            ambushes,
            shots,
            hits,
            upgrades: upgrades.collect(),
            health: own.health,
            lures: own.suit.lures,
            rounds: rounds.collect(),
        })
    }
}

impl Game {
    /// Makes a match of survival that has yet to tick go on from a checkpoint, which a player who has just joined
    /// takes over. Any others catch up on their upgrades in the first rest.
    pub fn resume(&mut self, id: PlayerId, checkpoint: &Checkpoint) {
        let Some(player) = self.players.get_mut(id).filter(|_| self.standing.kind == ModeKind::Survival) else {
            return;
        };
        let &Checkpoint { cleared, score, kills, ambushes, shots, hits, lures, .. } = checkpoint;
        let upgrades = checkpoint.upgrades.iter().filter_map(|name| self.content.upgrade_named(name)).collect();
        let rules = Outfit::new(&self.content, upgrades);
        let mut suit = Suit { upgrades, lures, ..Suit::new(&rules) };
        for (ammo, weapon) in suit.ammo.iter_mut().zip(&rules.weapons) {
            if let Some(&(_, rounds)) = checkpoint.rounds.iter().find(|(name, _)| *name == weapon.name) {
                *ammo = Ammo { magazine: rounds, reserve: rounds.saturating_sub(weapon.magazine) };
            }
        }
        suit.hold_to(&rules);
        let health =
            Health { lost: (rules.health.points - f32::from(checkpoint.health.max(1))).max(0.0), ..rules.health };
        player.kept = Some(Kept { body: spawns::beside(&self.level, None, id), suit, health });
        player.tally = Tally { score, kills, ambushes, shots, hits, upgrades, returns_at: None, ..player.tally };
        self.standing.wave = cleared;
    }
}
