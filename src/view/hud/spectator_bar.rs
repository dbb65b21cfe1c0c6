//! The bar at the foot of the screen for someone with no living diver: whom the camera is on, the buttons that step to
//! another player, and what they are waiting for.

use std::f32::consts::PI;

use glam::Vec2;

use super::input::HudInput;
use super::layout::hud_area;
use super::modes;
use super::style::{outlined_arc, paint_backing, paint_health_bar, DANGER, SMALL};
use crate::game::components::PlayerId;
use crate::game::messages::EntityState;
use crate::game::state::MatchPhase;
use crate::game::TICKS_PER_SECOND;
use crate::view::art::vector_icon::paint_fish;
use crate::view::frame::spectating::{Subject, WatcherStatus};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Fill, Painter, Rect, TextStyle};

const ROW_HEIGHT: f32 = 48.0;
const WIDTH: f32 = 400.0;
const GAP: f32 = 8.0;
const REJOIN_WIDTH: f32 = 140.0;
const STATUS: TextStyle = TextStyle::new(15.0).bold().tabular().align(Align::Center);

/// Where the bar's parts are.
pub struct SpectatorBar {
    pub previous: Rect,
    pub next: Rect,
    /// The button with which a watcher queues to play.
    pub rejoin: Rect,
    card: Rect,
    /// The row above the card, which `rejoin` shares.
    status: Rect,
}

impl SpectatorBar {
    pub fn new(painter: &Painter) -> Self {
        let mut area = hud_area(painter);
        area = area.inset((area.size().x - WIDTH) / 2.0, 0.0);
        let mut card = area.cut_bottom(ROW_HEIGHT + GAP).cut_bottom(ROW_HEIGHT);
        let (previous, next) = (card.cut_left(ROW_HEIGHT), card.cut_right(ROW_HEIGHT));
        let status = area.cut_bottom(ROW_HEIGHT);
        Self { previous, next, rejoin: { status }.cut_right(REJOIN_WIDTH), card: card.inset(GAP, 0.0), status }
    }

    pub(super) fn paint(&self, input: &HudInput, painter: &mut Painter) {
        let spectating = input.local_player.spectating;
        let match_state = &input.frame.snapshot.match_state;
        // A hunt's last hider has the camera, whoever is followed.
        let subject = spectating.subject.filter(|_| match_state.mode.last_hider().is_none());
        if let Some(subject) = subject {
            if let Subject::Killer(killer) = &subject {
                paint_brackets(&killer.body, input, painter);
            }
            self.paint_card(&subject, input, painter);
            if spectating.can_step {
                let keys = if input.gamepad { ["zoom", "fire"] } else { ["left", "right"] };
                paint_step_button(self.previous, -1.0, keys[0], input, painter);
                paint_step_button(self.next, 1.0, keys[1], input, painter);
            }
        }
        let Some(status) = status(input) else { return };
        if spectating.can_rejoin() {
            let panel = { self.status }.cut_left(WIDTH - REJOIN_WIDTH - GAP);
            paint_backing(painter, panel);
            painter.paragraph(&status, panel.inset(10.0, 3.0), STATUS);
            painter.rounded(self.rejoin, 12.0, Fill::horizontal(self.rejoin, CORAL, AMBER));
            let style = STATUS.size(17.0).color(ABYSS);
            painter.paragraph(&input.instruction("watch-play"), self.rejoin.inset(8.0, 2.0), style);
        } else {
            let row = if subject.is_some() { self.status } else { self.card };
            let size = Vec2::new(painter.measure(&status, STATUS) + 32.0, 30.0);
            let pill = Rect::around(row.at(0.5, 1.0) - Vec2::Y * size.y / 2.0, size);
            painter.rounded(pill, 15.0, DUSK.fade(0.72));
            let revived = input.own_player().map_or(0, |own| input.frame.snapshot.player_state(own).revival_percent);
            if revived > 0 {
                let width = (size.x * f32::from(revived.min(100)) / 100.0).max(size.y);
                painter.rounded({ pill }.cut_left(width), 15.0, LAGOON.fade(0.55));
                painter.outline(pill, 15.0, 1.5, LAGOON);
            }
            painter.text(&status, pill.center(), STATUS.color(if revived > 0 { FOAM } else { AMBER }));
        }
    }

