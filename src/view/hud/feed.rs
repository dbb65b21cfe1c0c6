//! The top of the screen: the wave, the score, and who killed what.

use glam::Vec2;

use super::{backing, Readings, MARGIN, SMALL};
use crate::engine::geometry::smoothstep;
use crate::game::events::{Event, Party};
use crate::game::modes::Phase;
use crate::game::TICKS_PER_SECOND;
use crate::view::figures::ease;
use crate::view::paint::palette::{AMBER, DUSK, FOAM, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

const LINE_SECONDS: f32 = 5.0;
const MAX_LINES: usize = 5;
const FIGURE: TextStyle = TextStyle::new(26.0).bold().tabular();
/// The most room for a name, in dp.
const NAME_WIDTH: f32 = 140.0;

struct Line {
    killer: String,
    victim: String,
    /// The points, if they were the player's.
    reward: String,
    seconds: f32,
}

#[derive(Default)]
pub struct Feed {
    /// Oldest first.
    lines: Vec<Line>,
    /// Counts up to the score.
    score: f32,
}

impl Feed {
    pub fn update(&mut self, readings: &Readings) {
        let (moment, player) = (readings.moment, readings.own.player);
        self.score = ease(self.score, moment.snapshot.tally(player).score as f32, 12.0, moment.seconds);
        self.lines.iter_mut().for_each(|line| line.seconds += moment.seconds);
        self.lines.retain(|line| line.seconds < LINE_SECONDS);
        let name = |party: Party| party.player.map_or_else(|| readings.title_of(party.blueprint), readings.names);
        for event in moment.events {
            if let Event::Died { victim, killer, points, ambush, .. } = *event {
                let key = if ambush { "hud-ambush-points" } else { "hud-points" };
                let reward =
                    (killer.player == Some(player)).then(|| readings.strings.with(key, &[("points", points.into())]));
                self.lines.push(Line {
                    killer: name(killer),
                    victim: name(victim),
                    reward: reward.unwrap_or_default(),
                    seconds: 0.0,
                });
            }
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    pub fn paint(&self, readings: &Readings, painter: &mut Painter) {
        let mut area = painter.screen().inset(MARGIN, MARGIN);
        let mut top = area.cut_top(60.0);
        paint_wave(readings, top.cut_left(190.0), painter);
        let mut score = top.cut_right(130.0);
        backing(painter, score);
        score = score.inset(14.0, 8.0);
        painter.label(
            &readings.strings.get("results-score").to_uppercase(),
            score.cut_bottom(16.0),
            SMALL.color(MIST).align(Align::Right),
        );
        painter.label(
            &readings.strings.count(self.score.round() as u64),
            score,
            FIGURE.color(AMBER).align(Align::Right),
        );

        area.cut_top(6.0);
        for line in self.lines.iter().rev() {
            painter.opacity = smoothstep(LINE_SECONDS, LINE_SECONDS - 0.6, line.seconds);
            line.paint(area.cut_top(30.0).inset(0.0, 2.0), painter);
        }
        painter.opacity = 1.0;
    }
}

impl Line {
    fn paint(&self, mut row: Rect, painter: &mut Painter) {
        let style = TextStyle::new(14.0).bold();
        let [killer, victim, reward] =
            [&self.killer, &self.victim, &self.reward].map(|text| painter.measure(text, style).min(NAME_WIDTH) + 1.0);
        let gap = if self.reward.is_empty() { 0.0 } else { 10.0 };
        let row = row.cut_right(killer + 26.0 + victim + gap + reward + 20.0);
        painter.rounded(row, 8.0, DUSK.fade(0.58));
        let mut row = row.inset(10.0, 0.0);
        painter.label(&self.killer, row.cut_left(killer), style);
        let arrow = row.cut_left(26.0).center();
        painter.polygon(&[arrow + Vec2::new(-4.0, -5.0), arrow + Vec2::X * 5.0, arrow + Vec2::new(-4.0, 5.0)], MIST);
        painter.label(&self.victim, row.cut_left(victim), style);
        painter.label(&self.reward, row.cut_right(reward), style.color(AMBER));
    }
}

fn paint_wave(readings: &Readings, panel: Rect, painter: &mut Painter) {
    let (snapshot, strings) = (readings.moment.snapshot, readings.strings);
    let standing = snapshot.standing;
    let (wave, detail) = if standing.phase == Phase::Resting {
        let seconds = standing.deadline.saturating_sub(snapshot.tick).div_ceil(TICKS_PER_SECOND);
        (standing.wave.saturating_add(1), strings.with("hud-begins", &[("seconds", seconds.into())]))
    } else {
        (standing.wave, strings.with("hud-machines-left", &[("count", standing.machines_left.into())]))
    };
    backing(painter, panel);
    let mut area = panel.inset(14.0, 8.0);
    painter.label(&detail.to_uppercase(), area.cut_bottom(16.0), SMALL.color(MIST).tabular());
    painter.label(&strings.with("hud-wave", &[("wave", wave.into())]), area, FIGURE.color(FOAM));
}
