//! The lobby's page for the next match's set-up, which the hosting player changes and the others read.

use super::view::{RoomAction, RoomView};
use crate::app::assets::AssetLibrary;
use crate::app::screens::setup_pickers::SetupPickers;
use crate::app::screens::{daily, mutators};
use crate::app::widgets::{Emphasis, Ui, GAP, ROW_HEIGHT, SMALL};
use crate::engine::clock;
use crate::game::daily::Day;
use crate::game::setup::MatchSetup;
use crate::view::hud::mode_goal;
use crate::view::paint::{Align, Rect};

const GOAL_HEIGHT: f32 = 40.0;

pub enum SetupChoice {
    Room(RoomAction),
    /// Open the level screen.
    Levels,
    /// Open the screen of mutators.
    Mutators,
}

pub fn show(ui: &mut Ui, area: Rect, view: RoomView, library: &AssetLibrary) -> Option<SetupChoice> {
    let content = &*library.content;
    let (RoomView { room, me, has_teams, .. }, mut setup) = (view, view.room.setup.clone());
    let humans = room.members.iter().filter(|member| member.participation.wants_to_play()).count();
    // The date decides all of a dive of the day but its bots.
    let (mut is_daily, is_editable) = (setup.day.is_some(), me.is_host && setup.day.is_none());
    let mut pickers = SetupPickers { setup: &mut setup, content, humans, suggests_bots: false, is_editable };
    let config = pickers.mode_config()?;
    let (limits, may_shuffle) = (config.limits(), has_teams && me.is_host);
    let cells = 6 + u8::from(limits.score.is_some()) + u8::from(limits.seconds.is_some()) + u8::from(may_shuffle);
    let height = f32::from(1 + cells.div_ceil(2)) * (ROW_HEIGHT + GAP) + GOAL_HEIGHT - 2.0 * GAP;
    let mut has_handicap = room.has_handicap;
    let choice = ui.scroll("setup-mode", area, height, |ui, mut area| {
        let mut row = area.cut_top(ROW_HEIGHT);
        let teams = pickers.cut_teams(&mut row);
        pickers.mode(ui, row);
        pickers.teams(ui, teams);
        let goal = match room.setup.day {
            Some(day) => format!("{} · {}", ui.strings.get("daily-title"), daily::date(day, &ui.strings)),
            None => mode_goal(config.kind(), has_teams, &ui.strings),
        };
        ui.painter.paragraph(&goal, area.cut_top(GOAL_HEIGHT), SMALL.size(13.0).align(Align::Center));
        let mut cells = std::iter::repeat_with(|| area.cut_row(ROW_HEIGHT, GAP).columns::<2>(GAP)).flatten();
        let mut cell = || cells.next().unwrap_or_default();
        let levels = pickers.level(ui, cell()).then_some(SetupChoice::Levels);
        let mutators = mutators::picker(ui, cell(), &library.art.mutator_badges(&room.setup.mutators), is_editable);
        let shuffles = may_shuffle && ui.button("lobby-shuffle", cell(), Emphasis::Plain);
        SetupPickers { setup: pickers.setup, is_editable: me.is_host, ..pickers }.bots(ui, cell());
        pickers.limits(ui, &mut cell);
        pickers.difficulty(ui, cell());
        ui.small_toggle("daily-switch", cell(), &mut is_daily, me.is_host);
        ui.small_toggle("setup-handicap", cell(), &mut has_handicap, me.is_host);
        levels
            .or(mutators.then_some(SetupChoice::Mutators))
            .or(shuffles.then_some(SetupChoice::Room(RoomAction::Shuffle)))
    });
    setup = match (is_daily, setup.day) {
        (true, None) => MatchSetup { bots: setup.bots, ..MatchSetup::daily(Day::at(clock::since_epoch().as_secs())) },
        (false, Some(_)) => MatchSetup { mutators: Vec::new(), day: None, ..setup },
        _ => setup,
    };
    let handicap = (has_handicap != room.has_handicap).then_some(RoomAction::SetHandicap(has_handicap));
    choice.or((setup != room.setup).then_some(RoomAction::Configure(setup)).or(handicap).map(SetupChoice::Room))
}
