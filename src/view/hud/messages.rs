//! Words in the middle of the screen: news, countdowns, what a fallen diver waits for, and hints for a new player.

use glam::Vec2;

use super::{centred, is_low, news_line, paint_band, Readings};
use crate::engine::geometry::smoothstep;
use crate::game::events::Event;
use crate::game::machines::Mood;
use crate::game::modes::{ModeKind, Phase};
use crate::game::pickups::Pickup;
use crate::game::TICKS_PER_SECOND;
use crate::view::easing::ease;
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const BANNER_SECONDS: f32 = 2.8;
const NOTE_SECONDS: f32 = 1.8;
const HINT_SECONDS: f32 = 6.0;

/// When a hint is worth giving.
type Occasion = fn(&Readings) -> bool;

/// Each is given once, at the first free moment when it applies. Its message words it for keys or for thumbs.
const HINTS: [(&str, Occasion); 5] = [
    ("hint-find-fish", |readings| readings.board.standing.kind == ModeKind::Survival),
    ("hint-creep", |readings| is_among_fish(readings) && readings.is_noisy()),
    ("hint-ambush", |readings| {
        is_among_fish(readings) && !readings.is_noisy() && !readings.board.standing.kind.is_versus()
    }),
    ("hint-lure", |readings| hunters(readings) >= 3 && readings.own.diver.is_some_and(|diver| diver.suit.lures > 0)),
    ("hint-boost", |readings| hunters(readings) > 0 && readings.own.health(readings.moment) < 0.7),
];

/// Text, and the seconds that are left of it.
#[derive(Default)]
struct Message(String, f32);

impl Message {
    fn opacity(&self) -> f32 {
        smoothstep(0.0, 0.5, self.1)
    }
}

pub struct Messages {
    banner: Message,
    subtitle: Message,
    /// From 0 to 1 as the banner comes in.
    opened: f32,
    note: Message,
    /// It holds its message's key, since the player may pause to change the language or the key that it names.
    hint: Message,
    hints_left: Vec<(&'static str, Occasion)>,
}

impl Messages {
    pub fn new(coach: bool) -> Self {
        let [banner, subtitle, note, hint] = Default::default();
        Self { banner, subtitle, opened: 0.0, note, hint, hints_left: if coach { HINTS.to_vec() } else { Vec::new() } }
    }

    pub fn update(&mut self, readings: &Readings) {
        for message in [&mut self.banner, &mut self.subtitle, &mut self.note, &mut self.hint] {
            message.1 -= readings.moment.seconds;
        }
        readings.moment.events.iter().for_each(|event| self.announce(event, readings));
        if let Some((title, subtitle)) = waiting(readings).filter(|_| self.banner.1 < BANNER_SECONDS / 2.0) {
            (self.banner, self.subtitle) = (Message(title, 0.5), Message(subtitle, 0.5));
        }
        self.opened = ease(self.opened, 1.0, 14.0, readings.moment.seconds) * f32::from(self.has_banner());
        if readings.board.standing.task.is_some() {
            // The lesson says the rest, and at more length.
            self.hints_left.retain(|&(key, _)| key == "hint-boost");
        } else if self.hint.1 < -1.0 {
            if let Some(index) = self.hints_left.iter().position(|(_, applies)| applies(readings)) {
                self.hint = Message(self.hints_left.remove(index).0.to_owned(), HINT_SECONDS);
            }
        }
    }

    pub fn has_banner(&self) -> bool {
        self.banner.1 > 0.0
    }

    pub fn paint(&self, painter: &mut Painter) {
        if self.has_banner() {
            self.paint_banner(painter);
        }
        if self.note.1 > 0.0 {
            painter.opacity = self.note.opacity();
            let (below, rise) = if is_low(painter) { (47.0, 3.0) } else { (52.0, 12.0) };
            let place = painter.screen().center() + Vec2::Y * (below + self.note.1 * rise * painter.comfort.motion());
            painter.text(&self.note.0, place, TextStyle::new(17.0).color(AMBER).bold().shadow().align(Align::Center));
        }
        painter.opacity = 1.0;
    }

    /// A dark band opens from the middle, so that the words read over coral and sand.
    fn paint_banner(&self, painter: &mut Painter) {
        let size = if is_low(painter) { 30.0 } else { 44.0 };
        let lines = [
            (&self.banner.0, TextStyle::new(size).color(FOAM)),
            (&self.subtitle.0, TextStyle::new(size * 0.25 + 8.0).color(AMBER)),
        ];
        let lines = lines.map(|(text, style)| (text, style.bold().shadow().align(Align::Center)));
        let heights = lines.map(|(text, style)| style.line_height() * f32::from(!text.is_empty()));
        let width = lines.iter().map(|&(text, style)| painter.measure(text, style)).fold(0.0, f32::max);
        let room = Vec2::new(width.min(painter.safe().size().x - 24.0), heights[0] + heights[1]);
        let mut area = Rect::around(news_line(painter), room);

        painter.opacity = self.banner.opacity() * self.opened;
        let spread = 1.0 - (1.0 - self.opened) * painter.comfort.motion();
        let band = Rect::around(area.center(), Vec2::new((room.x * 1.3 + 160.0) * spread, room.y + 10.0));
        paint_band(band, DUSK.fade(0.6), painter);
        for ((text, style), height) in lines.into_iter().zip(heights) {
            painter.label(text, area.cut_top(height), style);
        }
    }

