//! The HUD of hunt: the round, the hiders who are left, the pearls, and the moments of a round.

use glam::{Vec2, Vec3};

use super::mode_hud::{score_panel, Announcement, Hint, Milestone, ModeHud, ModePrimer, PanelText};
use crate::engine::geometry::smoothstep;
use crate::game::components::{Pickup, Role, Team};
use crate::game::messages::Event;
use crate::game::state::{HuntState, MatchPhase, ModeState, Winner};
use crate::view::art::pictograms::{self, Sketch};
use crate::view::hud::input::HudInput;
use crate::view::hud::score_columns::{format_clock, ScoreColumn, ACCURACY, CATCHES, SCORE};
use crate::view::paint::palette::{DUSK, FOAM};
use crate::view::paint::Painter;

/// A hider sees the hunters' release counted down from this many seconds.
const LAST_SECONDS: u32 = 3;
/// The clock is highlighted for a round's last this many seconds.
const HURRY_SECONDS: u32 = 20;
/// A pearl's marker fades out between these distances, in metres.
const PEARL_FADE: (f32, f32) = (28.0, 40.0);

pub struct HuntHud;

impl ModeHud for HuntHud {
    fn goal_key(&self) -> &'static str {
        "goal-hunt"
    }

    fn team_keys(&self) -> [&'static str; 2] {
        Team::ALL.map(|team| if team == Team::HIDERS { "hunt-hiders" } else { "hunt-hunters" })
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, CATCHES, ACCURACY]
    }

    fn match_panel(&self, input: &HudInput) -> PanelText {
        let (snapshot, HuntState { round, rounds, .. }) = (input.frame.snapshot, state(input));
        let is_running = matches!(phase(input), MatchPhase::Countdown | MatchPhase::Playing);
        let seconds = snapshot.match_state.seconds_left(snapshot.tick) * u32::from(is_running);
        PanelText {
            headline: format_clock(seconds),
            detail: input.strings.format("hunt-round", &[("round", round.into()), ("rounds", rounds.into())]),
            is_highlighted: is_running && seconds <= HURRY_SECONDS,
            markers: [input.own_team(), None],
        }
    }

    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        let detail = input.strings.format("hunt-hiders-left", &[("count", hiders_left(input).into())]);
        PanelText { detail, ..score_panel(input, score) }
    }

    fn announce(&self, event: &Event, input: &HudInput) -> Option<Announcement> {
        let (strings, own) = (input.strings, input.own_player());
        let banner = |key, subtitle| Some(Announcement::Banner { title: strings.get(key), subtitle });
        match *event {
            Event::Started if own.is_none() => banner("hunt-released", String::new()),
            Event::Died { .. } | Event::Sonar if own.is_none() => None,
            Event::Started => banner(if is_hider(input) { "hunt-released" } else { "hunt-go" }, String::new()),
            Event::Died { victim, killer, .. } if victim.player == own => {
                banner("hunt-caught", input.message_about("hunt-caught-by", killer.player?))
            }
            Event::Died { victim, killer, .. } if killer.player == own => {
                Some(Announcement::Toast(input.message_about("hunt-you-caught", victim.player?)))
            }
            Event::Sonar => {
                Some(Announcement::Toast(strings.get(if is_hider(input) { "hud-sonar" } else { "hunt-sonar" })))
            }
            Event::RoundEnded { winner } => {
                let last = state(input).last_hider.map(|player| input.message_about("hunt-last-was", player));
                let escaped = winner == Some(Winner::Team(Team::HIDERS));
                banner(if escaped { "hunt-hiders-win" } else { "hunt-hunters-win" }, last.unwrap_or_default())
            }
            _ => {
                Some(Announcement::Toast(strings.format("hunt-pearl", &[("points", own_pearl(event, input)?.into())])))
            }
        }
    }

    fn sound(&self, event: &Event, input: &HudInput) -> Option<&'static str> {
        match *event {
            Event::Started => Some("hunt_release"),
            Event::Died { victim, .. } => victim.player.map(|_| "hunt_catch"),
            _ => own_pearl(event, input).map(|_| "pearl"),
        }
    }

    fn milestone(&self, input: &HudInput) -> Option<Milestone> {
        let (title_key, subtitle_key, sound) = match (phase(input), is_hider(input)) {
            (MatchPhase::Countdown, true) => ("hunt-hide", "hunt-hide-detail", "hunt_hide"),
            (MatchPhase::Playing, true) if hiders_left(input) == 1 => {
                ("hunt-you-last", "hunt-you-last-detail", "hunt_last")
            }
            (MatchPhase::Playing, false) if hiders_left(input) == 1 => {
                ("hunt-one-left", "hunt-one-left-detail", "hunt_last")
            }
            _ => return None,
        };
        Some(Milestone { title_key, subtitle_key, sound })
    }

    fn waiting_banner(&self, input: &HudInput) -> Option<(String, String)> {
        let (snapshot, strings) = (input.frame.snapshot, input.strings);
        let seconds = snapshot.match_state.seconds_left(snapshot.tick).max(1);
        match phase(input) {
            _ if snapshot.match_state.paused => None,
            MatchPhase::Countdown if input.own_player().is_none() => {
                (seconds <= LAST_SECONDS).then(|| (seconds.to_string(), String::new()))
            }
            MatchPhase::Countdown if input.own_team() == Some(Team::HUNTERS) => {
                Some((strings.format("hunt-wait", &[("seconds", seconds.into())]), strings.get("hunt-wait-detail")))
            }
            MatchPhase::Countdown if seconds <= LAST_SECONDS => Some((seconds.to_string(), String::new())),
            _ => None,
        }
    }

    fn respawn_key(&self) -> &'static str {
        "hunt-wait"
    }

    fn hints(&self) -> &'static [Hint] {
        &[
            ("hint-hider", |input| input.local_player.role() == Role::Hider),
            ("hint-pearls", |input| input.local_player.role() == Role::Hider && phase(input) == MatchPhase::Playing),
            ("hint-hunter", |input| input.local_player.role() == Role::Hunter),
        ]
    }

    fn primer(&self) -> Option<ModePrimer> {
        Some(ModePrimer { line_keys: ["primer-hunt-hiders", "primer-hunt-hunters"], paint: paint_primer })
    }

    fn paint_markers(&self, input: &HudInput, painter: &mut Painter) {
        let frame = input.frame;
        let is_pearl = |blueprint| frame.content.component_of::<Pickup>(blueprint).is_some_and(|it| it.points > 0);
        let wants_pearls = input.local_player.role() == Role::Hider;
        for pearl in frame.snapshot.entities.iter().filter(|entity| wants_pearls && is_pearl(entity.blueprint)) {
            let above = pearl.position + Vec3::Y * 1.3;
            painter.opacity = smoothstep(PEARL_FADE.1, PEARL_FADE.0, above.distance(input.camera.eye));
            if let Some(place) = input.on_screen(above, painter.screen()).filter(|_| painter.opacity > 0.0) {
                painter.disc(place - Vec2::Y * 10.0, 10.5, DUSK.fade(0.6));
                pictograms::paint_pearl(place - Vec2::Y * 10.0, 7.5, painter);
            }
        }
        painter.opacity = 1.0;
    }
}

