//! The sonar, which keeps a wave from standing still: first it tells the machines where to look, and then the divers.

use crate::game::components::{Blackboard, Body, Mood};
use crate::game::messages::Event;
use crate::game::modes::context::ModeContext;
use crate::game::modes::squads;
use crate::game::systems::machines;
use crate::game::ticks;

/// Divers are shown a machine once nothing has been hit for this many times the mode's `sonar_seconds`.
const STRAGGLER_FACTOR: f32 = 1.5;

#[derive(Default)]
pub struct Sonar {
    /// The last tick at which a machine was hunting, or the sonar sounded.
    last_contact_tick: u32,
    last_hit_tick: u32,
}

impl Sonar {
    /// The sonar of a wave that begins at `tick`.
    pub fn new(tick: u32) -> Self {
        Self { last_contact_tick: tick, last_hit_tick: tick }
    }

    /// Sounds if no machine has hunted for `seconds`. Returns the id of the machine to show to the divers, if it is time.
    pub fn update(&mut self, seconds: f32, context: &mut ModeContext) -> Option<u32> {
        if context.world.query::<&Blackboard>().any(|blackboard| blackboard.mood() == Mood::Hunting) {
            self.last_contact_tick = context.tick;
        } else if context.tick >= self.last_contact_tick + ticks(seconds) {
            self.last_contact_tick = context.tick;
            let place = squads::sonar_position(context);
            machines::alert_all(context.world, place);
            context.events.push(Event::Sonar);
        }
        if context.events.iter().any(|event| matches!(event, Event::Hit { .. })) {
            self.last_hit_tick = context.tick;
        }
        (context.tick >= self.last_hit_tick + ticks(seconds * STRAGGLER_FACTOR)).then(|| nearest_machine(context))?
    }
}

/// The id of the machine that is nearest to any diver.
fn nearest_machine(context: &ModeContext) -> Option<u32> {
    let position = |body| context.world.copied::<Body>(body).unwrap_or_default().position;
    let gap = |machine| {
        let gaps = context.sets.divers.members().iter().map(|&diver| position(diver).distance(position(machine)));
        gaps.fold(f32::MAX, f32::min)
    };
    context.sets.machines.members().iter().min_by(|&&a, &&b| gap(a).total_cmp(&gap(b))).map(|machine| machine.id())
}
