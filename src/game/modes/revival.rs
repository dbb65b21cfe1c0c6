//! Reviving: a teammate who stands by a fallen diver brings them back. It takes no button, so the teammate can fight
//! on.

use nanoserde::DeRon;

use crate::game::body::Body;
use crate::game::events::Event;
use crate::game::health::is_alive;
use crate::game::players::{PlayerId, MAX_PLAYERS};
use crate::game::{respawn, ticks, Game};

/// The `revival` record of a survival mode file.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct RevivalConfig {
    /// How long a teammate must stay in reach. Progress drains at the same rate while none is.
    pub seconds: f32,
    /// How near the teammate must be, in metres.
    pub reach: f32,
    /// The share of full health that the diver comes back with.
    pub health: f32,
    /// The points that the teammate scores.
    pub bonus: u32,
}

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
    pub fn update(&mut self, game: &mut Game) {
        let needed = ticks(self.config.seconds);
        for (progress, id) in self.progress.iter_mut().zip((0..).map(PlayerId)) {
            let fallen = fallen_body(game, id);
            let helper = fallen.and_then(|fallen| nearest_mate(game, &fallen, self.config.reach));
            *progress = match (fallen, helper) {
                (None, _) => 0,
                (_, None) => progress.saturating_sub(1),
                (_, Some(_)) => *progress + 1,
            };
            if let Some(player) = game.players.get_mut(id) {
                player.state.revival_percent = (*progress * 100 / needed).min(100) as u8;
            }
            if let Some((fallen, by)) = fallen.zip(helper).filter(|_| *progress >= needed) {
                respawn::spawn_fresh_diver(game, id, Body::at(fallen.position, fallen.yaw), self.config.health);
                credit(game, id, by, self.config.bonus);
            }
        }
    }
}

fn fallen_body(game: &Game, id: PlayerId) -> Option<Body> {
    let player = game.players.get(id).filter(|player| player.is_down(&game.world) && !player.is_away())?;
    game.world.copied(player.body?)
}

/// The nearest living diver within `reach` who is not behind rock.
fn nearest_mate(game: &Game, fallen: &Body, reach: f32) -> Option<PlayerId> {
    let frame = &game.content.diver.frame;
    let mates = game.players.iter().filter_map(|player| {
        let body: Body = game.world.copied(player.body.filter(|&diver| is_alive(&game.world, diver))?)?;
        let distance = body.position.distance(fallen.position);
        (distance < reach && game.level.solids.is_clear(body.eye(frame), fallen.chest(frame)))
            .then_some((distance, player.id))
    });
    mates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn credit(game: &mut Game, player: PlayerId, by: PlayerId, points: u32) {
    if let Some(helper) = game.players.get_mut(by) {
        helper.state.revives += 1;
        helper.state.score = helper.state.score.saturating_add(points);
    }
    game.events.push(Event::Revived { player, by, points });
}
