//! What is painted over a match. Whatever a colour says here, a shape or a word says too.

mod crosshair;
mod feed;
mod gauges;
mod messages;
mod scoreboard;
mod threats;

use crosshair::Crosshair;
use feed::Feed;
use glam::Vec2;
use messages::Messages;
use threats::Threats;

use super::aim::Aim;
use super::camera::Camera;
use super::figures::Figures;
use super::first_person::Own;
use super::moment::Moment;
use super::paint::palette::DUSK;
use super::paint::{Color, Painter, Rect, TextStyle};
use super::strings::Strings;
use crate::engine::ecs::BlueprintId;
use crate::engine::profile::scope;
use crate::game::players::PlayerId;

/// From the window's edge to anything in a corner, in dp.
const MARGIN: f32 = 24.0;
const SMALL: TextStyle = TextStyle::new(12.0).bold().tracking(0.08).shadow();
/// Harm and foes. It is stronger than the menus' alarm, to stand out from coral.
const DANGER: Color = Color::hex(0xff_4a_3c);

/// All that the HUD is told in one frame.
pub struct Readings<'a> {
    /// The match.
    pub moment: &'a Moment<'a>,
    /// The player.
    pub own: &'a Own<'a>,
    /// The view that the HUD lies over.
    pub camera: &'a Camera,
    /// The bodies in that view.
    pub figures: &'a Figures,
    /// What the crosshair rests on.
    pub aim: Aim,
    /// From 0 to 1 as a weapon's sight comes up.
    pub sighted: f32,
    /// What each player is called.
    pub names: &'a dyn Fn(PlayerId) -> String,
    /// The text.
    pub strings: &'a Strings,
}

impl Readings<'_> {
    /// Where a point of the world shows, in dp, if it is in the picture.
    fn on_screen(&self, point: glam::Vec3, screen: Rect) -> Option<Vec2> {
        let place = self.camera.project(point).filter(|place| place.abs().max_element() < 1.0)?;
        Some(screen.at(0.5 + place.x / 2.0, 0.5 - place.y / 2.0))
    }

    fn title_of(&self, blueprint: BlueprintId) -> String {
        self.moment
            .content
            .blueprints
            .get(blueprint)
            .map(|blueprint| self.strings.title(&blueprint.name))
            .unwrap_or_default()
    }
}

/// What the HUD remembers between frames.
pub struct Hud {
    crosshair: Crosshair,
    threats: Threats,
    feed: Feed,
    messages: Messages,
    gauges: gauges::Gauges,
}

impl Hud {
    /// `coach` adds hints for a player who is new to the game.
    pub fn new(coach: bool) -> Self {
        Self {
            crosshair: Crosshair::default(),
            threats: Threats::default(),
            feed: Feed::default(),
            messages: Messages::new(coach),
            gauges: gauges::Gauges::default(),
        }
    }

    /// Takes in the moment's time and events.
    pub fn update(&mut self, readings: &Readings) {
        self.crosshair.update(readings);
        self.threats.update(readings);
        self.feed.update(readings);
        self.messages.update(readings);
        self.gauges.update(readings);
    }

    /// Paints it, with the scoreboard in the middle if `scores`.
    pub fn paint(&self, readings: &Readings, scores: bool, painter: &mut Painter) {
        scope!("hud");
        crosshair::paint_sight(readings.sighted, painter);
        self.threats.paint(readings, painter);
        self.gauges.paint(readings, painter);
        self.feed.paint(readings, painter);
        if scores {
            scoreboard::paint(readings, painter);
        } else {
            self.crosshair.paint(readings, painter);
            self.messages.paint(readings, painter);
        }
    }
}

/// A soft dark patch, so that what is painted on it reads over bright sand.
fn backing(painter: &mut Painter, area: Rect) {
    painter.rounded(area, 12.0, DUSK.fade(0.58));
}

/// A line with a dark edge, which shows on any background.
fn stroke(painter: &mut Painter, points: &[Vec2], width: f32, color: Color, opacity: f32) {
    painter.polyline(points, width + 2.5, DUSK.fade(0.8 * opacity));
    painter.polyline(points, width, color.fade(opacity));
}

/// An arc with a dark edge.
fn stroke_arc(painter: &mut Painter, middle: Vec2, radius: f32, (start, sweep): (f32, f32), width: f32, color: Color) {
    painter.arc(middle, radius, start, sweep, width + 2.0, DUSK.fade(0.45));
    painter.arc(middle, radius, start, sweep, width, color);
}
