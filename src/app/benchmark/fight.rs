//! What the benchmark shows: a real server and client, seen from a camera on a fixed route.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Plan;
use crate::app::context::Context;
use crate::app::store::Quality;
use crate::engine::geometry::{direction, pitch_of, yaw_of};
use crate::game::diver::Command;
use crate::game::level::Level;
use crate::game::{ticks, Game};
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::server::{Server, ServerThread};
use crate::view::camera::Camera;
use crate::view::fish::Shoal;
use crate::view::moment::Moment;
use crate::view::stage::Stage;

const SEED: u64 = 1;
/// The match runs unseen for this many seconds, in which the machines reach the divers.
const LEAD_SECONDS: f32 = 14.0;
/// The camera circles a point this many metres ahead of the first start, this far out and up.
const ORBIT: (f32, f32, f32) = (5.0, 9.0, 3.0);
/// In radians a second.
const ORBIT_RATE: f32 = 0.4;
const FIELD_OF_VIEW: f32 = 1.22;

pub struct Fight {
    client: Client,
    /// Once it is under way.
    stage: Option<Stage>,
    _server: ServerThread,
}

impl Fight {
    /// The same plan gives the same fight.
    pub fn start(plan: &Plan, level: &Arc<Level>, context: &Context) -> Result<Self, String> {
        let content = &context.library.content;
        let mode = plan.setup.plan(content, 1).map_err(|fault| fault.to_string())?;
        let game = Game::new(content.clone(), level.clone(), &mode, SEED).with_difficulty(plan.setup.difficulty);
        let mut server = Server::new(game, plan.setup.bots, SEED);
        let (own_end, server_end) = MemoryLink::pair();
        server.admit_as(context.player_name(), server_end);
        server.sustained = Some(plan.machines);
        let client = Client::seated(own_end, content.clone(), level.clone());
        let (server, middle) = (ServerThread::start(server).map_err(|error| error.to_string())?, middle(level));
        server.visit(move |server| {
            while server.game().ticks() < ticks(LEAD_SECONDS) {
                server.game_mut().tip_off(middle);
                server.tick();
            }
        });
        Ok(Self { client, stage: None, _server: server })
    }

    /// Whether there is something to show. It then gets so many `fish`.
    pub fn is_under_way(&mut self, fish: u32, context: &Context) -> Result<bool, String> {
        self.listen(context)?;
        let (client, art) = (&self.client, &context.library.art);
        let shoal = || Shoal::new(fish as usize, &client.shown().cover, &client.content, art, &client.level);
        self.stage = (client.shown().tick >= ticks(LEAD_SECONDS)).then(|| Stage::new(shoal(), art));
        Ok(self.stage.is_some())
    }

    /// Fills the screen.
    pub fn show(&mut self, quality: Quality, context: &mut Context) -> Result<(), String> {
        self.listen(context)?;
        let (Self { client, stage: Some(stage), .. }, Context { library, sea, ui, seconds, .. }) = (self, context)
        else {
            return Ok(());
        };
        let screen = ui.painter.screen().size();
        let camera = camera(client, stage.clock as f32, screen.x / screen.y);
        let moment = Moment { events: client.events(), ..library.moment(*seconds, client.shown(), &client.level) };
        sea.detail = quality.detail();
        stage.advance(&moment, &camera, stage.shoal.fish() as u32, &mut sea.sounds);
        sea.draw(stage, &moment, &camera);
        // The governor is to learn nothing from this.
        sea.flocking_seconds = None;
        Ok(())
    }

    fn listen(&mut self, context: &Context) -> Result<(), String> {
        self.client.update(context.seconds, |_, diver| Command::new(Vec2::ZERO, diver.body.yaw, 0.0));
        match self.client.is_cut_off() {
            true => Err(context.ui.strings.get("failure-server")),
            false => Ok(()),
        }
    }
}

fn middle(level: &Level) -> Vec3 {
    let start = &level.plan.diver_spawns[0];
    level.on_floor(Vec2::from(start.at) + direction(start.facing.to_radians(), 0.0).xz() * ORBIT.0)
}

/// It begins behind the divers, and slides round any rock in its way.
fn camera(Client { level, content, .. }: &Client, seconds: f32, aspect: f32) -> Camera {
    let (middle, bearing) =
        (middle(level), level.plan.diver_spawns[0].facing.to_radians() + (seconds - 3.0) * ORBIT_RATE);
    let eye =
        level.water(&content.diver.frame).spot_near(middle - direction(bearing, 0.0) * ORBIT.1 + Vec3::Y * ORBIT.2);
    let way = (middle + Vec3::Y * 2.5 - eye).normalize_or(Vec3::X);
    Camera::new(eye, [yaw_of(way), pitch_of(way), 0.0], FIELD_OF_VIEW, aspect)
}
