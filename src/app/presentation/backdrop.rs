//! The animated scene behind the menus: a match with no players, seen from a drifting camera.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::local_match::LocalMatch;
use super::match_loader::MatchLoader;
use crate::app::context::Context;
use crate::engine::geometry::{direction, smoothstep};
use crate::game::level::Level;
use crate::net::room::MatchSetup;
use crate::view::audio::LoopLevels;
use crate::view::draw::camera::Camera;
use crate::view::paint::palette::{FOAM, LAGOON, OCEAN};
use crate::view::paint::{Fill, Painter};

const FIELD_OF_VIEW: f32 = 1.05;
/// How long the plain water takes to fade into the loaded level.
const FADE_SECONDS: f32 = 0.9;

/// Shows plain water until a level has loaded, and then that level.
#[derive(Default)]
pub struct Backdrop {
    /// The loader of the level to show next. A load error is ignored here, and reported when the player starts a match
    /// there.
    loader: Option<(String, MatchLoader)>,
    local_match: Option<LocalMatch>,
    /// How long plain water has been showing, which animates it.
    seconds: f32,
}

impl Backdrop {
    /// Loads `level` in the background, and shows it once loaded. `None` cancels any load, to leave the CPU to a match
    /// that is loading.
    pub fn prepare(&mut self, level: Option<&str>, context: &mut Context) {
        let level = level.filter(|&level| {
            self.local_match.as_ref().is_none_or(|shown_match| shown_match.game.level().name != level)
        });
        self.loader.take_if(|(wanted, _)| Some(wanted.as_str()) != level);
        let Some(level) = level else { return };
        let (_, loader) = self.loader.get_or_insert_with(|| {
            (
                level.to_owned(),
                MatchLoader::start(&MatchSetup { level: level.to_owned(), ..MatchSetup::default() }, None, context),
            )
        });
        if let Ok(Some(loaded)) = loader.poll(context) {
            self.local_match = Some(LocalMatch::new(loaded, context));
            self.loader = None;
        }
    }

    pub fn draw(&mut self, context: &mut Context) {
        let shown = context.presenter.level.as_ref();
        self.local_match.take_if(|shown_match| shown.is_none_or(|level| !Arc::ptr_eq(level, shown_match.game.level())));
        let screen = context.ui.painter.screen();
        context.presenter.sounds.ambience = LoopLevels { sea: 0.7, calm_music: 1.0, ..LoopLevels::default() };
        let mut water_opacity = 1.0;
        if let Some(local_match) = &mut self.local_match {
            let clock = local_match.scene.clock * f64::from(context.presenter.accessibility.motion_scale());
            local_match.show(
                &drifting_camera(local_match.game.level(), clock, screen.size().x / screen.size().y),
                context.fish_count(),
                context,
            );
            water_opacity = smoothstep(FADE_SECONDS, 0.0, local_match.scene.clock as f32);
        }
        if water_opacity > 0.0 {
            self.seconds += context.seconds;
            let seconds = self.seconds * context.presenter.accessibility.motion_scale();
            paint_water(water_opacity, seconds, &mut context.ui.painter);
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
