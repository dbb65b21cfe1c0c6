//! Announcements in the middle of the screen: banners, countdowns and toasts.

use glam::Vec2;

use super::input::HudInput;
use super::layout::{banner_centre, is_compact};
use super::modes::{self, mode_goal, team_name, Announcement, Milestone};
use super::style::paint_band;
use crate::engine::geometry::smoothstep;
use crate::game::components::Pickup;
use crate::game::messages::Event;
use crate::game::state::MatchPhase;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const BANNER_SECONDS: f32 = 2.8;
/// A banner is brief when play has begun, or when it would cover the player's killer.
const BRIEF_SECONDS: f32 = 1.0;
const TOAST_SECONDS: f32 = 1.8;
/// A milestone must hold this long, since the snapshot that shows it may come just before the event that caused it.
const MILESTONE_DELAY_SECONDS: f32 = 0.3;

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

#[derive(Default)]
pub struct Announcements {
    banner: TimedText,
    subtitle: TimedText,
    /// Eases from 0 to 1 as the banner opens.
    banner_openness: f32,
    toast: TimedText,
    /// The milestone that holds, and the seconds for which it has. They are `None` once it has been announced.
    milestone: Option<(Milestone, Option<f32>)>,
}

impl Announcements {
    /// Adds the sounds of new announcements to `sounds`.
    pub fn update(&mut self, input: &HudInput, sounds: &mut Vec<&'static str>) {
        for message in [&mut self.banner, &mut self.subtitle, &mut self.toast] {
            message.seconds_left -= input.frame.seconds;
        }
        input.frame.events.iter().for_each(|event| self.announce(event, input, sounds));
        self.announce_milestone(input, sounds);
        if let Some((title, subtitle)) =
            waiting_banner(input).filter(|_| self.banner.seconds_left < BANNER_SECONDS / 2.0)
        {
            (self.banner, self.subtitle) = (TimedText::new(title, 0.5), TimedText::new(subtitle, 0.5));
        }
        self.banner_openness =
            ease(self.banner_openness, 1.0, 14.0, input.frame.seconds) * f32::from(self.has_banner());
    }

    pub fn has_banner(&self) -> bool {
        self.banner.seconds_left > 0.0
    }

    /// Whether a banner has a second line, which may be advice.
    pub fn has_subtitle(&self) -> bool {
        self.has_banner() && !self.subtitle.text.is_empty()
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
            let style = TextStyle::new(17.0).color(AMBER).bold().shadow().align(Align::Center);
            let size = Vec2::new(painter.measure(&self.toast.text, style) * 1.3 + 50.0, 24.0);
            paint_band(Rect::around(place, size), DUSK.fade(0.55), painter);
            painter.text(&self.toast.text, place, style);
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

    fn announce(&mut self, event: &Event, input: &HudInput, sounds: &mut Vec<&'static str>) {
        let mode_hud = modes::hud_for(input.frame.snapshot.match_state.mode.kind());
        sounds.extend(mode_hud.sound(event, input).or_else(|| common_sound(event, input)));
        match mode_hud.announce(event, input).or_else(|| common_announcement(event, input)) {
            Some(Announcement::Banner { title, subtitle }) => {
                let shows_killer =
                    matches!(event, Event::Died { .. }) && input.local_player.spectating.subject.is_some();
                let is_brief = shows_killer || *event == Event::Started;
                self.banner = TimedText::new(title, if is_brief { BRIEF_SECONDS } else { BANNER_SECONDS });
                self.subtitle = TimedText::new(if shows_killer { String::new() } else { subtitle }, BANNER_SECONDS);
            }
            Some(Announcement::Toast(text)) => self.toast = TimedText::new(text, TOAST_SECONDS),
            None => {}
        }
    }

    fn announce_milestone(&mut self, input: &HudInput, sounds: &mut Vec<&'static str>) {
        let now = modes::hud_for(input.frame.snapshot.match_state.mode.kind()).milestone(input);
        let now = now.filter(|_| input.own_player().is_some());
        if now != self.milestone.map(|(milestone, _)| milestone) {
            self.milestone = now.map(|milestone| (milestone, Some(0.0)));
        }
        let Some((milestone, Some(seconds))) = self.milestone else { return };
        let is_due = seconds >= MILESTONE_DELAY_SECONDS && !self.has_banner();
        self.milestone = Some((milestone, (!is_due).then_some(seconds + input.frame.seconds)));
        if is_due {
            let text = |key| TimedText::new(input.strings.get(key), BANNER_SECONDS);
            (self.banner, self.subtitle) = (text(milestone.title_key), text(milestone.subtitle_key));
            sounds.push(milestone.sound);
        }
    }
}

/// The sound of an announcement that any mode may make.
fn common_sound(event: &Event, input: &HudInput) -> Option<&'static str> {
    match *event {
        Event::WaveBegan { .. } | Event::Started => Some("wave_start"),
        Event::WaveCleared { .. } | Event::RoundEnded { .. } => Some("wave_clear"),
        Event::PickedUp { diver, pickup } if Some(diver) == input.frame.own_body => {
            let heals = input.frame.content.component_of::<Pickup>(pickup).is_some_and(|item| item.health > 0.0);
            Some(if heals { "pickup_health" } else { "pickup_ammo" })
        }
        _ => None,
    }
}

