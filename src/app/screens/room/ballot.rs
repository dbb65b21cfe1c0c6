//! The cards with which a room votes for its next match.

use glam::Vec2;

use super::view::{RoomAction, RoomView};
use crate::app::assets::AssetLibrary;
use crate::app::screens::mutators;
use crate::app::widgets::{Ui, BODY, SMALL};
use crate::net::room::{leading_choice, RoomStage, BALLOT_SIZE};
use crate::view::paint::palette::{AMBER, CORAL, FOAM, MIST};
use crate::view::paint::{Align, Fill, Rect};

/// A card has a map of its level if it is this wide, in dp.
const MIN_WIDTH_FOR_MAP: f32 = 230.0;

/// Shows each option in one of `cells`. Returns the player's vote.
pub fn show(ui: &mut Ui, cells: [Rect; BALLOT_SIZE], view: RoomView, library: &AssetLibrary) -> Option<RoomAction> {
    let mut vote = None;
    for (choice, cell) in cells.into_iter().enumerate().take(view.room.ballot.len()) {
        vote =
            ui.with_id(choice, |ui| card(ui, cell, choice, view, library)).then_some(RoomAction::Vote(choice)).or(vote);
    }
    vote
}

fn card(ui: &mut Ui, area: Rect, choice: usize, RoomView { room, me, .. }: RoomView, library: &AssetLibrary) -> bool {
    let (setup, is_rematch) = (&room.ballot[choice], choice == 0 && room.stage == RoomStage::Results);
    let activated = ui.card(if is_rematch { "results-rematch" } else { "ballot_card" }, area);
    let votes = room.members.iter().filter(|member| member.vote == Some(choice)).count();
    let is_leading = leading_choice(room.members.iter()) == Some(choice);
    let share = ui.ease_value("vote_share", votes as f32 / room.members.len().max(1) as f32);
    if share > 0.01 {
        let track = area.inset(12.0, 0.0).cut_bottom(4.0).cut_top(3.0);
        ui.painter.rounded(
            Rect::new(track.min, track.size() * Vec2::new(share, 1.0)),
            1.5,
            Fill::horizontal(track, CORAL, AMBER),
        );
    }
    let mut inside = area.inset(10.0, 5.0);
    if let Some(preview) = library.art.preview(&setup.level).filter(|_| area.size().x >= MIN_WIDTH_FOR_MAP) {
        inside.min.x -= 5.0;
        let map = inside.cut_left(inside.size().y * 1.25 + 9.0).cut_left(inside.size().y * 1.25);
        preview.paint(
            library.art.water_under(&setup.level, &setup.mutators),
            map,
            ui.screen_seconds(),
            &mut ui.painter,
        );
    }
    let count = inside.cut_right(24.0);
    let color = if is_leading { AMBER } else { FOAM };
    if votes > 0 {
        ui.painter.label(&votes.to_string(), count, BODY.size(20.0).bold().color(color).align(Align::Right).tabular());
    }
    // The badges straddle the top edge, clear of the text and of the tick.
    let edge = Rect::around(area.at(0.5, 0.0) + Vec2::Y * 2.0, Vec2::new(area.size().x - 36.0, 17.0));
    mutators::paint_badges(&library.art.mutator_badges(&setup.mutators), edge, Align::Right, &mut ui.painter);
    if me.vote == Some(choice) {
        ui.corner_tick(area);
    }
    let mut lines = Rect::around(inside.center(), inside.size().with_y(40.0));
    let mode = if setup.day.is_some() { ui.strings.get("daily-title") } else { ui.strings.title(&setup.mode) };
    let level = ui.strings.title(&setup.level);
    let (title, detail) = match (is_rematch, setup.teams) {
        (true, _) => (ui.strings.get("results-rematch"), mode),
        (_, true) => (mode, format!("{level} · {}", ui.strings.get("setup-teams"))),
        _ => (mode, level),
    };
    ui.painter.label(&title, lines.cut_top(22.0), BODY.bold().color(color));
    ui.painter.label(&detail, lines, SMALL.size(13.0).color(MIST));
    activated
}
