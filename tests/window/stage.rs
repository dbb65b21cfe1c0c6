//! Draws staged scenes with the game's own renderer, and reads the pixels back. The examples use it too.

use std::convert::Infallible;
use std::sync::Arc;

use glam::{UVec2, Vec3};
use image::RgbaImage;
use shoalfire::app::store::Quality;
use shoalfire::app::window::{self, WindowOptions};
use shoalfire::app::AssetLibrary;
use shoalfire::engine::geometry::{pitch_of, yaw_of};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::Game;
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::fish::FishSimulation;
use shoalfire::view::gpu::Gpu;
use shoalfire::view::presentation::scene_state::SceneState;
use shoalfire::view::renderer::{RenderQuality, Renderer};
use shoalfire::view::seabed::Seabed;

/// The game's default, in radians.
const FIELD_OF_VIEW: f32 = 1.22;
/// A phone's default.
const QUALITY: Quality = Quality::Medium;

pub struct Stage {
    pub library: AssetLibrary,
    pub quality: RenderQuality,
    gpu: Gpu,
    renderer: Renderer,
}

impl Stage {
    /// Runs `work` in a window. A process can do this only once.
    pub fn open(size: UVec2, work: impl FnOnce(&mut Self) + 'static) {
        Self::open_with(AssetLibrary::load(&built_in_assets()).unwrap(), size, work);
    }

    /// The same with other content than the game's own.
    pub fn open_with(library: AssetLibrary, size: UVec2, work: impl FnOnce(&mut Self) + 'static) {
        let options = WindowOptions { title: "Stage".to_owned(), size, fullscreen: false };
        let in_window = async {
            let mut gpu = Gpu::from_current_context();
            let renderer = Renderer::new(&mut gpu, &library.art).unwrap();
            work(&mut Self { library, quality: QUALITY.detail(), gpu, renderer });
            Ok::<_, Infallible>(())
        };
        window::open(&options, in_window).unwrap();
    }

    pub fn load_level(&mut self, name: &str) -> Arc<Level> {
        let level = Level::bake(&self.library.content, name, &|_| {}).unwrap();
        let seabed = Seabed::build(&level, self.library.art.scenery(name), &|_| {});
        self.renderer.set_seabed(&mut self.gpu, &level, seabed);
        Arc::new(level)
    }

    /// A deathmatch with nobody in it, after this many ticks.
    pub fn game(&self, level: &Arc<Level>, ticks: u32) -> (Game, Snapshot) {
        let mut game = MatchSetup::for_mode("deathmatch").create_game(&self.library.content, level.clone(), 1).unwrap();
        let mut snapshot = Snapshot::default();
        (0..ticks).for_each(|_| game.tick(&[]));
        game.capture(&mut snapshot);
        (game, snapshot)
    }

    pub fn scene(&self, level: &Arc<Level>, snapshot: &Snapshot, fish: u32) -> SceneState {
        let AssetLibrary { content, art, .. } = &self.library;
        let mut scene = SceneState::new(FishSimulation::new(fish as usize, &snapshot.cover, content, art, level), art);
        scene.draw_list.fish_lod_scale = self.quality.actor_lod_scale();
        scene
    }

    pub fn camera(&self, eye: Vec3, look: Vec3) -> Camera {
        let size = self.gpu.screen_px().as_vec2();
        Camera::new(eye, [yaw_of(look), pitch_of(look), 0.0], FIELD_OF_VIEW, size.x / size.y)
    }

    /// Animates `scene` for one frame, and builds its draw list.
    pub fn advance(&self, scene: &mut SceneState, seconds: f32, snapshot: &Snapshot, level: &Level, camera: &Camera) {
        let (frame, sounds) = (self.library.view_frame(seconds, snapshot, level), &mut SoundSystem::default());
        scene.advance(&frame, camera, scene.fish.count() as u32, sounds);
        scene.build_draw_list(&frame, camera, sounds);
    }

    /// Draws the last draw list of `scene`, with the waves as they are after `seconds`.
    pub fn draw(&mut self, scene: &SceneState, camera: &Camera, seconds: f64) -> RgbaImage {
        self.renderer.draw(&mut self.gpu, camera, seconds, &scene.draw_list, None, self.quality);
        let screen = macroquad::texture::get_screen_data();
        image::imageops::flip_vertical(
            &RgbaImage::from_raw(screen.width.into(), screen.height.into(), screen.bytes).unwrap(),
        )
    }
}
