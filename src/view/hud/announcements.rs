//! Announcements in the middle of the screen: banners, countdowns, what a dead diver is waiting for, and hints for a
//! new player.

use glam::Vec2;

use super::input::HudInput;
use super::layout::{banner_centre, centred, is_compact};
use super::style::paint_band;
use crate::engine::geometry::smoothstep;
use crate::game::components::{Mood, Pickup};
use crate::game::content::modes::ModeKind;
use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::game::TICKS_PER_SECOND;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const BANNER_SECONDS: f32 = 2.8;
const TOAST_SECONDS: f32 = 1.8;
const HINT_SECONDS: f32 = 6.0;

/// Whether a hint applies in this frame.
type HintCondition = fn(&HudInput) -> bool;

/// Each hint's message key and condition. A hint is given once, when it first applies and no other is showing.
const HINTS: [(&str, HintCondition); 5] = [
    ("hint-find-fish", |input| input.scoreboard.match_state.kind == ModeKind::Survival),
    ("hint-creep", |input| is_among_fish(input) && input.is_noisy()),
    ("hint-ambush", |input| {
        is_among_fish(input) && !input.is_noisy() && !input.scoreboard.match_state.kind.is_versus()
    }),
    ("hint-lure", |input| {
        hunting_machines(input) >= 3 && input.local_player.diver.is_some_and(|diver| diver.state.lures > 0)
    }),
    ("hint-boost", |input| hunting_machines(input) > 0 && input.local_player.health_fraction(input.frame) < 0.7),
];

/// A text, and the seconds for which it still shows.
#[derive(Default)]
struct TimedText {
    text: String,
    seconds_left: f32,
}

impl TimedText {
    fn new(text: String, seconds_left: f32) -> Self {
        Self { text, seconds_left }
    }

    fn opacity(&self) -> f32 {
        smoothstep(0.0, 0.5, self.seconds_left)
    }
}

pub struct Announcements {
    banner: TimedText,
    subtitle: TimedText,
    /// Eases from 0 to 1 as the banner opens.
    banner_openness: f32,
    toast: TimedText,
    /// Holds a message key and not its text, since the player may pause to change the language or a key binding.
    hint: TimedText,
    hints_left: Vec<(&'static str, HintCondition)>,
}

impl Announcements {
    pub fn new(show_hints: bool) -> Self {
        let [banner, subtitle, toast, hint] = Default::default();
        Self {
            banner,
            subtitle,
            banner_openness: 0.0,
            toast,
            hint,
            hints_left: if show_hints { HINTS.to_vec() } else { Vec::new() },
        }
    }

    pub fn update(&mut self, input: &HudInput) {
        for message in [&mut self.banner, &mut self.subtitle, &mut self.toast, &mut self.hint] {
            message.seconds_left -= input.frame.seconds;
        }
        input.frame.events.iter().for_each(|event| self.announce(event, input));
        if let Some((title, subtitle)) =
            waiting_banner(input).filter(|_| self.banner.seconds_left < BANNER_SECONDS / 2.0)
        {
            (self.banner, self.subtitle) = (TimedText::new(title, 0.5), TimedText::new(subtitle, 0.5));
        }
        self.banner_openness =
            ease(self.banner_openness, 1.0, 14.0, input.frame.seconds) * f32::from(self.has_banner());
        if input.scoreboard.match_state.task.is_some() {
            // The tutorial covers the other hints, at more length.
            self.hints_left.retain(|&(key, _)| key == "hint-boost");
        } else if self.hint.seconds_left < -1.0 {
            if let Some(index) = self.hints_left.iter().position(|(_, applies)| applies(input)) {
                self.hint = TimedText::new(self.hints_left.remove(index).0.to_owned(), HINT_SECONDS);
            }
        }
    }

    pub fn has_banner(&self) -> bool {
        self.banner.seconds_left > 0.0
    }

