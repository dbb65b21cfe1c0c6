//! The animated scene behind the menus: a match with no players, seen from a drifting camera.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::frame_io::FrameIo;
use super::local_match::LocalMatch;
use super::mannequin::{Mannequin, MannequinPose};
use super::match_loader::MatchLoader;
use crate::app::assets::AssetLibrary;
use crate::engine::geometry::{direction, smoothstep};
use crate::game::level::Level;
use crate::game::setup::MatchSetup;
use crate::view::audio::LoopLevels;
use crate::view::draw::camera::Camera;
use crate::view::paint::palette::{FOAM, LAGOON, OCEAN};
use crate::view::paint::{Fill, Painter};

const FIELD_OF_VIEW: f32 = 1.05;
/// How long the plain water takes to fade into the loaded level.
const FADE_SECONDS: f32 = 0.9;

/// Shows plain water until a level has loaded, and then that level.
pub struct Backdrop {
    library: AssetLibrary,
    /// The loader of the level to show next. A load error is ignored here, and reported when the player starts a match
    /// there.
    loader: Option<MatchLoader>,
    local_match: Option<LocalMatch>,
    mannequin: Mannequin,
    /// How long plain water has been showing, which animates it.
    seconds: f32,
}

impl Backdrop {
    pub fn new(library: AssetLibrary) -> Self {
        Self { library, loader: None, local_match: None, mannequin: Mannequin::default(), seconds: 0.0 }
    }

    /// Fills the screen, and meanwhile loads `level` to show next. `None` cancels any load, to leave the CPU to a match
    /// that is loading.
    pub fn show(&mut self, level: Option<&str>, io: &mut FrameIo) {
        self.load(level, io);
        self.draw(io);
    }

    /// Like [`Self::show`], for the level of `setup` in the light that its mutators give it.
    pub fn show_setup(&mut self, setup: &MatchSetup, io: &mut FrameIo) {
        self.load(Some(&setup.level), io);
        if let Some(LocalMatch { library, .. }) = &mut self.local_match {
            library.content = library.content.mutated(&setup.mutators);
        }
        self.draw(io);
    }

    /// Like [`Self::show`], with the locker's diver in the level's own light.
    pub fn show_mannequin(&mut self, level: &str, pose: MannequinPose, io: &mut FrameIo) {
        self.mannequin.wanted = Some(pose);
        self.show_setup(&MatchSetup { level: level.to_owned(), ..MatchSetup::default() }, io);
    }

    fn load(&mut self, level: Option<&str>, io: &mut FrameIo) {
        let level =
            level.filter(|&level| self.local_match.as_ref().is_none_or(|shown| shown.game.level().name != level));
        self.loader.take_if(|loader| Some(loader.level.as_str()) != level);
        let Some(level) = level else { return };
        let loader = self.loader.get_or_insert_with(|| MatchLoader::start_level(level, &self.library, io.presenter));
        if let Ok(Some(loaded)) = loader.poll(io) {
            self.local_match = Some(LocalMatch::new(loaded));
            self.loader = None;
        }
    }

    fn draw(&mut self, FrameIo { seconds, ui, presenter, .. }: &mut FrameIo) {
        // Another load may have taken this match's level off the GPU.
        let uploaded = presenter.level.as_ref();
        self.local_match.take_if(|shown| uploaded.is_none_or(|level| !Arc::ptr_eq(level, shown.game.level())));
        let (screen, motion_scale) = (ui.painter.screen().size(), presenter.accessibility.motion_scale());
        presenter.sounds.ambience = LoopLevels { sea: 0.7, calm_music: 1.0, ..LoopLevels::default() };
        self.mannequin.update(*seconds, motion_scale < 1.0);
        let mut water_opacity = 1.0;
        if let Some(local_match) = &mut self.local_match {
            let clock = local_match.scene.clock * f64::from(motion_scale);
            let camera = drifting_camera(local_match.game.level(), clock, screen.x / screen.y);
            local_match.advance(*seconds);
            self.mannequin.add_to(local_match);
            let camera = self.mannequin.camera(camera, local_match.game.level());
            local_match.draw(&camera, presenter.fish_count, presenter);
            water_opacity = smoothstep(FADE_SECONDS, 0.0, local_match.scene.clock as f32);
        }
        if water_opacity > 0.0 {
            self.seconds += *seconds;
            paint_water(water_opacity, self.seconds * motion_scale, &mut ui.painter);
        }
    }
}

/// Paints open water with light shafts and rising bubbles, in 2D, so that no level is needed.
fn paint_water(opacity: f32, seconds: f32, painter: &mut Painter) {
    let screen = painter.screen();
    painter.rect(screen, Fill::vertical(screen, LAGOON.fade(opacity), OCEAN.fade(opacity)));
    // Multiples of the golden ratio spread the shafts and bubbles evenly, with no visible pattern.
    let scattered = |index: u8, stride: f32| (f32::from(index) * 0.618 * stride).fract();
    for index in 1..8 {
        let (across, width) =
            (scattered(index, 1.0) + 0.02 * (seconds * 0.4 + f32::from(index)).sin(), scattered(index, 3.0));
        let corners = [(0.0, 0.0), (0.02 + width * 0.04, 0.0), (width * 0.1 - 0.1, 1.0), (-0.17, 1.0)];
        let light = Fill::vertical(screen, FOAM.fade(0.1 * opacity), FOAM.fade(0.0));
        painter.polygon(&corners.map(|(aside, down)| screen.at(across + aside, down)), light);
    }
    for index in 1..30 {
        let size = scattered(index, 7.0);
        let risen = (scattered(index, 2.3) + seconds * (0.04 + size * 0.06)).fract();
        let middle = screen.at(scattered(index, 1.0), 1.05 - risen * 1.1);
        painter.ring(middle, 2.0 + size * 4.0, 1.0, FOAM.fade(0.3 * opacity));
    }
}

/// A camera that hovers ahead of the first diver spawn, and looks a little to the left, where the menu is.
fn drifting_camera(level: &Level, clock: f64, aspect: f32) -> Camera {
    let (start, wave) = (&level.def.diver_spawns[0], |rate: f64| (clock * rate).sin() as f32);
    let ahead = direction(start.facing.to_radians(), 0.0);
    let aside = ahead.cross(Vec3::Y);
    let eye = level.on_floor(Vec2::from(start.at)) + ahead * (4.5 + wave(0.07)) + aside * wave(0.05) * 2.0;
    let angles = [start.facing.to_radians() + 0.24 + wave(0.05) * 0.1, 0.1 + wave(0.11) * 0.03, wave(0.13) * 0.012];
    Camera::new(eye + Vec3::Y * (2.0 + wave(0.17) * 0.25), angles, FIELD_OF_VIEW, aspect)
}
