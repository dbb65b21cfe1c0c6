//! Words in the middle of the screen: the news of a wave, what was picked up, and hints for a new player.

use glam::Vec2;

use super::Readings;
use crate::engine::geometry::smoothstep;
use crate::game::events::Event;
use crate::game::machines::Mood;
use crate::game::pickups::Pickup;
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const BANNER_SECONDS: f32 = 2.8;
const NOTE_SECONDS: f32 = 1.8;
const HINT_SECONDS: f32 = 6.0;

/// When a hint is worth giving.
type Occasion = fn(&Readings) -> bool;

/// Each is given once, at the first free moment when it applies.
const HINTS: [(&str, Occasion); 5] = [
    ("hint-find-fish", |_| true),
    ("hint-creep", |readings| is_among_fish(readings) && is_noisy(readings)),
    ("hint-ambush", |readings| is_among_fish(readings) && !is_noisy(readings)),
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
        if self.hint.1 < -1.0 {
            if let Some(index) = self.hints_left.iter().position(|(_, applies)| applies(readings)) {
                self.hint = Message(readings.strings.get(self.hints_left.remove(index).0), HINT_SECONDS);
            }
        }
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let screen = painter.screen();
        let lines = [
            (&self.banner, screen.at(0.5, 0.29), TextStyle::new(44.0).color(FOAM)),
            (&self.subtitle, screen.at(0.5, 0.29) + Vec2::Y * 42.0, TextStyle::new(19.0).color(AMBER)),
            (&self.note, screen.center() + Vec2::Y * (52.0 + self.note.1 * 12.0), TextStyle::new(17.0).color(AMBER)),
        ];
        for (message, place, style) in lines.into_iter().filter(|(message, ..)| message.1 > 0.0) {
            painter.opacity = message.opacity();
            painter.text(&message.0, place, style.bold().shadow().align(Align::Center));
        }
        if self.hint.1 > 0.0 && readings.own.diver.is_some() {
            painter.opacity = self.hint.opacity() * smoothstep(HINT_SECONDS, HINT_SECONDS - 0.3, self.hint.1);
            let style = TextStyle::new(17.0).align(Align::Center);
            let width = (painter.measure(&self.hint.0, style) + 40.0).min(screen.size().x - 40.0);
            let area = Rect::around(screen.at(0.5, 0.0) + Vec2::Y * 116.0, Vec2::new(width, 40.0));
            painter.rounded(area, 20.0, DUSK.fade(0.62));
            painter.label(&self.hint.0, area.inset(16.0, 0.0), style);
        }
        painter.opacity = 1.0;
    }

    fn announce(&mut self, event: &Event, readings: &Readings) {
        let (strings, moment, player) = (readings.strings, readings.moment, Some(readings.own.player));
        let mut banner = |title: String, subtitle: String| {
            (self.banner, self.subtitle) = (Message(title, BANNER_SECONDS), Message(subtitle, BANNER_SECONDS));
        };
        let note = match *event {
            Event::WaveBegan { wave } => {
                return banner(strings.with("hud-wave", &[("wave", wave.into())]), String::new())
            }
            Event::WaveCleared { bonus, .. } => {
                return banner(
                    strings.get("hud-wave-cleared"),
                    strings.with("hud-points", &[("points", bonus.into())]),
                );
            }
            Event::Died { victim, killer, .. } if victim.player == player => {
                let cause = strings.with("hud-killed-by", &[("killer", readings.title_of(killer.blueprint).into())]);
                return banner(strings.get("hud-dead"), cause);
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

fn is_among_fish(readings: &Readings) -> bool {
    readings.moment.snapshot.cover.is_among_fish(readings.camera.eye)
}

fn is_noisy(readings: &Readings) -> bool {
    readings.own.diver.is_some_and(|diver| readings.moment.content.diver.is_noisy(&diver.body))
}

fn hunters(readings: &Readings) -> usize {
    readings.moment.snapshot.figures.iter().filter(|figure| figure.health > 0.0 && figure.mood == Mood::Hunting).count()
}
