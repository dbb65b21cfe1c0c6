//! The podium of a match's best three, and its awards.

use std::cmp::Reverse;

use glam::Vec2;

use crate::app::widgets::{Icon, Ui, BODY, CAPTION, GAP, SMALL};
use crate::game::awards::{awards, Award, Feat, MAX_AWARDS};
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::view::art::player_colors::Livery;
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, LAGOON, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Color, Fill, Painter, Rect, TextStyle};

/// Gold, silver and bronze, each with the height of its step as a share of the podium's.
const STEPS: [(Color, f32); 3] = [(AMBER, 0.42), (Color::hex(0xcf_de_e8), 0.33), (Color::hex(0xdd_96_62), 0.25)];
/// How long a step takes to rise, and how long after the next lower one it starts.
const RISE_SECONDS: (f32, f32) = (0.45, 0.3);
const NAME_HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, mut area: Rect, table: ScoreTable) {
    let awards = awards(table.scoreboard);
    if !awards.is_empty() {
        let list = area.cut_right(area.size().x * 0.42);
        area.cut_right(2.0 * GAP);
        let height = ((list.size().y + GAP) / MAX_AWARDS as f32).min(76.0);
        let mut list = Rect::around(list.center(), list.size().with_y(height * awards.len() as f32 - GAP));
        for (index, award) in (0..).zip(&awards) {
            let row = list.cut_row(height - GAP, GAP);
            ui.stagger(16 + 4 * index, |ui| paint_award(ui, row, award, table.own_name));
        }
    }
    let area = Rect::around(area.center(), area.size().with_x(area.size().x.min(420.0)));
    let ([second, first, third], ranking) = (area.columns(4.0), ranking(table.scoreboard));
    for (&(place, line), column) in ranking.iter().zip([first, second, third]) {
        paint_step(ui, column, place, line, line.name == table.own_name);
    }
}

/// Those who stayed to the end, the winners first, each with their place from 1. Equals share one.
pub fn ranking(scoreboard: &Scoreboard) -> Vec<(usize, &ScoreLine)> {
    let merit =
        |line: &ScoreLine| (scoreboard.has_won(line), line.state.score, line.state.kills, Reverse(line.state.deaths));
    let finishers = || scoreboard.lines.iter().filter(|line| !line.has_left);
    let place = |line| 1 + finishers().filter(|other| merit(other) > merit(line)).count();
    let mut ranking = Vec::from_iter(finishers().map(|line| (place(line), line)));
    ranking.sort_by_key(|&(place, _)| place);
    ranking
}

fn paint_step(ui: &mut Ui, mut column: Rect, place: usize, line: &ScoreLine, is_own: bool) {
    let (height, seconds) = (column.size().y, ui.screen_seconds());
    let (medal, share) = STEPS[place.min(STEPS.len()) - 1];
    let start = RISE_SECONDS.1 * STEPS.len().saturating_sub(place) as f32;
    let risen = 1.0 - (1.0 - ((seconds - start) / RISE_SECONDS.0).clamp(0.0, 1.0)).powi(3);
    let motion = ui.painter.accessibility.motion_scale();
    let opacity = ui.painter.opacity;
    ui.painter.opacity *= risen;

    let mut step = column.cut_bottom(height * share * (1.0 - 0.6 * (1.0 - risen) * motion));
    ui.painter.rounded(step, 6.0, Fill::vertical(step, OCEAN.mix(medal, 0.3), NAVY.fade(0.5)));
    ui.painter.rounded(step.cut_top(4.0), 2.0, medal);
    let mut face = Rect::new(step.min, step.size().with_y(height * STEPS[2].1 - 4.0)).inset(8.0, 0.0);
    let size = (face.size().y * 0.62).min(30.0).round();
    let score = ui.strings.integer(line.state.score.into());
    let style = BODY.size((size * 0.75).round()).bold().align(Align::Right).tabular();
    // A long score has the step to itself, whose height and colour tell the place too.
    if ui.painter.measure(&score, style) + size * 0.8 < face.size().x {
        ui.painter.label(&place.to_string(), face.cut_left(size * 0.8), TextStyle::new(size).bold().color(medal));
    }
    ui.painter.label(&score, face.inset(-4.0, 0.0), style);

    let figure = column.cut_bottom((height * (1.0 - STEPS[0].1) - NAME_HEIGHT).min(110.0));
    if place == 1 {
        paint_bubbles(figure.inset(0.0, -8.0), seconds * motion, &mut ui.painter);
    }
    let sway = (seconds * 2.2 + place as f32).sin() * motion;
    paint_diver(figure, Livery::new(line.player, line.state.team), place == 1, sway, &mut ui.painter);
    let style = BODY.size(if column.size().x < 110.0 { 14.0 } else { 17.0 }).bold().align(Align::Center);
    let name = ui.painter.ellipsise(&line.name, column.size().x, style);
    ui.painter.label(&name, column.cut_bottom(NAME_HEIGHT), style.color(if is_own { AMBER } else { FOAM }));
    ui.painter.opacity = opacity;
}