/// What to say of an event that any mode may send.
fn common_announcement(event: &Event, input: &HudInput) -> Option<Announcement> {
    let (strings, frame, player) = (input.strings, input.frame, input.own_player());
    let banner = |title, subtitle| Some(Announcement::Banner { title, subtitle });
    let toast = |key| Some(Announcement::Toast(strings.get(key)));
    match *event {
        Event::Started => {
            let team = player
                .and(input.own_team())
                .map(|team| team_name(frame.snapshot.match_state.mode.kind(), team, strings));
            let side = team.map(|team| strings.format("hud-your-team", &[("team", team.into())]));
            banner(strings.get("hud-go"), side.unwrap_or_default())
        }
        Event::Died { victim, killer, .. } if player.is_some() && victim.player == player => {
            let name = match killer.player {
                Some(killer) => input.player_name(killer).to_owned(),
                None => input.blueprint_title(killer.blueprint),
            };
            banner(strings.get("hud-dead"), strings.format("hud-killed-by", &[("killer", name.into())]))
        }
        Event::Revived { player: revived, by, .. } if Some(revived) == player => {
            banner(String::new(), input.message_about("hud-revived-by", by))
        }
        Event::Died { killer, ambush: true, .. } if player.is_some() && killer.player == player => toast("hud-ambush"),
        Event::Salvaged { player: breaker, points, .. } if Some(breaker) == player => {
            Some(Announcement::Toast(strings.format("hud-points", &[("points", points.into())])))
        }
        Event::PickedUp { diver, pickup } if Some(diver) == frame.own_body => {
            toast(match frame.content.component_of::<Pickup>(pickup) {
                Some(item) if item.health > 0.0 => "hud-got-health",
                Some(item) if item.lures > 0 => "hud-got-lure",
                _ => "hud-got-ammo",
            })
        }
        _ => None,
    }
}

/// The title and subtitle of what the player is waiting for, if anything: a countdown or a pause.
fn waiting_banner(input: &HudInput) -> Option<(String, String)> {
    let (snapshot, strings, match_state) = (input.frame.snapshot, input.strings, input.scoreboard.match_state);
    if let Some(banner) = modes::hud_for(match_state.mode.kind()).waiting_banner(input) {
        return Some(banner);
    }
    match match_state.phase {
        MatchPhase::RoundOver => None,
        MatchPhase::Over if match_state.properties().is_cooperative() => None,
        MatchPhase::Over => Some((strings.get("hud-over"), String::new())),
        _ if match_state.paused => Some((strings.get("pause-title"), strings.get("hud-waiting"))),
        _ => match_state.countdown_end().map(|_| {
            let goal = mode_goal(match_state.mode.kind(), match_state.team_scores.is_some(), strings);
            (match_state.seconds_left(snapshot.tick).max(1).to_string(), goal)
        }),
    }
}
