//! The living sea behind the menus: a match that nobody has joined.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::context::Context;
use super::load::Loading;
use super::tank::Tank;
use crate::engine::geometry::{direction, smoothstep};
use crate::game::level::Level;
use crate::net::room::Setup;
use crate::view::audio::Ambience;
use crate::view::camera::Camera;
use crate::view::paint::palette::{FOAM, LAGOON, OCEAN};
use crate::view::paint::{Fill, Painter};

const FIELD_OF_VIEW: f32 = 1.05;
/// How long the sea takes to appear.
const FADE_SECONDS: f32 = 0.9;

/// Plain water until the level has loaded, and then the level.
#[derive(Default)]
pub struct Backdrop {
    /// The level that is wanted, and its loading. One that fails is reported when the player dives there.
    loading: Option<(String, Loading)>,
    living: Option<Tank>,
    /// How long plain water has been showing.
    seconds: f32,
}

impl Backdrop {
    /// Loads `level`, and shows it from then on. Without one any loading stops, so that a dive's own has the processor.
    pub fn prepare(&mut self, level: Option<&str>, context: &mut Context) {
        let level = level.filter(|&level| self.living.as_ref().is_none_or(|living| living.game.level().name != level));
        self.loading.take_if(|(wanted, _)| Some(wanted.as_str()) != level);
        let Some(level) = level else { return };
        let (_, loading) = self.loading.get_or_insert_with(|| {
            (level.to_owned(), Loading::start(&Setup { level: level.to_owned(), ..Setup::default() }, None, context))
        });
        if let Ok(Some(loaded)) = loading.poll(context) {
            self.living = Some(Tank::new(loaded, context));
            self.loading = None;
        }
    }

    /// Fills the screen.
    pub fn draw(&mut self, context: &mut Context) {
        let shown = context.sea.level.as_ref();
        self.living.take_if(|living| shown.is_none_or(|level| !Arc::ptr_eq(level, living.game.level())));
        let screen = context.ui.painter.screen();
        context.sea.sounds.ambience = Ambience { sea: 0.7, calm_music: 1.0, ..Ambience::default() };
        let mut veil = 1.0;
        if let Some(tank) = &mut self.living {
            let clock = tank.stage.clock * f64::from(context.sea.comfort.motion());
            tank.show(&drift(tank.game.level(), clock, screen.size().x / screen.size().y), context.fish(), context);
            veil = smoothstep(FADE_SECONDS, 0.0, tank.stage.clock as f32);
        }
        if veil > 0.0 {
            self.seconds += context.seconds;
            let seconds = self.seconds * context.sea.comfort.motion();
            paint_water(veil, seconds, &mut context.ui.painter);
        }
    }
}

/// Open water with shafts of light and rising bubbles, which needs no level.
fn paint_water(opacity: f32, seconds: f32, painter: &mut Painter) {
    let screen = painter.screen();
    painter.rect(screen, Fill::down(screen, LAGOON.fade(opacity), OCEAN.fade(opacity)));
    // The golden ratio spreads them evenly with no pattern to see.
    let scattered = |index: u8, stride: f32| (f32::from(index) * 0.618 * stride).fract();
    for index in 1..8 {
        let (across, width) =
            (scattered(index, 1.0) + 0.02 * (seconds * 0.4 + f32::from(index)).sin(), scattered(index, 3.0));
        let corners = [(0.0, 0.0), (0.02 + width * 0.04, 0.0), (width * 0.1 - 0.1, 1.0), (-0.17, 1.0)];
        let light = Fill::down(screen, FOAM.fade(0.1 * opacity), FOAM.fade(0.0));
        painter.polygon(&corners.map(|(aside, down)| screen.at(across + aside, down)), light);
    }
    for index in 1..30 {
        let size = scattered(index, 7.0);
        let risen = (scattered(index, 2.3) + seconds * (0.04 + size * 0.06)).fract();
        let middle = screen.at(scattered(index, 1.0), 1.05 - risen * 1.1);
        painter.ring(middle, 2.0 + size * 4.0, 1.0, FOAM.fade(0.3 * opacity));
    }
}

/// Hovers ahead of the first diver's start, and looks a little to the left, where the menu is.
fn drift(level: &Level, clock: f64, aspect: f32) -> Camera {
    let (start, wave) = (&level.plan.diver_spawns[0], |rate: f64| (clock * rate).sin() as f32);
    let ahead = direction(start.facing.to_radians(), 0.0);
    let aside = ahead.cross(Vec3::Y);
    let eye = level.on_floor(Vec2::from(start.at)) + ahead * (4.5 + wave(0.07)) + aside * wave(0.05) * 2.0;
    let angles = [start.facing.to_radians() + 0.24 + wave(0.05) * 0.1, 0.1 + wave(0.11) * 0.03, wave(0.13) * 0.012];
    Camera::new(eye + Vec3::Y * (2.0 + wave(0.17) * 0.25), angles, FIELD_OF_VIEW, aspect)
}
