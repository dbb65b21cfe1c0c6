//! [`RunSchedule`]: what each wave of one run holds.

use crate::engine::ecs::BlueprintId;
use crate::engine::random::{mix_bits, Random};
use crate::game::components::{Cloak, Health, Twist};
use crate::game::content::modes::{for_wave, SurvivalConfig, WaveEventConfig};
use crate::game::content::Content;
use crate::game::modes::squads::is_boss;

/// What a random stream decides. Each has its own, so that none shifts another.
#[derive(Clone, Copy)]
pub enum Draw {
    Order,
    Mix,
    Elites,
    EventWave,
    EventKind,
    Offer,
}

/// The random stream for one decision of the run with this seed. `place` says which decision of its kind.
pub fn stream(seed: u32, draw: Draw, place: [u16; 2]) -> Random {
    let key = (draw as u64) << 32 | u64::from(place[0]) << 16 | u64::from(place[1]);
    Random::new(mix_bits(mix_bits(seed.into()) ^ key))
}

/// A run's waves, as a function of its seed and of nothing that the players do. So two people who play one seed meet
/// the same run, and a saved run goes on as it would have. Waves count from 1.
#[derive(Clone, Copy)]
pub struct RunSchedule<'a> {
    pub config: &'a SurvivalConfig,
    pub content: &'a Content,
    pub seed: u32,
}

/// One elite of a wave.
pub struct PlannedElite<'a> {
    pub blueprint: &'a str,
    pub twist: Twist,
    /// It comes once this share of the wave has spawned.
    pub arrival: f32,
}

impl<'a> RunSchedule<'a> {
    /// The listed wave whose place `wave` is in, and how many times the endless waves have begun by then.
    fn slot(&self, wave: u16) -> (u16, u16) {
        let (wave, count) = (wave.max(1), self.config.waves.len() as u16);
        let repeated = self.config.endless_waves.clamp(1, count);
        match wave.checked_sub(count + 1) {
            None => (wave, 0),
            Some(endless) => (count - repeated + endless % repeated + 1, endless / repeated + 1),
        }
    }

