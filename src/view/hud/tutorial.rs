//! The tutorial's HUD: its prompts, its objective marker and its skip button.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::layout::{hud_area, is_compact, PAUSE_BUTTON_WIDTH};
use super::pin::paint_pin;
use super::style::{outlined_arc, SMALL};
use crate::game::state::{SchoolShape, TutorialState, TutorialStep};
use crate::view::art::vector_icon::paint_fish;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

/// The message keys of the chapters' names. The last chapter has two steps.
const CHAPTERS: [&str; 4] = ["lesson-cover", "lesson-ambush", "lesson-radar", "lesson-lure"];
/// Within this distance of a school, the prompt says to slow down.
const CREEP_METRES: f32 = 3.0;
/// Within this distance of a school, the prompt says to watch it.
const WATCH_METRES: f32 = 13.0;

/// The screen area of the button that skips the tutorial.
pub fn skip_button(painter: &Painter) -> Rect {
    hud_area(painter).cut_top(48.0).cut_right(if is_compact(painter) { 104.0 } else { 150.0 })
}

pub fn paint(state: TutorialState, shows_prompt: bool, input: &HudInput, painter: &mut Painter) {
    let snapshot = input.frame.snapshot;
    let school = snapshot.cover.schools.iter().find(|school| school.id == state.focus);
    paint_objective_marker(state, school, input, painter);

    let skip = skip_button(painter);
    painter.rounded(skip, 12.0, DUSK.fade(0.58));
    painter.outline(skip, 12.0, 1.0, MIST.fade(0.4 * f32::from(input.touch)));
    let style = TextStyle::new(if is_compact(painter) { 13.0 } else { 15.0 }).bold().color(MIST).align(Align::Center);
    painter.paragraph(&input.instruction("lesson-skip"), skip.inset(6.0, 0.0), style);
    if !shows_prompt {
        return;
    }

    let mut room = hud_area(painter);
    room.cut_right(skip.size().x + 8.0);
    room.cut_left(if is_compact(painter) { PAUSE_BUTTON_WIDTH * f32::from(input.touch) } else { skip.size().x + 8.0 });
    let (text, style) = (
        input.instruction(prompt(state, school, input)),
        TextStyle::new(if is_compact(painter) { 15.0 } else { 20.0 }),
    );
    let width = room.size().x.min(680.0);
    let lines = painter.wrap(&text, width - 28.0, style).len().max(2);
    let size = Vec2::new(width, 34.0 + lines as f32 * style.line_height());
    let panel = Rect::new(room.at(0.5, 0.0) - Vec2::X * width / 2.0, size);
    painter.rounded(panel, 12.0, DUSK.fade(0.78));
    painter.outline(panel, 12.0, 1.0, LAGOON.fade(0.5));
    let mut area = panel.inset(14.0, 7.0);
    paint_chapters(state.step, state.percent, area.cut_top(18.0), input, painter);
    painter.paragraph(&text, area, style);
}

/// The message key of the next instruction, which depends on where the diver is relative to the fish.
fn prompt(
    TutorialState { step, focus, .. }: TutorialState,
    school: Option<&SchoolShape>,
    input: &HudInput,
) -> &'static str {
    let (frame, cover) = (input.frame, &input.frame.snapshot.cover);
    let chest = frame.rules.frame.chest_above(input.local_player.feet);
    let gap = school.map_or(f32::INFINITY, |school| school.distance(chest));
    let is_hidden = |machine| frame.snapshot.is_hidden_by_fish(machine, input.camera.eye, frame.content);
    match step {
        TutorialStep::Hide if gap > CREEP_METRES => "lesson-approach",
        TutorialStep::Hide | TutorialStep::Screen if gap < 0.0 && input.is_noisy() => "lesson-too-fast",
        TutorialStep::Hide | TutorialStep::Screen if gap < 0.0 && cover.conceals(chest) => "lesson-hidden",
        TutorialStep::Hide if input.auto_creep => "lesson-auto-creep",
        TutorialStep::Hide => "lesson-creep",
        TutorialStep::Ambush if !cover.is_among_fish(chest) => "lesson-exposed",
        TutorialStep::Ambush if frame.snapshot.entity(focus).is_some_and(is_hidden) => "lesson-edge",
        TutorialStep::Ambush => "lesson-shoot",
        TutorialStep::Radar if gap > WATCH_METRES => "lesson-find",
        TutorialStep::Radar => "lesson-flash",
        TutorialStep::Lure => "lesson-throw",
        TutorialStep::Screen if school.is_none() => "lesson-wait",
        TutorialStep::Screen => "lesson-screen",
    }
}

/// Paints the current chapter's name, and a progress bar for each chapter.
fn paint_chapters(step: TutorialStep, percent: u8, mut row: Rect, input: &HudInput, painter: &mut Painter) {
    let chapter = (step as usize).min(CHAPTERS.len() - 1);
    for index in (0..CHAPTERS.len()).rev() {
        let mut bar = row.cut_right(30.0).inset(2.0, 6.5);
        painter.rounded(
            bar,
            1.5,
            if index < chapter { LAGOON } else { MIST.fade(if index == chapter { 0.6 } else { 0.2 }) },
        );
        if index == chapter && percent > 0 {
            painter.rounded(bar.cut_left(bar.size().x * f32::from(percent.min(100)) / 100.0), 1.5, LAGOON);
        }
    }
    painter.label(&input.strings.get(CHAPTERS[chapter]).to_uppercase(), row, SMALL.color(AMBER));
}

/// Marks the school or the machine that the step is about. From inside the school, paints a progress ring instead.
fn paint_objective_marker(
    TutorialState { step, focus, percent }: TutorialState,
    school: Option<&SchoolShape>,
    input: &HudInput,
    painter: &mut Painter,
) {
    let (snapshot, eye) = (input.frame.snapshot, input.camera.eye);
    match (school, snapshot.entity(focus)) {
        (Some(school), _)
            if school.distance(eye) > if step == TutorialStep::Radar { WATCH_METRES / 2.0 } else { 0.0 } =>
        {
            let middle = paint_pin(input, school.centre() + Vec3::Y * 0.4, painter);
            paint_fish(middle, Vec2::X * 10.0, LAGOON, painter);
        }
        (Some(_), _) if step != TutorialStep::Radar => {
            let (middle, share) = (painter.screen().center(), f32::from(percent.min(100)) / 100.0);
            painter.ring(middle, 44.0, 5.0, ABYSS.fade(0.35));
            outlined_arc(painter, middle, 44.0, (-FRAC_PI_2, TAU * share), 5.0, LAGOON);
        }
        (None, Some(machine)) if machine.health > 0.0 => {
            let chest = machine.chest(input.frame.content);
            match input.on_screen(chest, painter.screen()) {
                Some(middle) => {
                    for start in [-0.7, TAU / 2.0 - 0.7] {
                        outlined_arc(painter, middle, painter.screen().size().y * 0.075, (start, 1.4), 3.0, AMBER);
                    }
                }
                None => {
                    let middle = paint_pin(input, chest, painter);
                    painter.ring(middle, 7.0, 2.0, FOAM);
                    painter.disc(middle, 2.5, AMBER);
                }
            }
        }
        _ => {}
    }
}