/// A diver who stands on the foot of `area`. `sway` runs from −1 to 1.
fn paint_diver(area: Rect, livery: Livery, cheers: bool, sway: f32, painter: &mut Painter) {
    let (unit, armour) = (area.size().y / 20.0, livery.color());
    let at = |x: f32, y: f32| area.at(0.5, 1.0) + Vec2::new(x, -y) * unit;
    let block = |x: f32, y: f32, width: f32, height: f32| Rect::around(at(x, y), Vec2::new(width, height) * unit);
    let (cloth, iron, brass) = (Color::hex(0xd6_d0_be), Color::hex(0x4a_56_6a), Color::hex(0xc9_96_48));
    let (fold, shade) = (cloth.mix(ABYSS, 0.3), armour.mix(ABYSS, 0.3));
    for side in [-1.0, 1.0] {
        painter.rounded(block(side * 3.3, 15.2, 2.0, 5.0), unit, armour.mix(ABYSS, 0.5));
        painter.rounded(block(side * 2.0, 5.0, 3.1, 6.4), 1.2 * unit, fold);
        painter.rounded(block(side * 2.1, 4.7, 2.3, 2.1), 0.8 * unit, shade);
        painter.polygon(&[(0.6, 0.5), (4.2, 0.5), (3.5, 3.0), (0.7, 3.0)].map(|(x, y)| at(side * x, y)), iron);
        painter.rounded(block(side * 2.4, 0.35, 4.0, 0.7), 0.2 * unit, brass);
        let hand = if cheers { at(side * (7.0 + 0.6 * sway), 18.0) } else { at(side * (5.6 + 0.2 * sway), 7.6) };
        let elbow = if cheers { at(side * 6.9, 14.4) } else { at(side * 5.6, 10.6) };
        painter.polyline(&[at(side * 3.6, 13.2), elbow], 2.5 * unit, fold);
        painter.polyline(&[elbow, hand], 2.3 * unit, iron);
        painter.disc(hand, 1.35 * unit, iron.mix(ABYSS, 0.35));
    }
    painter.rounded(block(0.0, 11.2, 7.0, 7.0), 2.0 * unit, cloth.mix(ABYSS, 0.15));
    painter.rounded(block(0.0, 8.2, 6.8, 1.3), 0.4 * unit, iron);
    painter.rounded(block(0.0, 8.2, 1.5, 1.0), 0.2 * unit, brass);
    let plate = [(-3.6, 14.4), (-3.2, 10.9), (0.0, 9.3), (3.2, 10.9), (3.6, 14.4)].map(|(x, y)| at(x, y));
    painter.polygon(&plate, shade);
    painter.disc(at(0.0, 11.9), 1.9 * unit, ABYSS.fade(0.8));
    livery.paint_marker(at(0.0, 11.9), 1.1 * unit, painter);
    for side in [-1.0, 1.0] {
        let pauldron = block(side * 4.5, 13.8, 3.7, 2.8);
        painter.rounded(pauldron, 1.2 * unit, Fill::vertical(pauldron, armour.mix(FOAM, 0.2), shade));
        let hose = [(3.3, 17.6), (3.7, 16.0), (2.8, 14.6), (0.8, 14.8)].map(|(x, y)| at(side * x, y));
        painter.polyline(&hose, 0.8 * unit, iron.mix(ABYSS, 0.5));
    }
    let turn = 0.3 * sway;
    painter.rounded(block(turn * 0.4, 17.3, 5.4, 5.2), 2.1 * unit, cloth);
    painter.rounded(block(turn, 16.6, 5.2, 3.6), 1.1 * unit, iron);
    let visor = block(turn, 17.1, 4.2, 1.9);
    painter.rounded(visor, 0.5 * unit, Fill::vertical(visor, LAGOON.mix(OCEAN, 0.5), FOAM.mix(LAGOON, 0.5)));
    painter.rounded(block(turn, 18.5, 5.4, 1.1), 0.5 * unit, armour);
    painter.disc(at(turn, 15.1), 0.75 * unit, brass);
}

