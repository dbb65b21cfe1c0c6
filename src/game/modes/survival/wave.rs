//! One wave: squads that come in surges, or a boss with its escort.

use glam::Vec3;

use super::plan::{SurvivalPlan, MAX_OF_A_KIND};
use crate::game::body::{Body, Frame};
use crate::game::events::Event;
use crate::game::health::{Damage, Health};
use crate::game::machines::{Mind, Phases};
use crate::game::modes::squads::{self, Entrance};
use crate::game::schools::Scare;
use crate::game::{ticks, Game};

/// With no machine left standing, the next squad comes within this many seconds.
const IDLE_SECONDS: f32 = 2.5;
/// A boss's landing scatters the fish this many metres around.
const LANDING_REACH: f32 = 9.0;
/// However many divers there are, no more than this many times `max_alive` machines live at once.
const MOST_CROWDING: f32 = 2.0;

/// The machines of a wave that have yet to come, and when.
#[derive(Default)]
pub struct Wave {
    batches: Vec<Batch>,
    /// What a boss's health is multiplied by.
    boss_toughness: f32,
    /// How many times larger than for one diver its squads are.
    crowding: f32,
    squads_sent: u16,
    next_squad_tick: u32,
    has_boss_landed: bool,
}

/// The machines of one kind in a wave.
struct Batch {
    blueprint: String,
    is_boss: bool,
    count: u16,
    sent: u16,
}

impl Batch {
    fn share_sent(&self) -> f32 {
        f32::from(self.sent) / f32::from(self.count.max(1))
    }
}

impl Wave {
    /// The wave with this number, sized for the difficulty and the divers who are present.
    pub fn muster(number: u16, plan: &SurvivalPlan, game: &Game) -> Self {
        let endless = usize::from(number).saturating_sub(plan.waves.len()) as f32;
        let divers = game.players.present();
        let company = 1.0 + plan.growth_per_diver * divers.saturating_sub(1) as f32;
        let scale = (1.0 + plan.endless_growth * endless) * company * game.odds().numbers;
        let batch = |(blueprint, count): &(String, u16)| {
            let is_boss = squads::is_boss(&game.content, blueprint);
            let count =
                (f32::from(*count) * if is_boss { 1.0 } else { scale }).round().clamp(1.0, MAX_OF_A_KIND) as u16;
            Batch { blueprint: blueprint.clone(), is_boss, count, sent: 0 }
        };
        let had_boss = |&wave: &u16| plan.listed(wave).iter().any(|(name, _)| squads::is_boss(&game.content, name));
        let bosses_beaten = (1..number).take(plan.waves.len()).filter(had_boss).count() as f32;
        Self {
            batches: plan.listed(number).iter().map(batch).collect(),
            boss_toughness: scale * (1.0 + plan.boss_growth * bosses_beaten),
            crowding: company.min(MOST_CROWDING),
            next_squad_tick: game.tick,
            ..Self::default()
        }
    }

    pub fn has_boss(&self) -> bool {
        self.batches.iter().any(|batch| batch.is_boss)
    }

    /// How many machines have yet to come.
    pub fn waiting(&self) -> u16 {
        self.batches.iter().fold(0, |sum, batch| sum.saturating_add(batch.count - batch.sent))
    }

    /// Sends whatever is due in this tick.
    pub fn press(&mut self, plan: &SurvivalPlan, game: &mut Game) {
        if self.batches.iter().any(|batch| batch.is_boss && batch.sent == 0) {
            return self.send_bosses(plan, game);
        }
        // A third of a boss's escort comes in each of its phases.
        let share_due = match self.has_boss().then(|| self.watch_bosses(game)) {
            Some(None) => return self.rout(game),
            Some(Some(phase)) => f32::from(phase + 1) / 3.0,
            None => 1.0,
        };
        let alive = game.sets.machines.members().len();
        if alive == 0 {
            self.next_squad_tick = self.next_squad_tick.min(game.tick + ticks(IDLE_SECONDS));
        }
        let has_room = (alive as f32) < f32::from(plan.max_alive) * self.crowding;
        let is_any_due = self.batches.iter().any(|batch| batch.share_sent() < share_due);
        if game.tick >= self.next_squad_tick && has_room && is_any_due {
            self.send_squad(share_due, plan, game);
        }
    }

