//! Reviving: a teammate who stands by a fallen diver brings them back. It takes no button, so the teammate can fight
//! on.

use super::context::ModeContext;
use crate::game::components::{is_alive, Body, PlayerId, MAX_PLAYERS};
use crate::game::content::modes::RevivalConfig;
use crate::game::messages::Event;
use crate::game::ticks;

pub struct Revival {
    config: RevivalConfig,
    /// Revival progress for each player slot, in ticks.
    progress: [u32; MAX_PLAYERS],
}

impl Revival {
    pub fn new(config: RevivalConfig) -> Self {
        Self { config, progress: [0; MAX_PLAYERS] }
    }

    /// Advances the revival of every fallen diver by a tick.
    pub fn update(&mut self, context: &mut ModeContext) {
        let needed = ticks(self.config.seconds);
        for (progress, id) in self.progress.iter_mut().zip((0..).map(PlayerId)) {
            let fallen = fallen_body(context, id);
            let helper = fallen.and_then(|fallen| nearest_mate(context, &fallen, self.config.reach));
            *progress = match (fallen, helper) {
                (None, _) => 0,
                (_, None) => progress.saturating_sub(1),
                (_, Some(_)) => *progress + 1,
            };
            if let Some(player) = context.players.get_mut(id) {
                player.state.revival_percent = (*progress * 100 / needed).min(100) as u8;
            }
            if let Some((fallen, by)) = fallen.zip(helper).filter(|_| *progress >= needed) {
                context.diver_spawner().spawn_fresh_diver(
                    id,
                    Body::at(fallen.position, fallen.yaw),
                    self.config.health,
                );
                credit(context, id, by, self.config.bonus);
            }
        }
    }
}

fn fallen_body(context: &ModeContext, id: PlayerId) -> Option<Body> {
    let player = context.players.get(id).filter(|player| player.is_down(context.world) && !player.is_away())?;
    context.world.copied(player.body?)
}

/// The nearest living diver within `reach` who is not behind rock.
fn nearest_mate(context: &ModeContext, fallen: &Body, reach: f32) -> Option<PlayerId> {
    let frame = &context.content.diver.frame;
    let mates = context.players.iter().filter_map(|player| {
        let body: Body = context.world.copied(player.body.filter(|&diver| is_alive(context.world, diver))?)?;
        let distance = body.position.distance(fallen.position);
        (distance < reach && context.level.solids.is_clear(body.eye(frame), fallen.chest(frame)))
            .then_some((distance, player.id))
    });
    mates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn credit(context: &mut ModeContext, player: PlayerId, by: PlayerId, points: u32) {
    if let Some(helper) = context.players.get_mut(by) {
        helper.state.revives += 1;
        helper.state.score = helper.state.score.saturating_add(points);
    }
    context.events.push(Event::Revived { player, by, points });
}