    /// Takes its room from the top of `room`.
    pub fn paint_hint(&self, readings: &Readings, room: &mut Rect, painter: &mut Painter) {
        if self.hint.1 <= 0.0 || readings.own.diver.is_none() {
            return;
        }
        painter.opacity = self.hint.opacity() * smoothstep(HINT_SECONDS, HINT_SECONDS - 0.3, self.hint.1);
        let style = TextStyle::new(if is_low(painter) { 13.0 } else { 17.0 }).align(Align::Center);
        let text = readings.instruction(&self.hint.0);
        let width = (painter.measure(&text, style) + 26.0).min(760.0).min(room.size().x);
        let height = painter.wrap(&text, width - 24.0, style).len() as f32 * style.line_height() + 12.0;
        let panel = centred(room.cut_row(height, 6.0), width, painter);
        painter.rounded(panel, 12.0, DUSK.fade(0.7));
        painter.paragraph(&text, panel.inset(11.9, 6.0), style);
        painter.opacity = 1.0;
    }

    fn announce(&mut self, event: &Event, readings: &Readings) {
        let (strings, moment, player) = (readings.strings, readings.moment, Some(readings.own.player));
        let mut banner = |title: String, subtitle: String| {
            (self.banner, self.subtitle) = (Message(title, BANNER_SECONDS), Message(subtitle, BANNER_SECONDS));
        };
        let note = match *event {
            // Its briefing has the place.
            Event::WaveBegan { .. } if moment.snapshot.standing.headliner.is_some() => return,
            Event::WaveBegan { wave } => {
                return banner(strings.with("hud-wave", &[("wave", wave.into())]), String::new())
            }
            Event::WaveCleared { wave, .. } if wave == moment.snapshot.standing.last_wave => {
                return banner(strings.with("hud-all-cleared", &[("wave", wave.into())]), strings.get("hud-endless"));
            }
            Event::WaveCleared { bonus, restored, .. } => {
                let reward = if restored { "hud-restored" } else { "hud-points" };
                return banner(strings.get("hud-wave-cleared"), strings.with(reward, &[("points", bonus.into())]));
            }
            Event::Died { victim, killer, .. } if victim.player == player => {
                let name = killer
                    .player
                    .map_or_else(|| readings.title_of(killer.blueprint), |killer| readings.name(killer).to_owned());
                let cause = strings.with("hud-killed-by", &[("killer", name.into())]);
                return banner(strings.get("hud-dead"), cause);
            }
            Event::Started => {
                banner(strings.get("hud-go"), String::new());
                return self.banner.1 = 1.0;
            }
            Event::RoundEnded { winner } => {
                let title = match winner {
                    Some(winner) if Some(winner) != player => readings.about("hud-round-lost", winner),
                    Some(_) => strings.get("hud-round-won"),
                    None => strings.get("results-draw"),
                };
                return banner(title, String::new());
            }
            Event::Revived { player: revived, by, .. } if Some(revived) == player => {
                return banner(String::new(), readings.about("hud-revived-by", by));
            }
            Event::Salvaged { player: by, points, .. } if Some(by) == player => {
                return self.note = Message(strings.with("hud-points", &[("points", points.into())]), NOTE_SECONDS);
            }
            Event::Died { killer, ambush: true, .. } if killer.player == player => "hud-ambush",
            Event::Sonar => "hud-sonar",
            Event::PickedUp { diver, pickup } if Some(diver) == moment.own_body => {
                match moment.content.component_of::<Pickup>(pickup) {
                    Some(gift) if gift.health > 0.0 => "hud-got-health",
                    Some(gift) if gift.lures > 0 => "hud-got-lure",
                    _ => "hud-got-ammo",
                }
            }
            _ => return,
        };
        self.note = Message(strings.get(note), NOTE_SECONDS);
    }
}

/// What the player is waiting for, if anything: a title, and a line under it.
fn waiting(readings: &Readings) -> Option<(String, String)> {
    let (snapshot, strings, standing) = (readings.moment.snapshot, readings.strings, readings.board.standing);
    let tally = snapshot.tally(readings.own.player);
    let detail = match (standing.kind, standing.phase, tally.returns_at) {
        (ModeKind::Survival, Phase::Over, _) | (_, Phase::RoundOver, _) => return None,
        (_, Phase::Over, _) => return Some((strings.get("hud-over"), String::new())),
        _ if standing.paused => return Some((strings.get("pause-title"), strings.get("hud-waiting"))),
        (kind, ..) if standing.countdown_end().is_some() => {
            return Some((standing.seconds_left(snapshot.tick).max(1).to_string(), strings.goal(kind)));
        }
        _ if readings.own.diver.is_some() => return None,
        (.., Some(tick)) => {
            let seconds = tick.saturating_sub(snapshot.tick).div_ceil(TICKS_PER_SECOND).max(1);
            strings.with("hud-back-in", &[("seconds", seconds.into())])
        }
        _ if tally.revival > 0 => strings.with("hud-being-revived", &[("percent", tally.revival.into())]),
        (ModeKind::Survival, ..) => strings.get("hud-await-revival"),
        _ => return None,
    };
    Some((strings.get("hud-dead"), detail))
}

fn is_among_fish(readings: &Readings) -> bool {
    readings.moment.snapshot.cover.is_among_fish(readings.camera.eye)
}

fn hunters(readings: &Readings) -> usize {
    readings.moment.snapshot.figures.iter().filter(|figure| figure.health > 0.0 && figure.mood == Mood::Hunting).count()
}
