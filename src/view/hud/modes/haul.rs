//! The HUD of haul: where the strongbox and the bells are, who has the box, and to whom a pass would go.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::mode_hud::{score_panel, team_panel, Announcement, Hint, Milestone, ModeHud, ModePrimer, PanelText};
use crate::game::components::{Bell, PlayerId, Role, Strongbox, Team};
use crate::game::messages::{EntityState, Event, StrongboxAction};
use crate::game::state::{HaulState, MatchPhase, ModeState};
use crate::game::TICKS_PER_SECOND;
use crate::view::art::pictograms::{self, Sketch};
use crate::view::art::player_colors::Livery;
use crate::view::hud::input::HudInput;
use crate::view::hud::pin::{paint_colored_pin, PIN_RADIUS};
use crate::view::hud::score_columns::{ScoreColumn, ACCURACY, DEATHS, KILLS, SCORE};
use crate::view::hud::style::{outlined_arc, SMALL};
use crate::view::paint::palette::{DUSK, FOAM};
use crate::view::paint::{Align, Painter};

/// How far from the crosshair the box's pin and a bell's lie when out of view, in screen heights. They never overlap.
const BOX_ORBIT: f32 = 0.16;
const BELL_ORBIT: f32 = 0.32;
/// The heights of a bell's marker over its ring, and of the box's over its carrier's feet, in metres.
const BELL_MARKER_HEIGHT: f32 = 2.2;
const CARRIER_MARKER_HEIGHT: f32 = 2.3;
/// The height of the strongbox, in metres.
const BOX_HEIGHT: f32 = 0.6;
/// How far the box's pin is raised on the screen, so that it covers neither the box nor its carrier's name, in dp.
const PIN_LIFT: f32 = 42.0;

pub struct HaulHud;

