//! The lesson's prompts, its mark in the world, and the way to skip it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::marks::pin;
use super::{corners, is_low, stroke_arc, Readings, PAUSE_MARK, SMALL};
use crate::game::modes::Task;
use crate::game::schools::{Shape, HIDDEN, SEEN};
use crate::view::emblem::paint_fish;
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

/// The chapters' names. The last has two tasks.
const CHAPTERS: [&str; 4] = ["lesson-cover", "lesson-ambush", "lesson-radar", "lesson-lure"];
/// Within this many metres of a school, it is time to slow down; within the second, to watch it.
const NEAR: (f32, f32) = (3.0, 13.0);

/// Where a tap skips the lesson.
pub fn skip_button(painter: &Painter) -> Rect {
    corners(painter).cut_top(48.0).cut_right(if is_low(painter) { 104.0 } else { 150.0 })
}

pub fn paint(task: Task, readings: &Readings, painter: &mut Painter) {
    let snapshot = readings.moment.snapshot;
    let school = snapshot.cover.schools.iter().find(|school| school.id == snapshot.standing.focus);
    paint_mark(task, school, readings, painter);

    let skip = skip_button(painter);
    painter.rounded(skip, 12.0, DUSK.fade(0.58));
    painter.outline(skip, 12.0, 1.0, MIST.fade(0.4 * f32::from(readings.touch)));
    let style = TextStyle::new(if is_low(painter) { 13.0 } else { 15.0 }).bold().color(MIST).align(Align::Center);
    painter.paragraph(&readings.instruction("lesson-skip"), skip.inset(6.0, 0.0), style);

    let mut room = corners(painter);
    room.cut_right(skip.size().x + 8.0);
    room.cut_left(if is_low(painter) { PAUSE_MARK * f32::from(readings.touch) } else { skip.size().x + 8.0 });
    let (text, style) = (
        readings.instruction(prompt(task, school, readings)),
        TextStyle::new(if is_low(painter) { 15.0 } else { 20.0 }),
    );
    let width = room.size().x.min(680.0);
    let lines = painter.wrap(&text, width - 28.0, style).len().max(2);
    let size = Vec2::new(width, 34.0 + lines as f32 * style.line_height());
    let panel = Rect::new(room.at(0.5, 0.0) - Vec2::X * width / 2.0, size);
    painter.rounded(panel, 12.0, DUSK.fade(0.78));
    painter.outline(panel, 12.0, 1.0, LAGOON.fade(0.5));
    let mut area = panel.inset(14.0, 7.0);
    paint_chapters(task, snapshot.standing.progress, area.cut_top(18.0), readings, painter);
    painter.paragraph(&text, area, style);
}

/// What to do next, which depends on how the diver stands towards the fish.
fn prompt(task: Task, school: Option<&Shape>, readings: &Readings) -> &'static str {
    let (moment, cover) = (readings.moment, &readings.moment.snapshot.cover);
    let chest = moment.rules.frame.chest_above(readings.own.feet);
    let gap = school.map_or(f32::INFINITY, |school| school.distance(chest));
    let is_veiled = |machine| moment.snapshot.showing(machine, readings.camera.eye, moment.content) < SEEN;
    match task {
        Task::Hide if gap > NEAR.0 => "lesson-approach",
        Task::Hide | Task::Screen if gap < 0.0 && readings.is_noisy() => "lesson-too-fast",
        Task::Hide | Task::Screen if gap < 0.0 && cover.concealment(chest) > HIDDEN => "lesson-hidden",
        Task::Hide => "lesson-creep",
        Task::Ambush if !cover.is_among_fish(chest) => "lesson-exposed",
        Task::Ambush if moment.snapshot.figure(moment.snapshot.standing.focus).is_some_and(is_veiled) => "lesson-edge",
        Task::Ambush => "lesson-shoot",
        Task::Radar if gap > NEAR.1 => "lesson-find",
        Task::Radar => "lesson-flash",
        Task::Lure => "lesson-throw",
        Task::Screen if school.is_none() => "lesson-wait",
        Task::Screen => "lesson-screen",
    }
}

/// The chapter's name, and a bar for each chapter.
fn paint_chapters(task: Task, percent: u8, mut row: Rect, readings: &Readings, painter: &mut Painter) {
    let chapter = (task as usize).min(CHAPTERS.len() - 1);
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
    painter.label(&readings.strings.get(CHAPTERS[chapter]).to_uppercase(), row, SMALL.color(AMBER));
}

/// On the school or the machine that the task is about; from inside the school, a ring that fills.
fn paint_mark(task: Task, school: Option<&Shape>, readings: &Readings, painter: &mut Painter) {
    let (snapshot, eye) = (readings.moment.snapshot, readings.camera.eye);
    match (school, snapshot.figure(snapshot.standing.focus)) {
        (Some(school), _) if school.distance(eye) > if task == Task::Radar { NEAR.1 / 2.0 } else { 0.0 } => {
            let middle = pin(readings, school.middle() + Vec3::Y * 0.4, painter);
            paint_fish(middle, Vec2::X * 10.0, LAGOON, painter);
        }
        (Some(_), _) if task != Task::Radar => {
            let (middle, share) = (painter.screen().center(), f32::from(snapshot.standing.progress.min(100)) / 100.0);
            painter.ring(middle, 44.0, 5.0, ABYSS.fade(0.35));
            stroke_arc(painter, middle, 44.0, (-FRAC_PI_2, TAU * share), 5.0, LAGOON);
        }
        (None, Some(machine)) if machine.health > 0.0 => {
            let chest = machine.chest(readings.moment.content);
            match readings.on_screen(chest, painter.screen()) {
                Some(middle) => {
                    for start in [-0.7, TAU / 2.0 - 0.7] {
                        stroke_arc(painter, middle, painter.screen().size().y * 0.075, (start, 1.4), 3.0, AMBER);
                    }
                }
                None => {
                    let middle = pin(readings, chest, painter);
                    painter.ring(middle, 7.0, 2.0, FOAM);
                    painter.disc(middle, 2.5, AMBER);
                }
            }
        }
        _ => {}
    }
}
