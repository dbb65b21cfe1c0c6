//! The screens that the menu tour does not reach, in every language, on the smallest screen.

use std::collections::BTreeSet;

use glam::Vec2;
use shoalfire::app::input::{Input, InputEvent, Key, Modifiers};
use shoalfire::app::screens::pause::PauseMenu;
use shoalfire::app::screens::results::{self, MatchSummary};
use shoalfire::app::screens::room_forms::RoomPasswordForm;
use shoalfire::app::screens::{errors, loading};
use shoalfire::app::widgets::Ui;
use shoalfire::game::components::{PlayerId, Team};
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::state::{DuelState, EndReason, MatchState, ModeState, PlayerState, SurvivalState, Winner};
use shoalfire::net::disconnect::LinkProblem;
use shoalfire::view::hud::score_table::ScoreTable;

use crate::scene::test_ui;
use crate::support::text_fit::{text_faults, LANGUAGES};

pub fn frame(ui: &mut Ui, events: &[InputEvent], screen: impl FnOnce(&mut Ui)) {
    let mut input = Input::default();
    events.iter().for_each(|&event| input.push(event));
    ui.painter.begin(Vec2::new(640.0, 360.0));
    ui.begin(&input, 1.0);
    screen(ui);
    ui.finish();
}

/// Shows each of `cases` in each language, and fails if any text does not fit.
#[track_caller]
pub fn assert_text_fits<T>(cases: &[T], screen: impl Fn(&mut Ui, &T)) {
    let (mut ui, mut found) = (test_ui(), BTreeSet::new());
    ui.painter.display.insets_px[1] = Vec2::X * 30.0;
    for code in LANGUAGES {
        ui.strings.set_language(code);
        for case in cases {
            (0..2).for_each(|_| frame(&mut ui, &[], |ui| screen(ui, case)));
            assert!(ui.painter.painted_lines().count() > 1);
            found.extend(text_faults(&ui.painter).iter().map(|fault| format!("{code}: {fault}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

pub fn scoreboard(mode: ModeState, end_reason: Option<EndReason>, players: u8) -> Scoreboard {
    let line = |slot| {
        let (is_bot, is_away) = (slot == 1, slot == 2);
        let state =
            PlayerState { score: 128_500, kills: 1_200, shots: 9, hits: 9, is_bot, is_away, ..PlayerState::default() };
        ScoreLine { player: PlayerId(slot), name: format!("Magdalena {slot}"), state, has_left: slot == 3 }
    };
    let match_state =
        MatchState { mode, end_reason, winner: Some(Winner::Player(PlayerId(1))), ..MatchState::default() };
    Scoreboard { ticks: 200_000, match_state, lines: (0..players).map(line).collect() }
}

pub fn in_teams(mut scoreboard: Scoreboard) -> Scoreboard {
    scoreboard.match_state.team_scores = Some([128_500, 9]);
    scoreboard.match_state.winner = Some(Winner::Team(Team::First));
    scoreboard.lines.iter_mut().zip(Team::ALL.iter().cycle()).for_each(|(line, &team)| line.state.team = Some(team));
    scoreboard
}

#[test]
fn every_failure_fits() {
    use shoalfire::net::disconnect::DisconnectReason::*;
    let lost = [LinkProblem::Silence, LinkProblem::OneWay];
    let refusals =
        [BadAddress, UnknownName, NoAnswer, Locked, WrongPassword, Full, Kicked, HostLeft, AwayTooLong, Left];
    let failures = Vec::from_iter(refusals.into_iter().chain(lost.map(Lost)));
    for title in ["join-failed", "join-ended", "host-failed", "loading-failed"] {
        assert_text_fits(&failures, |ui, failure| {
            _ = errors::show_failure(ui, title, &errors::failure_text(failure, &ui.strings))
        });
    }
    assert_text_fits(&lost, |ui, &problem| errors::show_reconnecting(ui, problem, 119.0));
    assert_text_fits(&[false, true], |ui, &can_share| {
        _ = errors::show_crash(ui, "/home/ada/shoalfire/crash.txt", can_share)
    });
    assert_text_fits(&[false, true], |ui, &was_wrong| _ = RoomPasswordForm::new(was_wrong).show(ui));
    assert_text_fits(&["192.168.1.20"], |ui, host| _ = errors::show_connecting(ui, host));
}

#[test]
fn every_tip_and_stage_of_loading_fits() {
    let stages = ["stage-level", "stage-seabed", "stage-fish", "stage-others", "stage-join"];
    assert_text_fits(&Vec::from_iter((0..12).zip(stages.iter().cycle())), |ui, &(tip, stage)| {
        let (level, stage) = (ui.strings.title(["reef", "wreck", "trench"][tip % 3]), ui.strings.get(stage));
        loading::show(ui, &loading::LoadingStatus { level: &level, stage: &stage, fraction: 1.0, tip });
    });
}

#[test]
fn every_result_fits() {
    use shoalfire::game::state::EndReason::*;
    let survival = ModeState::Survival(SurvivalState { wave: 12, ..SurvivalState::default() });
    let duel = ModeState::Duel(DuelState { round: 1, exposed: false });
    let scoreboards = [
        scoreboard(survival, Some(AllDown), 1),
        scoreboard(survival, None, 4),
        scoreboard(ModeState::Salvage, Some(TimeUp), 16),
        scoreboard(ModeState::Deathmatch, Some(ScoreReached), 4),
        scoreboard(duel, Some(Stalemate), 2),
        scoreboard(duel, Some(Forfeit), 2),
        in_teams(scoreboard(ModeState::Deathmatch, Some(ScoreReached), 16)),
    ];
    assert_text_fits(&scoreboards, |ui, scoreboard| {
        results::show(
            ui,
            MatchSummary {
                table: ScoreTable { scoreboard, own_name: "" },
                upgrades: &[],
                new_best: true,
                earned: None,
                notes: None,
            },
        );
    });
    assert_text_fits(&scoreboards, |ui, scoreboard| {
        _ = PauseMenu::default().show(ui, ScoreTable { scoreboard, own_name: "" }, None)
    });
}

#[test]
fn a_list_with_nothing_to_choose_scrolls_by_keyboard() {
    let (scoreboard, mut pause) = (scoreboard(ModeState::Salvage, None, 16), PauseMenu::default());
    for key in [Key::Down, Key::PageDown] {
        let mut ui = test_ui();
        let mut shows_the_last = |events: &[InputEvent]| {
            frame(&mut ui, events, |ui| _ = pause.show(ui, ScoreTable { scoreboard: &scoreboard, own_name: "" }, None));
            ui.painter.painted_lines().any(|line| line.text == "Magdalena 15" && line.area.size().y > 0.0)
        };
        assert!(!shows_the_last(&[]));
        assert!((0..12).any(|_| shows_the_last(&[InputEvent::KeyDown(key, Modifiers::default())])), "{key:?}");
    }
}