impl ModeHud for HaulHud {
    fn goal_key(&self) -> &'static str {
        "goal-haul"
    }

    fn score_columns(&self) -> &'static [ScoreColumn] {
        &[SCORE, KILLS, DEATHS, ACCURACY]
    }

    fn player_panel(&self, input: &HudInput, score: String) -> PanelText {
        let (HaulState { carrier, next_box_tick, .. }, strings) = (state(input), input.strings);
        let detail = match (carrier, next_box_tick) {
            (Some(carrier), _) if input.own_player().is_none() => input.player_name(carrier).to_owned(),
            (Some(carrier), _) => strings.get(if is_ours(input, carrier) { "haul-ours" } else { "haul-theirs" }),
            (_, Some(tick)) => {
                let seconds = tick.saturating_sub(input.frame.snapshot.tick).div_ceil(TICKS_PER_SECOND).max(1);
                strings.format("haul-next-box", &[("seconds", seconds.into())])
            }
            _ => strings.get("haul-loose"),
        };
        team_panel(input, detail).unwrap_or_else(|| score_panel(input, score))
    }

    fn announce(&self, event: &Event, input: &HudInput) -> Option<Announcement> {
        let &Event::Strongbox { action, player } = event else { return None };
        let (strings, is_own) = (input.strings, player.is_some() && player == input.own_player());
        let toast = |text| Some(Announcement::Toast(text));
        match action {
            StrongboxAction::Arrived if input.frame.snapshot.match_state.phase == MatchPhase::Countdown => None,
            StrongboxAction::Arrived => toast(strings.get("haul-arrived")),
            StrongboxAction::Returned => toast(strings.get("haul-returned")),
            StrongboxAction::Taken if is_own => toast(strings.get("haul-you-have")),
            StrongboxAction::Taken => toast(input.message_about("haul-taken", player?)),
            StrongboxAction::Passed => None,
            StrongboxAction::Dropped => toast(strings.get("haul-dropped")),
            StrongboxAction::Delivered if input.own_player().is_none() => Some(Announcement::Banner {
                title: input.message_about("haul-delivered", player?),
                subtitle: String::new(),
            }),
            StrongboxAction::Delivered => Some(Announcement::Banner {
                title: strings.get(if is_ours(input, player?) { "haul-we-score" } else { "haul-they-score" }),
                subtitle: input.message_about("haul-delivered", player?),
            }),
        }
    }

    fn sound(&self, event: &Event, input: &HudInput) -> Option<&'static str> {
        let &Event::Strongbox { action, player } = event else { return None };
        let is_ours = player.is_some_and(|player| is_ours(input, player));
        Some(match action {
            StrongboxAction::Arrived | StrongboxAction::Returned => "haul_arrive",
            StrongboxAction::Taken if is_ours => "haul_take",
            StrongboxAction::Taken => "haul_stolen",
            StrongboxAction::Passed => "haul_pass",
            StrongboxAction::Dropped => "haul_drop",
            StrongboxAction::Delivered if is_ours => "haul_deliver",
            StrongboxAction::Delivered => "haul_concede",
        })
    }

    fn milestone(&self, input: &HudInput) -> Option<Milestone> {
        let (match_state, own) = (&input.frame.snapshot.match_state, input.own_team()?);
        let (scores, limit) = match_state.team_scores.zip(match_state.score_limit)?;
        let subtitle_key = match [own, own.other()].map(|team| Some(scores[team.index()]) == limit.checked_sub(1)) {
            _ if match_state.phase != MatchPhase::Playing => return None,
            [true, true] => "haul-point-both",
            [true, false] => "haul-point-ours",
            [false, true] => "haul-point-theirs",
            [false, false] => return None,
        };
        Some(Milestone { title_key: "haul-match-point", subtitle_key, sound: "match_point" })
    }

    fn hints(&self) -> &'static [Hint] {
        &[
            ("hint-carrier", |input| input.local_player.role() == Role::Carrier),
            ("hint-carrier-marked", |input| input.local_player.role() == Role::Carrier),
            ("hint-escort", |input| {
                state(input)
                    .carrier
                    .is_some_and(|carrier| carrier != input.local_player.player && is_ours(input, carrier))
            }),
            ("hint-intercept", |input| state(input).carrier.is_some_and(|carrier| !is_ours(input, carrier))),
        ]
    }

    fn primer(&self) -> Option<ModePrimer> {
        Some(ModePrimer { line_keys: ["primer-haul-carry", "primer-haul-hide"], paint: paint_primer })
    }

    fn paint_markers(&self, input: &HudInput, painter: &mut Painter) {
        let (frame, carrier) = (input.frame, state(input).carrier);
        let goal = carrier.and_then(|carrier| frame.snapshot.player_state(carrier).team);
        for entity in &frame.snapshot.entities {
            if frame.content.component_of::<Bell>(entity.blueprint).is_some() {
                paint_bell(input, entity, entity.team == goal, painter);
            } else if frame.content.component_of::<Strongbox>(entity.blueprint).is_some() {
                paint_box(input, entity.position + Vec3::Y * BOX_HEIGHT, None, painter);
            }
        }
        if input.local_player.role() == Role::Carrier {
            paint_receiver(input, painter);
        } else if let Some((player, diver)) = carrier.and_then(|player| Some((player, frame.snapshot.diver(player)?))) {
            // A rival who is in the snapshot may still be hidden on the screen.
            if (diver.marked || is_ours(input, player)) && player != input.local_player.player {
                paint_box(input, diver.position + Vec3::Y * CARRIER_MARKER_HEIGHT, diver.team, painter);
            }
        }
    }
}

fn state(input: &HudInput) -> HaulState {
    match input.frame.snapshot.match_state.mode {
        ModeState::Haul(state) => state,
        _ => HaulState::default(),
    }
}

fn is_ours(input: &HudInput, player: PlayerId) -> bool {
    input.frame.snapshot.are_mates(input.local_player.player, player)
}

/// Pins the strongbox, with the marker of the team that holds it.
fn paint_box(input: &HudInput, point: Vec3, holder: Option<Team>, painter: &mut Painter) {
    let metres_per_dp =
        2.0 * input.camera.tan_half_fov.y * point.distance(input.camera.eye) / painter.screen().size().y;
    let rim = holder.map_or(FOAM, |team| Livery::Team(team).color());
    let middle = paint_colored_pin(input, point + Vec3::Y * PIN_LIFT * metres_per_dp, rim, BOX_ORBIT, painter);
    pictograms::paint_strongbox(middle, 8.5, painter);
    if let Some(team) = holder {
        Livery::Team(team).paint_marker(middle + Vec2::new(0.8, -0.8) * PIN_RADIUS, 5.0, painter);
    }
}

