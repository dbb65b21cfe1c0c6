//! Runs the event of a wave.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::game::components::{Body, LagCompensation};
use crate::game::content::modes::WaveEventConfig;
use crate::game::messages::Event;
use crate::game::modes::context::ModeContext;
use crate::game::state::{SurvivalState, WaveEvent};
use crate::game::systems::machines::FallingCharge;
use crate::game::systems::spawn_points::drop_point;
use crate::game::ticks;

/// An event begins this long into its wave, once the wave's own banner has gone.
const DELAY_SECONDS: f32 = 6.0;
/// The schools grow or shrink by one percent of their width in this many ticks.
const SWELL_TICKS: u32 = 5;
/// How far above the floor jetsam appears, in metres.
const JETSAM_HEIGHT: f32 = 10.0;

/// The event of the current wave, from the wave's start to its end.
pub struct WaveEventRunner {
    config: WaveEventConfig,
    next_tick: u32,
    charges_dropped: u16,
}

impl WaveEventRunner {
    /// The runner for a wave that begins at `tick`.
    pub fn new(config: &WaveEventConfig, tick: u32) -> Self {
        Self { config: config.clone(), next_tick: tick + ticks(DELAY_SECONDS), charges_dropped: 0 }
    }

    /// The runner for a wave that another server began. If its event `has_begun`, no more charges fall.
    pub fn resume(config: &WaveEventConfig, tick: u32, has_begun: bool) -> Self {
        Self { charges_dropped: if has_begun { u16::MAX } else { 0 }, ..Self::new(config, tick) }
    }

    pub fn update(&mut self, state: &mut SurvivalState, context: &mut ModeContext) {
        if context.tick < self.next_tick || context.sets.divers.members().is_empty() {
            return;
        }
        let is_beginning = state.event.is_none();
        let event = match self.config {
            WaveEventConfig::FishRun { .. } => WaveEvent::FishRun,
            WaveEventConfig::DepthCharges { ref charge, count, seconds, sink_seconds, spread } => {
                if self.charges_dropped < count {
                    // Every other one falls among the machines, so the barrage helps a diver who keeps moving.
                    drop_charge(charge, sink_seconds, spread, self.charges_dropped % 2 == 1, context);
                    self.charges_dropped += 1;
                    self.next_tick = context.tick + ticks(seconds);
                }
                WaveEvent::DepthCharges
            }
            WaveEventConfig::Jetsam { ref blueprint, count, spread } => {
                (0..count).filter(|_| is_beginning).for_each(|_| drop_crate(blueprint, spread, context));
                WaveEvent::Jetsam
            }
        };
        if is_beginning {
            state.event = Some(event);
            context.events.push(Event::WaveEventBegan(event));
        }
    }
}

/// Moves the width of the schools a step towards what the event, if there is one, calls for.
pub fn swell_schools(runner: Option<&WaveEventRunner>, state: &mut SurvivalState, tick: u32) {
    let wanted = match runner.filter(|_| state.event.is_some()).map(|runner| &runner.config) {
        Some(WaveEventConfig::FishRun { swell }) => (swell * 100.0) as u8,
        _ => 0,
    };
    if tick.is_multiple_of(SWELL_TICKS) {
        state.swell_percent =
            wanted.clamp(state.swell_percent.saturating_sub(1), state.swell_percent.saturating_add(1));
    }
}

/// A spot on the floor within `spread` of a random machine, if asked for and there is one, or else of a random diver.
fn spot_near(spread: f32, prefers_machine: bool, context: &mut ModeContext) -> Vec3 {
    let machines = Some(context.sets.machines.members()).filter(|machines| prefers_machine && !machines.is_empty());
    let bodies = machines.unwrap_or(context.sets.divers.members());
    let body = bodies.get(context.random.index(bodies.len())).and_then(|&body| context.world.copied::<Body>(body));
    context.level.open_spot_near(body.unwrap_or_default().position, spread, context.random)
}

fn drop_charge(name: &str, seconds: f32, spread: f32, is_at_machine: bool, context: &mut ModeContext) {
    let at = spot_near(if is_at_machine { 0.0 } else { spread }, is_at_machine, context);
    if let Some(blueprint) = context.content.blueprints.named(name) {
        let charge = FallingCharge { blueprint, at, seconds, source: None, credited_to: None };
        charge.release(context.tick, context.changes, context.events);
    }
}

fn drop_crate(name: &str, spread: f32, context: &mut ModeContext) {
    let floor = spot_near(spread, false, context);
    let body = Body::at(drop_point(context.level, floor, JETSAM_HEIGHT), context.random.unit() * TAU);
    if let Some(blueprint) = context.content.blueprints.named(name) {
        context.changes.spawn(blueprint, (body, LagCompensation::new(&body)));
    }
}
