//! Words in the middle of the screen: news, countdowns, what a fallen diver waits for, and hints for a new player.

use glam::Vec2;

use super::{is_low, Readings};
use crate::engine::geometry::smoothstep;
use crate::game::events::Event;
use crate::game::machines::Mood;
use crate::game::modes::{ModeKind, Phase};
use crate::game::pickups::Pickup;
use crate::game::TICKS_PER_SECOND;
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
    ("hint-creep", |readings| is_among_fish(readings) && is_noisy(readings)),
    ("hint-ambush", |readings| {
        is_among_fish(readings) && !is_noisy(readings) && !readings.board.standing.kind.is_versus()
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
    note: Message,
    hint: Message,
    hints_left: Vec<(&'static str, Occasion)>,
}

impl Messages {
    pub fn new(coach: bool) -> Self {
        let [banner, subtitle, note, hint] = Default::default();
        Self { banner, subtitle, note, hint, hints_left: if coach { HINTS.to_vec() } else { Vec::new() } }
    }

    pub fn update(&mut self, readings: &Readings) {
        for message in [&mut self.banner, &mut self.subtitle, &mut self.note, &mut self.hint] {
            message.1 -= readings.moment.seconds;
        }
        readings.moment.events.iter().for_each(|event| self.announce(event, readings));
        if let Some((title, subtitle)) = waiting(readings).filter(|_| self.banner.1 < BANNER_SECONDS / 2.0) {
            (self.banner, self.subtitle) = (Message(title, 0.5), Message(subtitle, 0.5));
        }
        if readings.board.standing.task.is_some() {
            // The lesson says the rest, and at more length.
            self.hints_left.retain(|&(key, _)| key == "hint-boost");
        } else if self.hint.1 < -1.0 {
            if let Some(index) = self.hints_left.iter().position(|(_, applies)| applies(readings)) {
                let controls = [("controls", if readings.touch { "touch" } else { "keys" }.into())];
                self.hint = Message(readings.strings.with(self.hints_left.remove(index).0, &controls), HINT_SECONDS);
            }
        }
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let (screen, size) = (painter.screen(), if is_low(painter) { 32.0 } else { 44.0 });
        let lines = [
            (&self.banner, screen.at(0.5, 0.29), TextStyle::new(size).color(FOAM)),
            (
                &self.subtitle,
                screen.at(0.5, 0.29) + Vec2::Y * size * 0.95,
                TextStyle::new(size * 0.25 + 8.0).color(AMBER),
            ),
            (&self.note, screen.center() + Vec2::Y * (52.0 + self.note.1 * 12.0), TextStyle::new(17.0).color(AMBER)),
        ];
        for (message, place, style) in lines.into_iter().filter(|(message, ..)| message.1 > 0.0) {
            painter.opacity = message.opacity();
            painter.text(&message.0, place, style.bold().shadow().align(Align::Center));
        }
        if self.hint.1 > 0.0 && readings.own.diver.is_some() {
            painter.opacity = self.hint.opacity() * smoothstep(HINT_SECONDS, HINT_SECONDS - 0.3, self.hint.1);
            // On a phone it goes between the top panels, of which the left one is the wider.
            let (size, most, top) = match is_low(painter) {
                true => (14.0, screen.size().x - 410.0, screen.at(0.5, 0.0) + Vec2::new(58.0, 15.0)),
                false => (17.0, 760.0, screen.at(0.5, 0.0) + Vec2::Y * 103.0),
            };
            let style = TextStyle::new(size).align(Align::Center);
            let width = (painter.measure(&self.hint.0, style) + 2.0).min(most).min(screen.size().x - 80.0);
            let height = painter.wrap(&self.hint.0, width, style).len() as f32 * style.line_height();
            let text = Rect::new(top - Vec2::X * width / 2.0, Vec2::new(width, height));
            painter.rounded(text.inset(-12.0, -7.0), 14.0, DUSK.fade(0.7));
            painter.paragraph(&self.hint.0, text, style);
        }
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
            Event::Started => return self.banner = Message(strings.get("hud-go"), 1.0),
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
                match moment.content.blueprints.get(pickup).and_then(|blueprint| blueprint.get::<Pickup>()) {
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

fn is_noisy(readings: &Readings) -> bool {
    readings.own.diver.is_some_and(|diver| readings.moment.rules.is_noisy(&diver.body))
}

fn hunters(readings: &Readings) -> usize {
    readings.moment.snapshot.figures.iter().filter(|figure| figure.health > 0.0 && figure.mood == Mood::Hunting).count()
}