    pub fn paint(&self, painter: &mut Painter) {
        if self.has_banner() {
            self.paint_banner(painter);
        }
        if self.toast.seconds_left > 0.0 {
            painter.opacity = self.toast.opacity();
            let (below, rise) = if is_compact(painter) { (47.0, 3.0) } else { (52.0, 12.0) };
            let place = painter.screen().center()
                + Vec2::Y * (below + self.toast.seconds_left * rise * painter.accessibility.motion_scale());
            painter.text(
                &self.toast.text,
                place,
                TextStyle::new(17.0).color(AMBER).bold().shadow().align(Align::Center),
            );
        }
        painter.opacity = 1.0;
    }

    /// Paints the banner on a dark band that opens from the middle, so that the words are readable over coral and sand.
    fn paint_banner(&self, painter: &mut Painter) {
        let size = if is_compact(painter) { 30.0 } else { 44.0 };
        let lines = [
            (&self.banner.text, TextStyle::new(size).color(FOAM)),
            (&self.subtitle.text, TextStyle::new(size * 0.25 + 8.0).color(AMBER)),
        ];
        let lines = lines.map(|(text, style)| (text, style.bold().shadow().align(Align::Center)));
        let heights = lines.map(|(text, style)| style.line_height() * f32::from(!text.is_empty()));
        let width = lines.iter().map(|&(text, style)| painter.measure(text, style)).fold(0.0, f32::max);
        let room = Vec2::new(width.min(painter.safe_area().size().x - 24.0), heights[0] + heights[1]);
        let mut area = Rect::around(banner_centre(painter), room);

        painter.opacity = self.banner.opacity() * self.banner_openness;
        let spread = 1.0 - (1.0 - self.banner_openness) * painter.accessibility.motion_scale();
        let band = Rect::around(area.center(), Vec2::new((room.x * 1.3 + 160.0) * spread, room.y + 10.0));
        paint_band(band, DUSK.fade(0.6), painter);
        for ((text, style), height) in lines.into_iter().zip(heights) {
            painter.label(text, area.cut_top(height), style);
        }
    }

    /// Paints the current hint, if any, and cuts its height from the top of `room`.
    pub fn paint_hint(&self, input: &HudInput, room: &mut Rect, painter: &mut Painter) {
        if self.hint.seconds_left <= 0.0 || input.local_player.diver.is_none() {
            return;
        }
        painter.opacity = self.hint.opacity() * smoothstep(HINT_SECONDS, HINT_SECONDS - 0.3, self.hint.seconds_left);
        let style = TextStyle::new(if is_compact(painter) { 13.0 } else { 17.0 }).align(Align::Center);
        let text = input.instruction(&self.hint.text);
        let width = (painter.measure(&text, style) + 26.0).min(760.0).min(room.size().x);
        let height = painter.wrap(&text, width - 24.0, style).len() as f32 * style.line_height() + 12.0;
        let panel = centred(room.cut_row(height, 6.0), width, painter);
        painter.rounded(panel, 12.0, DUSK.fade(0.7));
        painter.paragraph(&text, panel.inset(11.9, 6.0), style);
        painter.opacity = 1.0;
    }