    fn listed(&self, number: u16) -> &'a [(String, u16)] {
        &self.config.waves[usize::from(number) - 1]
    }

    fn boss_of(&self, machines: &'a [(String, u16)]) -> Option<&'a String> {
        machines.iter().map(|(name, _)| name).find(|name| is_boss(self.content, name))
    }

    /// The listed machines that `wave` is made from.
    fn template(&self, wave: u16) -> &'a [(String, u16)] {
        let (slot, cycle) = self.slot(wave);
        let bosses = &self.config.endless_bosses;
        if cycle > 0 && !bosses.is_empty() && self.boss_of(self.listed(slot)).is_some() {
            return self.listed(bosses[usize::from(cycle - 1) % bosses.len()]);
        }
        let Some(&(first, last)) = self.config.shuffles.iter().find(|span| (span.0..=span.1).contains(&slot)) else {
            return self.listed(slot);
        };
        // Ranking the span's waves by a random key gives a permutation without storing one.
        let key = |number: u16| (stream(self.seed, Draw::Order, [cycle, number]).bits(), number);
        let rank = (first..=last).filter(|&other| key(other) < key(slot)).count();
        self.listed(first + rank as u16)
    }

    /// Whether a wave has as many of a machine as it lists, however it is scaled: a boss, or one that needs a school to
    /// itself, of which a level has only a few.
    pub fn has_fixed_count(&self, blueprint: &str) -> bool {
        is_boss(self.content, blueprint) || self.content.component::<Cloak>(blueprint).is_some()
    }

    /// Each kind of machine in `wave`, and how many of it there are before the wave is scaled and rounded.
    pub fn machines(&self, wave: u16) -> Vec<(&'a str, f32)> {
        let mut random = stream(self.seed, Draw::Mix, [wave, 0]);
        let mixed = |(name, count): &'a (String, u16)| {
            (name.as_str(), f32::from(*count) * (1.0 + self.config.mix * random.signed()))
        };
        let mut machines = Vec::from_iter(self.template(wave).iter().map(mixed));
        let listed = self.listed(self.slot(wave).0).iter().map(|(name, count)| (name.as_str(), f32::from(*count)));
        let (wanted, found) = (self.strength(listed), self.strength(machines.iter().copied()));
        for ((name, count), (_, listed_count)) in machines.iter_mut().zip(self.template(wave)) {
            *count = if self.has_fixed_count(name) { f32::from(*listed_count) } else { *count * (wanted / found) };
        }
        machines
    }

    /// A measure of how hard some machines are: the sum of their bounties, but for those whose count is fixed.
    fn strength<'b>(&self, machines: impl Iterator<Item = (&'b str, f32)>) -> f32 {
        let bounty = |name| self.content.component::<Health>(name).map_or(0, |health| health.bounty).max(1) as f32;
        machines.filter(|(name, _)| !self.has_fixed_count(name)).map(|(name, count)| bounty(name) * count).sum()
    }

    /// How many times the endless waves have started over by `wave`.
    pub fn repeats_before(&self, wave: u16) -> u16 {
        self.slot(wave).1.saturating_sub(1)
    }

    /// How many of the listed waves before `wave` had a boss.
    pub fn bosses_before(&self, wave: u16) -> usize {
        (1..wave)
            .take(self.config.waves.len())
            .filter(|&earlier| self.boss_of(self.template(earlier)).is_some())
            .count()
    }

    /// The machine that the HUD announces for `wave`: its boss, or else the first machine that no earlier wave had.
    pub fn featured_machine(&self, wave: u16) -> Option<BlueprintId> {
        let machines = self.template(wave);
        let earlier = || (1..wave).take(self.config.waves.len()).flat_map(|earlier| self.template(earlier));
        let is_new = |name: &&String| earlier().all(|(known, _)| known != *name);
        let name = self.boss_of(machines).or_else(|| machines.iter().map(|(name, _)| name).find(is_new))?;
        self.content.blueprints.named(name).map(|blueprint| blueprint.id)
    }

    /// The elites of `wave`, whose number is multiplied by `scale`. None is of the kind that its briefing shows.
    pub fn elites(&self, wave: u16, scale: f32) -> Vec<PlannedElite<'a>> {
        let Some(config) = &self.config.elites else { return Vec::new() };
        let count = f32::from(for_wave(&config.per_wave, wave).unwrap_or(0)) * scale;
        let featured = self.featured_machine(wave).and_then(|id| self.content.blueprints.get(id));
        let is_eligible = |name: &&String| !self.has_fixed_count(name) && featured.is_none_or(|it| it.name != **name);
        let kinds = Vec::from_iter(self.template(wave).iter().map(|(name, _)| name).filter(is_eligible));
        let mut random = stream(self.seed, Draw::Elites, [wave, 0]);
        let first_twist = random.index(config.twists.len());
        let elite = |index: usize| {
            let blueprint = kinds.get(random.index(kinds.len()))?;
            // The twists go round, so that a wave's elites differ.
            let twist = config.twists[(first_twist + index) % config.twists.len()];
            Some(PlannedElite { blueprint, twist, arrival: random.between(0.2, 0.8) })
        };
        (0..count.round() as usize).filter_map(elite).collect()
    }

    pub fn event(&self, wave: u16) -> Option<&'a WaveEventConfig> {
        let ((slot, cycle), SurvivalConfig { event_spans, events, .. }) = (self.slot(wave), self.config);
        let (span, _) = event_spans.iter().enumerate().find(|&(span, &(first, last))| {
            let offset = stream(self.seed, Draw::EventWave, [cycle, span as u16]).index(usize::from(last - first) + 1);
            slot == first + offset as u16
        })?;
        // The kinds go round, so that a run does not have one twice in a row.
        let turn = stream(self.seed, Draw::EventKind, [0, 0]).index(events.len()) + span + usize::from(cycle);
        events.get(turn.checked_rem(events.len())?)
    }
}