fn paint_bubbles(area: Rect, seconds: f32, painter: &mut Painter) {
    for index in (0..9_u8).map(f32::from) {
        // The golden ratio spreads the bubbles evenly, with no pattern to see.
        let (across, life) = ((index * 0.618).fract(), (seconds * (0.25 + 0.02 * index) + index * 0.37).fract());
        let middle = area.at(0.08 + 0.84 * across, 0.9 - 0.75 * life) + Vec2::X * (life * 9.0 + index).sin() * 2.0;
        painter.ring(middle, 1.5 + 2.5 * life, 1.0, AMBER.fade(2.6 * life * (1.0 - life)));
    }
}

fn paint_award(ui: &mut Ui, area: Rect, &Award { feat, winner, amount }: &Award, own_name: &str) {
    let (icon, title, detail) = match feat {
        Feat::LongestHidden => (Icon::Fish, "award-hidden", "award-hidden-amount"),
        Feat::BestAmbush => (Icon::Eye, "award-ambush", "award-ambush-amount"),
        Feat::MostRevives => (Icon::Shield, "award-revives", "award-revives-amount"),
        Feat::BestAim => (Icon::Sight, "award-aim", "award-aim-amount"),
        Feat::MostKills => (Icon::Crown, "award-kills", "award-kills-amount"),
        Feat::MostDeaths => (Icon::Flag, "award-deaths", "award-deaths-amount"),
    };
    let is_own = winner.name == own_name;
    ui.painter.rounded(area, 12.0, if is_own { OCEAN.fade(0.55) } else { ABYSS.fade(0.35) });
    let mut inside = area.inset(6.0, 0.0);
    let (badge, color) = (inside.cut_left(38.0).center(), Livery::new(winner.player, winner.state.team).color());
    ui.painter.disc(badge, 16.0, color.fade(0.2));
    icon.paint(badge, 19.0, color.mix(FOAM, 0.35), &mut ui.painter);
    let mut lines = Rect::around(inside.center(), inside.size().with_y(36.0)).inset(4.0, 0.0);
    ui.painter.label(&ui.strings.get(title).to_uppercase(), lines.cut_top(15.0), CAPTION.size(11.0).tracking(0.05));
    let detail = ui.strings.format(detail, &[("amount", amount.into())]);
    let width = ui.painter.label(&detail, lines, SMALL.size(13.0).color(MIST).align(Align::Right));
    lines.cut_right(width + 6.0);
    let style = BODY.size(16.0).bold().color(if is_own { AMBER } else { FOAM });
    let name = ui.painter.ellipsise(&winner.name, lines.size().x, style);
    ui.painter.label(&name, lines, style);
}