    fn announce(&mut self, event: &Event, input: &HudInput) {
        let (strings, frame, player) = (input.strings, input.frame, Some(input.local_player.player));
        let mut banner = |title: String, subtitle: String| {
            (self.banner, self.subtitle) =
                (TimedText::new(title, BANNER_SECONDS), TimedText::new(subtitle, BANNER_SECONDS));
        };
        let toast = match *event {
            // The wave's briefing is shown instead of a banner.
            Event::WaveBegan { .. } if frame.snapshot.match_state.featured_machine.is_some() => return,
            Event::WaveBegan { wave } => {
                return banner(strings.format("hud-wave", &[("wave", wave.into())]), String::new())
            }
            Event::WaveCleared { wave, .. } if wave == frame.snapshot.match_state.last_wave => {
                return banner(strings.format("hud-all-cleared", &[("wave", wave.into())]), strings.get("hud-endless"));
            }
            Event::WaveCleared { bonus, restored, .. } => {
                let reward = if restored { "hud-restored" } else { "hud-points" };
                return banner(strings.get("hud-wave-cleared"), strings.format(reward, &[("points", bonus.into())]));
            }
            Event::Died { victim, killer, .. } if victim.player == player => {
                let name = killer.player.map_or_else(
                    || input.blueprint_title(killer.blueprint),
                    |killer| input.player_name(killer).to_owned(),
                );
                let cause = strings.format("hud-killed-by", &[("killer", name.into())]);
                return banner(strings.get("hud-dead"), cause);
            }
            Event::Started => {
                banner(strings.get("hud-go"), String::new());
                self.banner.seconds_left = 1.0;
                return;
            }
            Event::RoundEnded { winner } => {
                let title = match winner {
                    Some(winner) if Some(winner) != player => input.message_about("hud-round-lost", winner),
                    Some(_) => strings.get("hud-round-won"),
                    None => strings.get("results-draw"),
                };
                return banner(title, String::new());
            }
            Event::Revived { player: revived, by, .. } if Some(revived) == player => {
                return banner(String::new(), input.message_about("hud-revived-by", by));
            }
            Event::Salvaged { player: by, points, .. } if Some(by) == player => {
                self.toast = TimedText::new(strings.format("hud-points", &[("points", points.into())]), TOAST_SECONDS);
                return;
            }
            Event::Died { killer, ambush: true, .. } if killer.player == player => "hud-ambush",
            Event::Sonar => "hud-sonar",
            Event::PickedUp { diver, pickup } if Some(diver) == frame.own_body => {
                match frame.content.component_of::<Pickup>(pickup) {
                    Some(item) if item.health > 0.0 => "hud-got-health",
                    Some(item) if item.lures > 0 => "hud-got-lure",
                    _ => "hud-got-ammo",
                }
            }
            _ => return,
        };
        self.toast = TimedText::new(strings.get(toast), TOAST_SECONDS);
    }
}

/// The title and subtitle of what the player is waiting for, if anything: a countdown, a respawn, a revive or a pause.
fn waiting_banner(input: &HudInput) -> Option<(String, String)> {
    let (snapshot, strings, match_state) = (input.frame.snapshot, input.strings, input.scoreboard.match_state);
    let player_state = snapshot.player_state(input.local_player.player);
    let detail = match (match_state.kind, match_state.phase, player_state.respawn_tick) {
        (ModeKind::Survival, MatchPhase::Over, _) | (_, MatchPhase::RoundOver, _) => return None,
        (_, MatchPhase::Over, _) => return Some((strings.get("hud-over"), String::new())),
        _ if match_state.paused => return Some((strings.get("pause-title"), strings.get("hud-waiting"))),
        (kind, ..) if match_state.countdown_end().is_some() => {
            return Some((match_state.seconds_left(snapshot.tick).max(1).to_string(), strings.goal(kind)));
        }
        _ if input.local_player.diver.is_some() => return None,
        (.., Some(tick)) => {
            let seconds = tick.saturating_sub(snapshot.tick).div_ceil(TICKS_PER_SECOND).max(1);
            strings.format("hud-back-in", &[("seconds", seconds.into())])
        }
        _ if player_state.revival_percent > 0 => {
            strings.format("hud-being-revived", &[("percent", player_state.revival_percent.into())])
        }
        (ModeKind::Survival, ..) => strings.get("hud-await-revival"),
        _ => return None,
    };
    Some((strings.get("hud-dead"), detail))
}

fn is_among_fish(input: &HudInput) -> bool {
    input.frame.snapshot.cover.is_among_fish(input.camera.eye)
}

fn hunting_machines(input: &HudInput) -> usize {
    input.frame.snapshot.entities.iter().filter(|entity| entity.health > 0.0 && entity.mood == Mood::Hunting).count()
}
