//! What a player's locker amounts to: how far each challenge has got, what is unlocked, and what is worn.

use super::challenge::Challenge;
use super::from_records::count_records;
use crate::app::store::{count_of, Locker, PlayerIdentity, Store};
use crate::game::components::Outfit;
use crate::view::art::wardrobe::{outfit_of, Cosmetic, CosmeticKind, Wardrobe};

/// A challenge, and one player's count in it.
#[derive(Clone, Copy, Debug)]
pub struct ChallengeProgress<'a> {
    pub challenge: &'a Challenge,
    pub count: u32,
}

impl ChallengeProgress<'_> {
    pub fn is_done(&self) -> bool {
        self.count >= self.challenge.goal
    }

    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.count as f32 / self.challenge.goal as f32).min(1.0)
    }
}

/// One player's locker, read against the challenges and the cosmetics that are loaded.
pub struct Achievements<'a> {
    challenges: &'a [Challenge],
    wardrobe: &'a Wardrobe,
    locker: Locker,
}

impl<'a> Achievements<'a> {
    pub fn of(player: &PlayerIdentity, store: &Store, challenges: &'a [Challenge], wardrobe: &'a Wardrobe) -> Self {
        let mut locker = store.locker(player);
        if !locker.has_counted_records {
            count_records(&mut locker, &store.records(player), challenges);
        }
        Self { challenges, wardrobe, locker }
    }

    /// Every challenge, in the order of the locker.
    pub fn challenges(&self) -> impl Iterator<Item = ChallengeProgress<'a>> + '_ {
        let count = |challenge: &Challenge| count_of(&self.locker.progress, &challenge.name);
        self.challenges.iter().map(move |challenge| ChallengeProgress { challenge, count: count(challenge) })
    }

    /// How many challenges are done, and how many there are.
    pub fn tally(&self) -> (usize, usize) {
        (self.challenges().filter(ChallengeProgress::is_done).count(), self.challenges.len())
    }

    /// The challenge that unlocks `cosmetic`; of several, the furthest on. One that has none is free.
    pub fn source(&self, cosmetic: &Cosmetic) -> Option<ChallengeProgress<'a>> {
        let sources = self.challenges().filter(|progress| progress.challenge.reward == cosmetic.name);
        sources.max_by(|first, second| first.fraction().total_cmp(&second.fraction()))
    }

    pub fn is_unlocked(&self, cosmetic: &Cosmetic) -> bool {
        self.source(cosmetic).is_none_or(|source| source.is_done())
    }

    /// Whether a challenge has unlocked `cosmetic`, and the player has yet to look at it.
    pub fn is_new(&self, cosmetic: &Cosmetic) -> bool {
        self.source(cosmetic).is_some_and(|source| source.is_done()) && !self.locker.seen.contains(&cosmetic.name)
    }

    pub fn new_cosmetics(&self) -> impl Iterator<Item = &'a Cosmetic> + '_ {
        self.wardrobe.iter().filter(|cosmetic| self.is_new(cosmetic))
    }

    /// The cosmetics of one kind, in the order of their challenges.
    pub fn shelf(&self, kind: CosmeticKind) -> Vec<&'a Cosmetic> {
        let mut shelf = Vec::from_iter(self.wardrobe.of_kind(kind));
        shelf.sort_by_key(|cosmetic| self.challenges.iter().position(|challenge| challenge.reward == cosmetic.name));
        shelf
    }

    /// What the player has chosen of one kind, if it is loaded and unlocked.
    pub fn worn(&self, kind: CosmeticKind) -> Option<&'a Cosmetic> {
        let chosen = self.locker.worn.iter().filter_map(|name| self.wardrobe.named(name));
        chosen.rev().find(|cosmetic| cosmetic.kind() == kind && self.is_unlocked(cosmetic))
    }

    pub fn outfit(&self) -> Outfit {
        outfit_of(CosmeticKind::ALL.into_iter().filter_map(|kind| self.worn(kind)))
    }

    /// Saves that the player wears an unlocked `cosmetic` of this `kind`, or with `None` the standard one.
    pub fn wear(&self, kind: CosmeticKind, cosmetic: Option<&Cosmetic>, player: &PlayerIdentity, store: &mut Store) {
        let replaced = Vec::from_iter(self.wardrobe.of_kind(kind).iter().map(|it| it.name.clone()));
        let chosen = cosmetic.map(|cosmetic| cosmetic.name.clone());
        store.change_locker(player, move |locker| {
            locker.worn.retain(|name| !replaced.contains(name));
            locker.worn.extend(chosen.clone());
        });
    }

    /// Saves that the player has looked at the shelf of this `kind`.
    pub fn mark_seen(&self, kind: CosmeticKind, player: &PlayerIdentity, store: &mut Store) {
        let new = Vec::from_iter(self.new_cosmetics().filter(|it| it.kind() == kind).map(|it| it.name.clone()));
        if !new.is_empty() {
            store.change_locker(player, move |locker| {
                locker.seen.retain(|name| !new.contains(name));
                locker.seen.extend(new.clone());
            });
        }
    }
}
