//! What is painted over a match. Whatever a colour says here, a shape or a word says too.

mod boss;
mod briefing;
mod crosshair;
mod cues;
mod feed;
mod gauges;
mod lesson;
mod marks;
mod messages;
mod standing;
mod threats;

use crosshair::Crosshair;
use feed::Feed;
use glam::Vec2;
pub use lesson::skip_button;
use messages::Messages;
use standing::Panels;
use threats::Threats;

use super::aim::Aim;
use super::audio::Heard;
use super::camera::Camera;
use super::figures::Figures;
use super::first_person::Own;
use super::moment::Moment;
use super::paint::palette::{DUSK, LAGOON};
use super::paint::{Color, Fill, Painter, Rect, TextStyle};
use super::scores::Table;
use super::strings::Strings;
use crate::engine::ecs::BlueprintId;
use crate::engine::profile::scope;
use crate::game::players::PlayerId;
use crate::net::room::Scoreboard;
use crate::net::session::ChatLine;

/// The room that the pause mark of the touch controls takes in the top left corner, in dp.
const PAUSE_MARK: f32 = 56.0;
/// The height of the feed on a phone, which has buttons below it, in dp.
const LOW_FEED: f32 = 60.0;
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
    /// Every player's name and tally.
    pub board: &'a Scoreboard,
    /// What has been said in the room.
    pub chat: &'a [ChatLine],
    /// The sounds that have just been heard.
    pub heard: &'a [Heard],
    /// Whether thumbs cover the lower corners.
    pub touch: bool,
    /// The text.
    pub strings: &'a Strings,
}

impl Readings<'_> {
    /// Where a point of the world shows, in dp, if it is in the picture.
    fn on_screen(&self, point: glam::Vec3, screen: Rect) -> Option<Vec2> {
        self.camera.place_on(screen, point).filter(|&place| screen.contains(place))
    }

    fn name(&self, player: PlayerId) -> &str {
        self.board.lines.iter().find(|line| line.player == player).map_or("", |line| &line.name)
    }

    /// The message called `key`, about a player.
    fn about(&self, key: &str, player: PlayerId) -> String {
        self.strings.with(key, &[("name", self.name(player).into())])
    }

    /// The message called `key`, worded for keys or for thumbs.
    fn instruction(&self, key: &str) -> String {
        self.strings.with(key, &[("controls", if self.touch { "touch" } else { "keys" }.into())])
    }

    /// Whether the player's diver moves too fast to be creeping.
    fn is_noisy(&self) -> bool {
        self.own.diver.is_some_and(|diver| self.moment.rules.is_noisy(&diver.body))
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
    briefing: briefing::Briefing,
    crosshair: Crosshair,
    threats: Threats,
    panels: Panels,
    feed: Feed,
    messages: Messages,
    gauges: gauges::Gauges,
}

impl Hud {
    /// `coach` adds hints for a player who is new to the game.
    pub fn new(coach: bool) -> Self {
        Self {
            briefing: Default::default(),
            crosshair: Crosshair::default(),
            threats: Threats::default(),
            panels: Panels::default(),
            feed: Feed::default(),
            messages: Messages::new(coach),
            gauges: gauges::Gauges::default(),
        }
    }

    /// Takes in the moment's time and events.
    pub fn update(&mut self, readings: &Readings) {
        self.briefing.update(readings);
        self.crosshair.update(readings);
        self.threats.update(readings);
        self.panels.update(readings);
        self.feed.update(readings);
        self.messages.update(readings);
        self.gauges.update(readings);
    }

    /// Paints it, with the scoreboard in the middle if `scores`.
    pub fn paint(&self, readings: &Readings, scores: bool, painter: &mut Painter) {
        scope!("hud");
        crosshair::paint_sight(readings.sighted, painter);
        self.threats.paint(readings, painter);
        marks::paint(readings, painter);
        self.gauges.paint(readings, painter);
        let mut area = corners(painter);
        let mut top = area.cut_row(if is_low(painter) { 48.0 } else { 60.0 }, 6.0);
        top.cut_left(PAUSE_MARK * f32::from(readings.touch));
        if let Some(task) = readings.board.standing.task {
            lesson::paint(task, readings, painter);
        } else {
            // Each takes its room from what the last has left, since their sizes differ from language to language.
            let mut middle = Rect { max: top.max.with_y(area.max.y), ..top };
            [middle.min.x, middle.max.x] = self.panels.paint(readings, top, painter);
            boss::paint(readings, &mut middle, painter);
            self.messages.paint_hint(readings, &mut middle, painter);
            if is_low(painter) {
                let has_news = self.messages.has_banner() || self.briefing.is_showing();
                area.max.y = if has_news { news_line(painter).y - 38.0 } else { area.min.y + LOW_FEED };
                area.min.y = area.min.y.max(middle.min.y);
            }
            self.feed.paint(readings, area, painter);
        }
        if scores {
            paint_scores(readings, painter);
        } else {
            self.crosshair.paint(readings, painter);
            // News of the player's own fall must not be printed over a briefing that is still fading.
            if !self.messages.has_banner() {
                self.briefing.paint(readings, painter);
            }
            self.messages.paint(painter);
            if painter.comfort.sound_cues {
                cues::paint(readings, painter);
            }
        }
    }
}

/// Whether the screen is as low as a phone's.
fn is_low(painter: &Painter) -> bool {
    painter.screen().size().y < 500.0
}

/// The area into whose corners things are put.
fn corners(painter: &Painter) -> Rect {
    painter.safe().grow(if is_low(painter) { -8.0 } else { -24.0 })
}

/// At most `width` of `room`, as near to the middle of the screen as it can be.
fn centred(room: Rect, width: f32, painter: &Painter) -> Rect {
    let width = width.min(room.size().x);
    let left = (painter.screen().center().x - width / 2.0).min(room.max.x - width).max(room.min.x);
    Rect::new(room.min.with_x(left), room.size().with_x(width))
}

/// The middle of a banner or a briefing.
fn news_line(painter: &Painter) -> Vec2 {
    painter.screen().at(0.5, if is_low(painter) { 0.355 } else { 0.32 })
}

/// A strip that fades out at both ends.
fn paint_band(mut band: Rect, color: Color, painter: &mut Painter) {
    let end = band.size().x * 0.22;
    let (left, right) = (band.cut_left(end), band.cut_right(end));
    painter.rect(left, Fill::across(left, color.fade(0.0), color));
    painter.rect(band, color);
    painter.rect(right, Fill::across(right, color, color.fade(0.0)));
}

fn paint_scores(readings: &Readings, painter: &mut Painter) {
    let table = Table { board: readings.board, own_name: readings.name(readings.own.player) };
    let panel =
        Rect::around(painter.safe().center(), Vec2::new(660.0, table.height() + 24.0).min(corners(painter).size()));
    painter.rounded(panel, 16.0, DUSK.fade(0.8));
    table.paint(panel.inset(16.0, 12.0), readings.strings, painter);
}

/// A soft dark patch, so that what is painted on it reads over bright sand.
fn backing(painter: &mut Painter, area: Rect) {
    painter.rounded(area, 12.0, Fill::down(area, DUSK.fade(0.66), DUSK.fade(0.78)));
    painter.outline(area, 12.0, 1.0, Fill::down(area, LAGOON.fade(0.35), LAGOON.fade(0.08)));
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
