//! Lines that come and go under the top panels: who killed what, who came and left, and what was said.

use glam::Vec2;

use super::Readings;
use crate::engine::geometry::smoothstep;
use crate::game::events::{Event, Party};
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Color, Painter, Rect, TextStyle};
use crate::view::suits;

const LINE_SECONDS: f32 = 5.0;
const CHAT_SECONDS: f32 = 8.0;
const MAX_LINES: usize = 5;
/// From the top of one line to that of the next, in dp.
const LINE: f32 = 30.0;
const WORDS: TextStyle = TextStyle::new(14.0).bold();
/// The most room for one part of a line, and the room between parts, in dp.
const PART_WIDTH: f32 = 210.0;
const SPACE: f32 = 8.0;

/// Words in several colours.
type Parts = Vec<(String, Color)>;

#[derive(Default)]
pub struct Feed {
    /// Oldest first, each with its age in seconds.
    lines: Vec<(Parts, f32)>,
    /// The people in the match as of the last frame, and whether each was away.
    people: Option<Vec<(String, bool)>>,
}

impl Feed {
    pub fn update(&mut self, readings: &Readings) {
        self.lines.iter_mut().for_each(|(_, seconds)| *seconds += readings.moment.seconds);
        self.lines.retain(|(_, seconds)| *seconds < LINE_SECONDS);
        self.lines.extend(readings.moment.events.iter().filter_map(|event| Some((describe(event, readings)?, 0.0))));
        self.note_comings_and_goings(readings);
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    pub fn paint(&self, readings: &Readings, area: Rect, painter: &mut Painter) {
        let (most, mut left, mut right) = ((((area.size().y + 4.0) / LINE) as usize).min(MAX_LINES), area, area);
        for (parts, seconds) in self.lines.iter().rev().take(most) {
            let row = right.cut_row(LINE - 4.0, 4.0).cut_right(width(parts, painter));
            paint_line(parts, row, *seconds, LINE_SECONDS, painter);
        }
        for line in readings.chat.iter().rev().take(most).filter(|line| line.seconds < CHAT_SECONDS) {
            let parts = vec![(line.name.clone(), LAGOON), (readings.strings.phrase(line.phrase), FOAM)];
            let row = left.cut_row(LINE - 4.0, 4.0).cut_left(width(&parts, painter));
            paint_line(&parts, row, line.seconds, CHAT_SECONDS, painter);
        }
    }

    fn note_comings_and_goings(&mut self, readings: &Readings) {
        let people = readings.board.lines.iter().filter(|line| !line.tally.is_bot && !line.name.is_empty());
        let now = Vec::from_iter(people.map(|line| (line.name.clone(), line.tally.is_away)));
        let before = self.people.take().unwrap_or_else(|| now.clone());
        let find = |people: &[(String, bool)], name: &str| {
            people.iter().find(|(known, _)| known == name).map(|&(_, away)| away)
        };
        for (name, _) in now.iter().chain(before.iter().filter(|(name, _)| find(&now, name).is_none())) {
            let key = match (find(&before, name), find(&now, name)) {
                (None, _) => "feed-joined",
                (_, None) => "feed-left",
                (Some(false), Some(true)) => "feed-away",
                (Some(true), Some(false)) => "feed-back",
                _ => continue,
            };
            self.lines.push((vec![(readings.strings.with(key, &[("name", name.as_str().into())]), MIST)], 0.0));
        }
        self.people = Some(now);
    }
}

fn describe(event: &Event, readings: &Readings) -> Option<Parts> {
    let strings = readings.strings;
    let diver = |player| (readings.name(player).to_owned(), suits::color(player).mix(FOAM, 0.35));
    let party = |party: Party| party.player.map_or_else(|| (readings.title_of(party.blueprint), FOAM), diver);
    let (mut parts, scorer, points, key) = match *event {
        // An escort that falls with its boss has no killer, and would push that news out of the feed.
        Event::Died { victim, killer, .. } if victim == killer && victim.player.is_none() => return None,
        Event::Died { victim, killer, weapon, points, ambush } => {
            let means = weapon
                .map_or_else(String::new, |slot| strings.title(&readings.moment.content.diver.weapon(slot).name) + " ");
            let key = if ambush { "hud-ambush-points" } else { "hud-points" };
            (vec![party(killer), (means + "›", MIST), party(victim)], killer.player, points, key)
        }
        Event::Revived { player, by, points } => {
            (vec![diver(by), (strings.get("feed-revived"), MIST), diver(player)], Some(by), points, "hud-points")
        }
        Event::Salvaged { player, points, gold: true, .. } => (
            vec![diver(player), ("›".to_owned(), MIST), (strings.get("feed-gold"), AMBER)],
            Some(player),
            points,
            "hud-points",
        ),
        _ => return None,
    };
    if scorer == Some(readings.own.player) && points > 0 {
        parts.push((strings.with(key, &[("points", points.into())]), AMBER));
    }
    Some(parts)
}

fn width(parts: &Parts, painter: &mut Painter) -> f32 {
    parts.iter().map(|(text, _)| painter.measure(text, WORDS).min(PART_WIDTH) + SPACE).sum::<f32>() + 20.0 - SPACE
}

fn paint_line(parts: &Parts, row: Rect, age: f32, life: f32, painter: &mut Painter) {
    let arrived = smoothstep(-0.05, 0.15, age);
    painter.opacity = arrived * smoothstep(0.0, 0.6, life - age);
    painter.offset.y = (arrived - 1.0) * 10.0 * painter.comfort.motion();
    painter.rounded(row, 8.0, DUSK.fade(0.58));
    let mut corner = row.min + Vec2::X * 10.0;
    for (text, color) in parts {
        corner.x += painter.label(text, Rect::new(corner, row.size().with_x(PART_WIDTH)), WORDS.color(*color)) + SPACE;
    }
    (painter.opacity, painter.offset) = (1.0, Vec2::ZERO);
}