fn state(input: &HudInput) -> HuntState {
    match input.frame.snapshot.match_state.mode {
        ModeState::Hunt(state) => state,
        _ => HuntState::default(),
    }
}

fn phase(input: &HudInput) -> MatchPhase {
    input.frame.snapshot.match_state.phase
}

fn is_hider(input: &HudInput) -> bool {
    input.own_team() == Some(Team::HIDERS)
}

fn hiders_left(input: &HudInput) -> usize {
    input.frame.snapshot.players.iter().filter(|(_, state)| state.team == Some(Team::HIDERS) && !state.is_away).count()
}

/// The points of the pearl, if `event` is the player taking one.
fn own_pearl(event: &Event, input: &HudInput) -> Option<u32> {
    let &Event::PickedUp { diver, pickup } = event else { return None };
    let points = input.frame.content.component_of::<Pickup>(pickup)?.points;
    (Some(diver) == input.frame.own_body && points > 0).then_some(points)
}

/// A hider who trails bubbles on the way to a pearl, another in a school, and a hunter whose pulse parts it.
fn paint_primer(sketch: Sketch, seconds: f32, painter: &mut Painter) {
    let unit = sketch.unit();
    pictograms::paint_pearl(sketch.at(7.0, 2.2), 2.8 * unit, painter);
    sketch.diver(17.0, -1.0, Team::HIDERS, false, painter);
    for index in (0..6_u8).map(f32::from) {
        let risen = (index / 6.0 + seconds * 0.25).fract();
        let place = sketch.at(19.5 + risen * 6.0 + (index * 2.4).sin(), 9.0 + risen * 10.5);
        painter.ring(place, (0.5 + risen) * unit, 0.3 * unit, FOAM.fade(smoothstep(1.0, 0.8, risen)));
    }

    let travel = (seconds / 4.0 + 0.45).fract();
    let (pulse, strength) = (sketch.at(82.0 - travel * 36.0, 6.5), smoothstep(1.0, 0.85, travel));
    sketch.diver(50.0, 1.0, Team::HIDERS, false, painter);
    sketch.school(
        50.0,
        Vec2::new(16.0, 7.5),
        Some((pulse - Vec2::X * 3.0 * unit, 6.0 * unit * strength)),
        seconds,
        painter,
    );
    pictograms::paint_pulse(pulse, Vec2::NEG_X * 6.0 * unit, FOAM.fade(strength), painter);
    sketch.diver(89.0, -1.0, Team::HUNTERS, true, painter);
}