    /// A boss comes alone, and where a diver is looking.
    fn send_bosses(&mut self, plan: &SurvivalPlan, game: &mut Game) {
        let entrance = Entrance { in_view: true, ..self.entrance(plan, game) };
        for batch in self.batches.iter_mut().filter(|batch| batch.is_boss) {
            batch.sent = batch.count;
            squads::send(game, &[(&batch.blueprint, batch.count)], entrance);
        }
        self.next_squad_tick = game.tick + ticks(plan.squad_seconds + plan.lull_seconds);
    }

    /// Lets a boss's landing be felt. Gives the furthest phase of those that live, if any do.
    fn watch_bosses(&mut self, game: &mut Game) -> Option<u8> {
        let mut furthest = None;
        for &machine in game.sets.machines.members() {
            let Some((_, mind, body)) = game.world.fetch::<(&Phases, &Mind, &Body)>(machine) else { continue };
            furthest = furthest.max(Some(mind.phase()));
            if body.grounded && !std::mem::replace(&mut self.has_boss_landed, true) {
                game.events.push(Event::Blasted { at: body.position, radius: LANDING_REACH });
                game.signals.send(Scare { at: body.position + Vec3::Y, radius: LANDING_REACH, by_diver: false });
            }
        }
        furthest
    }

    /// The escort falls with its boss.
    fn rout(&mut self, game: &mut Game) {
        game.standing.machines_left = game.standing.machines_left.saturating_sub(self.waiting());
        self.batches.iter_mut().for_each(|batch| batch.sent = batch.count);
        for &machine in game.sets.machines.members() {
            let itself = (machine, game.party(machine));
            let Some((health, body, frame)) = game.world.fetch::<(&Health, &Body, &Frame)>(machine) else { continue };
            game.signals.send(Damage::blow(itself, machine, health.points, body.position, body.chest(frame)));
        }
    }

    /// Sends a mix of the kinds that are due, so that a scout has a squad to call.
    fn send_squad(&mut self, share_due: f32, plan: &SurvivalPlan, game: &mut Game) {
        let sent_before = Vec::from_iter(self.batches.iter().map(|batch| batch.sent));
        for _ in 0..(f32::from(plan.squad_size) * self.crowding).round() as u16 {
            let due = self.batches.iter_mut().filter(|batch| batch.share_sent() < share_due);
            if let Some(batch) = due.min_by(|a, b| a.share_sent().total_cmp(&b.share_sent())) {
                batch.sent += 1;
            }
        }
        self.squads_sent = self.squads_sent.saturating_add(1);
        let lull = plan.lull_seconds * f32::from(self.squads_sent.is_multiple_of(plan.surge_squads));
        self.next_squad_tick = game.tick + ticks(plan.squad_seconds + lull);
        let kinds =
            self.batches.iter().zip(sent_before).map(|(batch, before)| (&*batch.blueprint, batch.sent - before));
        squads::send(game, &Vec::from_iter(kinds.filter(|&(_, count)| count > 0)), self.entrance(plan, game));
    }

    fn entrance(&self, plan: &SurvivalPlan, game: &Game) -> Entrance {
        Entrance {
            distance: plan.spawn_distance,
            drop_height: plan.drop_height,
            // A new machine is to be seen before it is felt.
            in_view: game.standing.wave <= plan.waves_in_view
                || (self.squads_sent == 1 && game.standing.headliner.is_some()),
            boss_toughness: self.boss_toughness,
        }
    }
}
