//! The benchmark's scene: a fight on a real server and client, seen from a camera on a fixed orbit.

use std::sync::{mpsc, Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::config::BenchmarkConfig;
use crate::app::assets::AssetLibrary;
use crate::app::store::Quality;
use crate::app::viewport::FrameIo;
use crate::engine::geometry::{direction, pitch_of, yaw_of};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Command;
use crate::game::{ticks, TICK_SECONDS};
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::server::{Server, ServerThread};
use crate::view::art::Art;
use crate::view::draw::camera::Camera;
use crate::view::fish::FishSimulation;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::presentation::scene_state::SceneState;
use crate::view::strings::Strings;

const SEED: u64 = 1;
/// The match is first simulated for this long without being drawn, so that the machines have reached the divers.
const FAST_FORWARD_SECONDS: f32 = 14.0;
/// In metres: how far the orbit's centre is ahead of the first diver spawn, the orbit's radius, and its height.
const ORBIT: (f32, f32, f32) = (5.0, 9.0, 3.0);
/// In radians per second.
const ORBIT_RATE: f32 = 0.4;
/// A count of the workload plays at 60 fps and draws one frame in this time, so that it is the same on any machine.
pub const SAMPLE_SECONDS: f32 = 0.5;
const FIELD_OF_VIEW: f32 = 1.22;

pub struct Flythrough {
    client: Client,
    /// `None` until the fast-forward is over.
    scene: Option<SceneState>,
    server: ServerThread,
    /// Whether the fight advances by [`SAMPLE_SECONDS`] in each frame, whatever the clock says.
    is_sampled: bool,
}

impl Flythrough {
    /// Starts the server and its fast-forward. The same `config` always gives the same fight.
    pub fn start(
        config: &BenchmarkConfig,
        level: &Arc<Level>,
        content: &Arc<Content>,
        player_name: &str,
    ) -> Result<Self, String> {
        let game = config.setup.create_game(content, level.clone(), SEED).map_err(|error| error.to_string())?;
        let mut server = Server::new(game, config.setup.bots, SEED);
        let (own_end, server_end) = MemoryLink::pair();
        server.add_client(player_name, server_end);
        server.sustained_machines = Some(config.machines);
        let client = Client::new(own_end, server.game().content().clone(), level.clone());
        let (server, centre) = (ServerThread::start(server).map_err(|error| error.to_string())?, orbit_centre(level));
        server.set_paused(config.counts_workload);
        server.run_task(move |server| {
            while server.game().ticks() < ticks(FAST_FORWARD_SECONDS) {
                server.game_mut().alert_machines(centre);
                server.tick();
            }
        });
        Ok(Self { client, scene: None, server, is_sampled: config.counts_workload })
    }

    /// Returns whether the fast-forward is over, and if so creates the scene with `fish_count` fish.
    pub fn poll_ready(&mut self, fish_count: u32, art: &Art, seconds: f32, strings: &Strings) -> Result<bool, String> {
        self.advance(seconds, strings)?;
        let (Client { content, level, .. }, snapshot) = (&self.client, self.client.interpolated());
        self.scene = (snapshot.tick >= ticks(FAST_FORWARD_SECONDS)).then(|| {
            SceneState::new(FishSimulation::new(fish_count as usize, &snapshot.cover, content, art, level), art)
        });
        Ok(self.scene.is_some())
    }

    /// Advances the fight by one frame, and draws it.
    pub fn show(&mut self, quality: Quality, library: &AssetLibrary, io: &mut FrameIo) -> Result<(), String> {
        io.presenter.quality = quality.detail();
        let steps = if self.is_sampled { ticks(SAMPLE_SECONDS) } else { 1 };
        for step in 1..=steps {
            let seconds = self.advance(io.seconds, &io.ui.strings)?;
            let Self { client, scene: Some(scene), .. } = self else { return Ok(()) };
            let screen = io.ui.painter.screen().size();
            let camera = orbit_camera(client, scene.clock as f32, screen.x / screen.y);
            let view_frame = ViewFrame {
                events: client.events(),
                ..library.view_frame(seconds, client.interpolated(), &client.level)
            };
            scene.advance(&view_frame, &camera, scene.fish.count() as u32, &mut io.presenter.sounds);
            match step == steps {
                true => io.presenter.draw(scene, &view_frame, &camera),
                false => scene.build_draw_list(&view_frame, &camera, &mut io.presenter.sounds),
            }
        }
        Ok(())
    }

    /// Waits for the paused server to run one tick, and returns a tick's seconds.
    fn tick_server(&self) -> f32 {
        let (done, wait) = mpsc::channel();
        self.server.run_task(move |server| {
            server.tick();
            _ = done.send(());
        });
        _ = wait.recv();
        TICK_SECONDS
    }

    /// Moves the fight on by the frame's `seconds`, or by one tick if it is sampled, and returns by how much.
    fn advance(&mut self, seconds: f32, strings: &Strings) -> Result<f32, String> {
        let seconds = if self.is_sampled { self.tick_server() } else { seconds };
        self.client.update(seconds, |_, diver| Command::new(Vec2::ZERO, diver.body.yaw, 0.0));
        match self.client.is_disconnected() {
            true => Err(strings.get("failure-server")),
            false => Ok(seconds),
        }
    }
}

fn orbit_centre(level: &Level) -> Vec3 {
    let start = &level.def.diver_spawns[0];
    level.on_floor(Vec2::from(start.at) + direction(start.facing.to_radians(), 0.0).xz() * ORBIT.0)
}

/// The camera starts behind the divers, and slides round any rock in its way.
fn orbit_camera(Client { level, content, .. }: &Client, seconds: f32, aspect: f32) -> Camera {
    let (centre, bearing) =
        (orbit_centre(level), level.def.diver_spawns[0].facing.to_radians() + (seconds - 3.0) * ORBIT_RATE);
    let eye = level
        .water(&content.diver.frame)
        .nearest_free_point(centre - direction(bearing, 0.0) * ORBIT.1 + Vec3::Y * ORBIT.2);
    let forward = (centre + Vec3::Y * 2.5 - eye).normalize_or(Vec3::X);
    Camera::new(eye, [yaw_of(forward), pitch_of(forward), 0.0], FIELD_OF_VIEW, aspect)
}