    /// Paints the subject's name and health, over their place in the score or the cover from which they killed.
    fn paint_card(&self, subject: &Subject, input: &HudInput, painter: &mut Painter) {
        let (body, strings) = (subject.body(), input.strings);
        paint_backing(painter, self.card);
        let mut top = self.card.inset(12.0, 5.0);
        let mut bottom = top.cut_bottom(16.0);
        let name = match body.player {
            Some(player) => {
                input.livery(player).paint_marker(top.cut_left(18.0).at(0.35, 0.5), 5.0, painter);
                input.player_name(player).to_owned()
            }
            None => input.blueprint_title(body.blueprint),
        };
        paint_health_bar(bottom.cut_right(84.0).inset(0.0, 5.0), body.health, painter);
        bottom.cut_right(GAP);
        let (title, detail, color) = match *subject {
            Subject::Killer(killer) => {
                if killer.school.is_some() {
                    paint_fish(bottom.cut_left(20.0).at(0.4, 0.5), Vec2::X * 7.0, LAGOON, painter);
                }
                let (key, color) =
                    if killer.school.is_some() { ("killer-in-school", LAGOON) } else { ("killer-in-open", MIST) };
                (strings.format("hud-killed-by", &[("killer", name.into())]), strings.get(key), color)
            }
            Subject::Followed(player, _) => (name, standing(player, input), MIST),
        };
        let style = TextStyle::new(17.0).bold();
        let title = painter.ellipsise(&title, top.size().x * 1.15, style);
        painter.label(&title, top, style);
        painter.label(&detail, bottom, SMALL.tracking(0.0).tabular().color(color));
    }
}

/// Tells a killer from whoever stands beside them.
fn paint_brackets(body: &EntityState, input: &HudInput, painter: &mut Painter) {
    let (chest, screen) = (body.chest(input.frame.content), painter.screen());
    let Some(middle) = input.on_screen(chest, screen) else { return };
    let share = (chest.y - body.position.y).max(0.8) / chest.distance(input.camera.eye) / input.camera.tan_half_fov.y;
    let radius = (share * 0.48).clamp(0.05, 0.3) * screen.size().y;
    for start in [-0.5, PI - 0.5] {
        outlined_arc(painter, middle, radius, (start, 1.0), 3.0, DANGER);
    }
}

/// Paints a chevron that points to one `side`, with the name of the key or button for `action` unless by touch.
fn paint_step_button(mut area: Rect, side: f32, action: &str, input: &HudInput, painter: &mut Painter) {
    paint_backing(painter, area);
    if let Some(name) = input.strings.key_name(action).filter(|name| !input.touch && name.chars().count() < 4) {
        painter.text(&name, area.cut_bottom(16.0).at(0.5, 0.25), SMALL.color(MIST).align(Align::Center));
    }
    let chevron = [Vec2::new(-4.0, -8.0), Vec2::new(4.0, 0.0), Vec2::new(-4.0, 8.0)];
    painter.polyline(&chevron.map(|corner| area.center() + corner * side), 3.0, FOAM);
}

/// A player's place and score.
fn standing(player: PlayerId, input: &HudInput) -> String {
    let (lines, score) = (&input.scoreboard.lines, input.frame.snapshot.player_state(player).score);
    let place = 1 + lines.iter().filter(|line| line.state.score > score).count();
    let place = input.strings.format("hud-place", &[("place", place.into()), ("count", lines.len().into())]);
    format!("{place} · {}", input.strings.integer(score.into()))
}

/// What the viewer is waiting for: a slot, a respawn or a revival.
fn status(input: &HudInput) -> Option<String> {
    let (snapshot, strings) = (input.frame.snapshot, input.strings);
    match input.local_player.spectating.watcher {
        Some(WatcherStatus::Waiting(0)) => return Some(strings.get("watch-next")),
        Some(WatcherStatus::Waiting(ahead)) => {
            return Some(strings.format("room-in-line", &[("place", (ahead + 1).into())]))
        }
        Some(WatcherStatus::Watching) => return Some(strings.get("room-you-watch")),
        Some(WatcherStatus::Idled) => return Some(strings.get("room-idled")),
        None => {}
    }
    let (match_state, own) = (&snapshot.match_state, snapshot.player_state(input.local_player.player));
    let is_over = matches!(match_state.phase, MatchPhase::RoundOver | MatchPhase::Over);
    if is_over || input.local_player.diver.is_some() || match_state.countdown_end().is_some() {
        return None;
    }
    match own.respawn_tick {
        Some(tick) => {
            let seconds = tick.saturating_sub(snapshot.tick).div_ceil(TICKS_PER_SECOND).max(1);
            let key = modes::hud_for(match_state.mode.kind()).respawn_key();
            Some(strings.format(key, &[("seconds", seconds.into())]))
        }
        None if own.revival_percent > 0 => {
            Some(strings.format("hud-being-revived", &[("percent", own.revival_percent.into())]))
        }
        None => (match_state.properties().is_cooperative() && snapshot.players.len() > 1)
            .then(|| strings.get("hud-await-revival")),
    }
}
