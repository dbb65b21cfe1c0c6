//! Survival: waves of machines sink in until every diver is down. Between waves, each diver picks an upgrade.

mod checkpoint;
mod lesson;
mod plan;
mod wave;

pub use checkpoint::Checkpoint;
use lesson::Lesson;
pub use lesson::{LessonPlan, Task};
pub use plan::SurvivalPlan;
use wave::Wave;

use super::revival::Revival;
use super::{squads, Ending, Phase, Standing};
use crate::game::diver::Suit;
use crate::game::events::Event;
use crate::game::health::Health;
use crate::game::machines::{Blackboard, Mood};
use crate::game::players::{Player, Players};
use crate::game::upgrades::{self, Outfit};
use crate::game::{ticks, Game};

pub struct Survival {
    plan: SurvivalPlan,
    revival: Option<Revival>,
    lesson: Lesson,
    wave: Wave,
    /// Whether the rest has been lengthened for someone to pick an upgrade.
    is_waiting_for_picks: bool,
    /// The last tick at which a machine hunted, or the sonar sounded.
    contact_tick: u32,
}

impl Survival {
    pub fn begin(plan: &SurvivalPlan) -> Self {
        Self {
            plan: plan.clone(),
            revival: plan.revival.map(Revival::new),
            lesson: Lesson::default(),
            wave: Wave::default(),
            is_waiting_for_picks: false,
            contact_tick: 0,
        }
    }

    pub fn rule(&mut self, game: &mut Game) {
        if game.standing.task.is_some() {
            game.standing.deadline = game.tick + ticks(self.plan.rest_seconds);
            return self.lesson.teach(&self.plan, game);
        }
        let fallen_machines = game.sets.machines.left().len() as u16;
        game.standing.machines_left = game.standing.machines_left.saturating_sub(fallen_machines);
        let is_arriving =
            |player: &Player| !player.is_away() && (player.body.is_none() || player.tally.returns_at.is_some());
        let is_deserted = game.sets.divers.members().is_empty() && !game.players.iter().any(is_arriving);
        game.standing.paused = is_deserted && is_worth_waiting(&game.players);
        if let Some(revival) = &mut self.revival {
            revival.work(game);
        }
        match game.standing.phase {
            Phase::Fighting if game.standing.machines_left == 0 => self.clear_wave(game),
            Phase::Resting if game.standing.paused => game.standing.deadline += 1,
            _ if game.standing.paused => {}
            Phase::Fighting if is_deserted => super::end(game, Ending::AllDown, None),
            Phase::Fighting => self.fight(game),
            _ if game.tick >= game.standing.deadline && !is_deserted => self.begin_wave(game),
            _ => self.rest(game),
        }
    }

    /// Announces the next wave, and gives whoever is owed an upgrade the time to pick one.
    fn rest(&mut self, game: &mut Game) {
        game.standing.headliner = self.plan.headliner(game.standing.wave.saturating_add(1), &game.content);
        let Some(choice_seconds) = self.plan.choice_seconds else { return };
        let usual_end = game.tick + ticks(self.plan.rest_seconds);
        if !upgrades::deal(game, game.standing.wave.into()) {
            game.standing.deadline =
                game.standing.deadline.min(if self.is_waiting_for_picks { usual_end } else { u32::MAX });
        } else if !std::mem::replace(&mut self.is_waiting_for_picks, true) {
            game.standing.deadline = usual_end + ticks(choice_seconds);
        }
    }

    fn begin_wave(&mut self, game: &mut Game) {
        let wave = game.standing.wave.saturating_add(1);
        (self.wave, self.contact_tick) = (Wave::muster(wave, &self.plan, game), game.tick);
        self.is_waiting_for_picks = false;
        if let Some(&gap) = self.plan.attack_gaps.iter().take(wave.into()).next_back() {
            game.sieges.gap_seconds = gap * game.odds().attack_gaps;
        }
        let endless_waves = usize::from(wave).saturating_sub(self.plan.waves.len());
        game.fury = 1.0 + self.plan.endless_fury * endless_waves as f32;
        let (machines_left, headliner) = (self.wave.waiting(), self.plan.headliner(wave, &game.content));
        game.standing =
            Standing { phase: Phase::Fighting, wave, machines_left, headliner, deadline: 0, ..game.standing };
        game.events.push(Event::WaveBegan { wave });
    }

    fn fight(&mut self, game: &mut Game) {
        squads::brief_arrivals(game);
        self.wave.press(&self.plan, game);
        if game.world.each::<&Blackboard>().any(|board| board.mood() == Mood::Hunting) {
            self.contact_tick = game.tick;
        } else if game.tick >= self.contact_tick + ticks(self.plan.sonar_seconds) {
            self.contact_tick = game.tick;
            let place = squads::sonar_fix(game);
            game.tip_off(place);
            game.events.push(Event::Sonar);
        }
    }

    /// Scores the wave, and brings fallen divers back. After a boss, the living are made whole too.
    fn clear_wave(&mut self, game: &mut Game) {
        let (wave, odds) = (game.standing.wave, game.odds());
        let (bonus, deadline) =
            (odds.points(self.plan.wave_bonus * u32::from(wave)), game.tick + ticks(self.plan.rest_seconds));
        game.standing = Standing { phase: Phase::Resting, deadline, headliner: None, ..game.standing };
        game.events.push(Event::WaveCleared { wave, bonus, restored: self.wave.has_boss() });
        for player in game.players.iter_mut() {
            if !player.is_away() {
                player.tally.score = player.tally.score.saturating_add(bonus);
            }
            if player.is_down(&game.world) {
                player.tally.returns_at = Some(game.tick);
            }
        }
        if self.wave.has_boss() {
            make_whole(game);
        }
        game.world.each::<(&mut Health, &Suit)>().for_each(|(health, _)| health.heal(health.points * odds.recovery));
    }
}

/// Heals and restocks every living diver.
fn make_whole(game: &mut Game) {
    for (health, suit, outfit) in game.world.each::<(&mut Health, &mut Suit, &Outfit)>() {
        health.heal(health.points);
        suit.restock(outfit);
    }
}

/// Whether the match is to wait for a diver who is away, though all the others are down. Only bots are kept waiting.
fn is_worth_waiting(players: &Players) -> bool {
    let has_life = |player: &Player| player.kept.is_some() || player.tally.returns_at.is_some();
    players.iter().any(has_life) && players.iter().all(|player| player.is_away() || player.is_bot())
}