/// Pins the bell that the box is making for, with its distance. Another is marked only faintly, and only in view.
fn paint_bell(input: &HudInput, bell: &EntityState, is_goal: bool, painter: &mut Painter) -> Option<()> {
    let (livery, point) = (Livery::Team(bell.team?), bell.position + Vec3::Y * BELL_MARKER_HEIGHT);
    let (middle, radius) = if is_goal {
        let middle = paint_colored_pin(input, point, livery.color(), BELL_ORBIT, painter);
        let metres = bell.position.distance(input.local_player.feet).round();
        let distance = input.strings.format("haul-metres", &[("value", metres.into())]);
        if input.on_screen(point, painter.screen()).is_some() {
            painter.world_text(
                &distance,
                middle + Vec2::Y * (PIN_RADIUS + 11.0),
                SMALL.tracking(0.0).align(Align::Center),
            );
        }
        (middle, PIN_RADIUS)
    } else {
        let middle = input.on_screen(point, painter.screen())?;
        painter.opacity = 0.6;
        painter.disc(middle, 10.0, DUSK.fade(0.7));
        (middle, 10.0)
    };
    pictograms::paint_bell(middle, radius * 0.62, livery.color(), painter);
    livery.paint_marker(middle + Vec2::new(0.8, -0.8) * radius, radius / 3.0, painter);
    painter.opacity = 1.0;
    Some(())
}

/// Brackets the mate who would catch a pass.
fn paint_receiver(input: &HudInput, painter: &mut Painter) -> Option<()> {
    let (frame, screen) = (input.frame, painter.screen());
    let strongbox = frame.content.blueprints.iter().find_map(|blueprint| blueprint.get::<Strongbox>())?;
    let mates = input.other_divers().filter(|&(diver, player)| diver.health > 0.0 && is_ours(input, player));
    let hands = frame.rules.frame.chest_above(input.local_player.feet);
    let (chest, ()) =
        strongbox.receiver(hands, input.camera.forward(), mates.map(|(diver, _)| (diver.chest(frame.content), ())))?;
    let (middle, radius) =
        (input.on_screen(chest, screen)?, (screen.size().y * 0.7 / chest.distance(hands)).clamp(18.0, 60.0));
    for start in [-0.7, TAU / 2.0 - 0.7] {
        outlined_arc(painter, middle, radius, (start, 1.4), 3.0, FOAM);
    }
    Some(())
}

/// A carrier who goes from school to school towards their bell, and a rival who shoots a hole to look.
fn paint_primer(sketch: Sketch, seconds: f32, painter: &mut Painter) {
    let unit = sketch.unit();
    for (team, across) in [(Team::First, 8.0), (Team::Second, 93.0)] {
        let color = Livery::Team(team).color();
        painter.line(sketch.at(across, 21.5), sketch.at(across, 16.0), 0.4 * unit, DUSK);
        pictograms::paint_bell(sketch.at(across, 13.5), 4.6 * unit, color, painter);
        painter.line(sketch.at(across - 5.0, 0.0), sketch.at(across + 5.0, 0.0), 0.7 * unit, color);
    }
    for step in (0..5_u8).map(f32::from) {
        let (tip, glow) = (sketch.at(15.0 + step * 7.0, -1.8), (seconds * 3.0 + step).sin() * 0.3 + 0.7);
        let chevron = [Vec2::new(1.2, -1.0), Vec2::ZERO, Vec2::new(1.2, 1.0)].map(|corner| tip + corner * unit);
        painter.polyline(&chevron, 0.55 * unit, FOAM.fade(glow));
    }
    sketch.school(26.0, Vec2::new(9.5, 6.5), None, seconds, painter);
    let opening = (seconds * 1.5 + 1.0).sin().max(0.0);
    sketch.diver(51.0, -1.0, Team::First, false, painter);
    sketch.school(53.0, Vec2::new(13.0, 7.5), Some((sketch.at(62.0, 6.0), 5.5 * unit * opening)), seconds, painter);
    pictograms::paint_strongbox(sketch.at(47.4, 4.8), 2.3 * unit, painter);
    sketch.diver(80.0, -1.0, Team::Second, true, painter);
    for up in [3.8, 6.0, 8.2] {
        painter.line(sketch.at(74.0, 5.8), sketch.at(64.0, up), 0.25 * unit, FOAM.fade(opening));
    }
}
