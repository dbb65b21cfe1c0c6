//! The podium of a match's best three, and its awards.

use std::cmp::Reverse;

use glam::Vec2;

use crate::app::assets::AssetLibrary;
use crate::app::widgets::{Icon, Ui, BODY, CAPTION, GAP, SMALL};
use crate::game::awards::{awards, Award, AwardKind, MAX_AWARDS};
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::view::art::cosmetic_picture::paint_trail;
use crate::view::art::diver_portrait::{DiverPortrait, DiverShot};
use crate::view::art::player_colors::Livery;
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Color, Fill, Painter, Rect, TextStyle};

/// Gold, silver and bronze, each with the height of its step as a share of the podium's.
const STEPS: [(Color, f32); 3] = [(AMBER, 0.35), (Color::hex(0xcf_de_e8), 0.28), (Color::hex(0xdd_96_62), 0.21)];
/// How long a step takes to rise, and how long after the next lower one it starts.
const RISE_SECONDS: (f32, f32) = (0.45, 0.3);
const NAME_HEIGHT: f32 = 22.0;

pub fn show(ui: &mut Ui, mut area: Rect, table: ScoreTable, library: &AssetLibrary) {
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
        paint_step(ui, column, place, line, line.name == table.own_name, library);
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

fn paint_step(ui: &mut Ui, mut column: Rect, place: usize, line: &ScoreLine, is_own: bool, library: &AssetLibrary) {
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

    let figure = column.cut_bottom((height * (1.0 - STEPS[0].1) - NAME_HEIGHT).min(160.0));
    if place == 1 {
        paint_bubbles(figure.inset(0.0, -8.0), seconds * motion, &mut ui.painter);
    }
    paint_diver(figure, line, seconds, library, &mut ui.painter);
    let style = BODY.size(if column.size().x < 110.0 { 14.0 } else { 17.0 }).bold().align(Align::Center);
    let name = ui.painter.ellipsise(&line.name, column.size().x, style);
    ui.painter.label(&name, column.cut_bottom(NAME_HEIGHT), style.color(if is_own { AMBER } else { FOAM }));
    ui.painter.opacity = opacity;
}

/// The diver of `line`, dressed as in the match, who stands on the foot of `area`.
fn paint_diver(area: Rect, line: &ScoreLine, seconds: f32, library: &AssetLibrary, painter: &mut Painter) {
    let (dress, side) = (library.art.wardrobe.dress(&line.state), area.size().y);
    if let Some(trail) = dress.trail {
        paint_trail(
            trail,
            Rect::around(area.at(0.5, 0.72) - Vec2::X * side * 0.24, Vec2::new(0.56, 0.5) * side),
            seconds,
            painter,
        );
    }
    let portrait =
        DiverPortrait { dress, livery: Some(Livery::new(line.player, line.state.team)), shot: DiverShot::Standing };
    portrait.paint(area.center(), side, &library.art.models, &library.content, painter);
}

fn paint_bubbles(area: Rect, seconds: f32, painter: &mut Painter) {
    for index in (0..9_u8).map(f32::from) {
        // The golden ratio spreads the bubbles evenly, with no pattern to see.
        let (across, life) = ((index * 0.618).fract(), (seconds * (0.25 + 0.02 * index) + index * 0.37).fract());
        let middle = area.at(0.08 + 0.84 * across, 0.9 - 0.75 * life) + Vec2::X * (life * 9.0 + index).sin() * 2.0;
        painter.ring(middle, 1.5 + 2.5 * life, 1.0, AMBER.fade(2.6 * life * (1.0 - life)));
    }
}

fn paint_award(ui: &mut Ui, area: Rect, &Award { kind, winner, amount }: &Award, own_name: &str) {
    let (icon, title, detail) = match kind {
        AwardKind::LongestHidden => (Icon::Fish, "award-hidden", "award-hidden-amount"),
        AwardKind::BestAmbush => (Icon::Eye, "award-ambush", "award-ambush-amount"),
        AwardKind::MostRevives => (Icon::Shield, "award-revives", "award-revives-amount"),
        AwardKind::BestAim => (Icon::Sight, "award-aim", "award-aim-amount"),
        AwardKind::MostKills => (Icon::Crown, "award-kills", "award-kills-amount"),
        AwardKind::MostDeaths => (Icon::Flag, "award-deaths", "award-deaths-amount"),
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
