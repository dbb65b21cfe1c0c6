//! The screens that a tour does not reach, in every language, on the smallest screen.

use std::collections::BTreeSet;

use glam::Vec2;
use shoalfire::app::input::{Event, Input, Key, Modifiers};
use shoalfire::app::screens::host::PasswordForm;
use shoalfire::app::screens::pause::Pause;
use shoalfire::app::screens::results::{self, Sequel, Summary};
use shoalfire::app::screens::{loading, trouble};
use shoalfire::app::widgets::Ui;
use shoalfire::game::modes::{Ending, ModeKind, Standing};
use shoalfire::game::players::{PlayerId, Tally};
use shoalfire::net::failure::{Failure, Trouble};
use shoalfire::net::room::{ScoreLine, Scoreboard};
use shoalfire::view::scores::Table;

use crate::scene::ui;
use crate::support::proof::{misprints, LANGUAGES};

fn frame(ui: &mut Ui, events: &[Event], screen: impl FnOnce(&mut Ui)) {
    let mut input = Input::default();
    events.iter().for_each(|&event| input.push(event));
    ui.painter.begin(Vec2::new(640.0, 360.0));
    ui.begin(&input, 1.0);
    screen(ui);
    ui.finish();
}

/// Shows each of `cases` in each language.
#[track_caller]
fn proofread<T>(cases: &[T], screen: impl Fn(&mut Ui, &T)) {
    let (mut ui, mut found) = (ui(), BTreeSet::new());
    ui.painter.glass.insets_px[1] = Vec2::X * 30.0;
    for code in LANGUAGES {
        ui.strings.speak(code);
        for case in cases {
            (0..2).for_each(|_| frame(&mut ui, &[], |ui| screen(ui, case)));
            assert!(ui.painter.lines().count() > 1);
            found.extend(misprints(&ui.painter).iter().map(|fault| format!("{code}: {fault}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

fn board(kind: ModeKind, ending: Option<Ending>, players: u8) -> Scoreboard {
    let line = |slot| {
        let (is_bot, is_away) = (slot == 1, slot == 2);
        let tally = Tally { score: 128_500, kills: 1_200, shots: 9, hits: 9, is_bot, is_away, ..Tally::default() };
        ScoreLine { player: PlayerId(slot), name: format!("Magdalena {slot}"), tally, has_left: slot == 3 }
    };
    let standing = Standing { kind, ending, wave: 12, winner: Some(PlayerId(1)), ..Standing::default() };
    Scoreboard { ticks: 200_000, standing, lines: (0..players).map(line).collect() }
}

#[test]
fn every_failure_fits() {
    use Failure::*;
    let lost = [Trouble::Silence, Trouble::OneWay];
    let refusals =
        [BadAddress, UnknownName, NoAnswer, Locked, WrongPassword, Full, Kicked, HostLeft, AwayTooLong, Left];
    let failures = Vec::from_iter(refusals.into_iter().chain(lost.map(Lost)));
    for title in ["join-failed", "join-ended", "host-failed", "loading-failed"] {
        proofread(&failures, |ui, failure| {
            _ = trouble::show_failure(ui, title, &trouble::explain(failure, &ui.strings))
        });
    }
    proofread(&lost, |ui, &trouble| trouble::show_reconnecting(ui, trouble, 119.0));
    proofread(&[false, true], |ui, &can_share| _ = trouble::show_crash(ui, "/home/ada/shoalfire/crash.txt", can_share));
    proofread(&[false, true], |ui, &was_wrong| _ = PasswordForm::new(was_wrong).show(ui));
    proofread(&["192.168.1.20"], |ui, host| _ = trouble::show_connecting(ui, host));
}

#[test]
fn every_tip_and_stage_of_loading_fits() {
    let stages = ["stage-level", "stage-seabed", "stage-fish", "stage-others", "stage-join"];
    proofread(&Vec::from_iter((0..12).zip(stages.iter().cycle())), |ui, &(tip, stage)| {
        let (level, stage) = (ui.strings.title(["reef", "wreck", "trench"][tip % 3]), ui.strings.get(stage));
        loading::show(ui, &loading::Progress { level: &level, stage: &stage, fraction: 1.0, tip });
    });
}

#[test]
fn every_result_fits() {
    use {Ending::*, ModeKind::*};
    let boards = [
        board(Survival, Some(AllDown), 1),
        board(Survival, None, 4),
        board(Salvage, Some(TimeUp), 16),
        board(Deathmatch, Some(ScoreReached), 4),
        board(Duel, Some(Stalemate), 2),
        board(Duel, Some(Forfeit), 2),
    ];
    let rematch = Sequel::Rematch { is_ready: true, ready: 15, people: 16, seconds: 20.0 };
    for (sequel, new_best) in [(Sequel::Again, true), (rematch, false)] {
        proofread(&boards, |ui, board| {
            results::show(ui, Summary { table: Table { board, own_name: "" }, upgrades: &[], new_best, sequel });
        });
    }
    proofread(&boards, |ui, board| _ = Pause::default().show(ui, Table { board, own_name: "" }, None));
}

#[test]
fn a_list_with_nothing_to_choose_scrolls_by_keyboard() {
    let (board, mut pause) = (board(ModeKind::Salvage, None, 16), Pause::default());
    for key in [Key::Down, Key::PageDown] {
        let mut ui = ui();
        let mut shows_the_last = |events: &[Event]| {
            frame(&mut ui, events, |ui| _ = pause.show(ui, Table { board: &board, own_name: "" }, None));
            ui.painter.lines().any(|line| line.text == "Magdalena 15" && line.area.size().y > 0.0)
        };
        assert!(!shows_the_last(&[]));
        assert!((0..12).any(|_| shows_the_last(&[Event::KeyDown(key, Modifiers::default())])), "{key:?}");
    }
}
