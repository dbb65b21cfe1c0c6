//! The HUD in each state that has words of its own, in every language, on the smallest screen.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use shoalfire::app::input::{Bindings, InputAction, Key, KeyOrButton};
use shoalfire::game::components::{Ammo, Combatant, Mood, PlayerId, Team};
use shoalfire::game::messages::Event;
use shoalfire::game::state::{
    DuelState, MatchPhase, ModeState, PlayerState, SurvivalState, TutorialState, TutorialStep, Winner,
};
use shoalfire::net::room::ChatPhrase;
use shoalfire::net::session::ChatLine;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::paint::Rect;

use crate::scene::{test_ui, StagedMatch, ME, OTHER, TEST_LEVEL};
use crate::support::text_fit::{text_faults, LANGUAGES};

const BEHIND: Vec3 = Vec3::new(0.0, 0.0, 9.0);

pub fn combatant(blueprint: &str, player: Option<PlayerId>) -> Combatant {
    Combatant { blueprint: TEST_LEVEL.0.content.blueprints.named(blueprint).unwrap().id, player, elite: None }
}

fn kill(scene: &mut StagedMatch) {
    let (victim, killer) = (combatant("lancer", None), combatant("diver", Some(ME)));
    scene.events.extend([Event::Died { victim, killer, weapon: Some(2), points: 1200, ambush: true }; 3]);
}

fn knock_down(scene: &mut StagedMatch) {
    let (victim, killer) = (combatant("diver", Some(ME)), combatant("lancer", None));
    scene.events.push(Event::Died { victim, killer, weapon: None, points: 0, ambush: false });
    scene.diver = None;
}

const DUEL: ModeState = ModeState::Duel(DuelState { round: 2, exposed: false });

fn survival(scene: &mut StagedMatch) -> &mut SurvivalState {
    let ModeState::Survival(state) = &mut scene.snapshot.match_state.mode else {
        panic!("the scene is not of survival")
    };
    state
}

fn begin_step(scene: &mut StagedMatch, step: TutorialStep) {
    survival(scene).tutorial = Some(TutorialState::at_start_of(step));
}

pub fn set_mode(scene: &mut StagedMatch, mode: ModeState, phase: MatchPhase) {
    let state = &mut scene.snapshot.match_state;
    (state.mode, state.phase, state.deadline) = (mode, phase, 900);
    state.score_limit = state.properties().is_versus().then_some(25);
    scene.snapshot.players.iter_mut().for_each(|(_, player)| player.score = 12);
}

/// Puts the player in `own`, and the other diver in the other team.
pub fn set_teams(scene: &mut StagedMatch, own: Team) {
    scene.snapshot.match_state.team_scores = Some([0; 2]);
    scene
        .snapshot
        .players
        .iter_mut()
        .for_each(|(id, state)| state.team = Some(if *id == ME { own } else { own.other() }));
}

fn hunted(scene: &mut StagedMatch) {
    (0..3).for_each(|_| scene.add("skitter", BEHIND).mood = Mood::Hunting);
    scene.diver().health = 20;
}

pub fn hide(scene: &mut StagedMatch) {
    scene.diver().body.position = scene.snapshot.cover.schools[0].centre() - Vec3::Y;
}

fn run_in_a_school(scene: &mut StagedMatch) {
    hide(scene);
    scene.diver().body.velocity = Vec3::X * 5.0;
}

fn start_briefing(scene: &mut StagedMatch, machine: &str) {
    scene.snapshot.match_state.phase = MatchPhase::Countdown;
    survival(scene).featured_machine = Some(combatant(machine, None).blueprint);
}

/// Text that must show in English, and how to bring it about.
pub type Case = (&'static str, fn(&mut StagedMatch));

const CASES: &[Case] = &[
    ("Machines are coming", kill),
    ("Hold C to creep.", run_in_a_school),
    ("double damage", hide),
    ("boosts you", hunted),
    ("THE TANK BEHIND", |scene| scene.add("dredger", BEHIND).phase = 1),
    ("SHIELDED", |scene| scene.add("diver", Vec3::ZERO).shielded = true),
    ("NO AMMUNITION", |scene| scene.diver().state.ammo.fill(Ammo::default())),
    ("RELOAD", |scene| scene.diver().state.ammo[0].magazine = 0),
    ("Sonar", |scene| scene.events.push(Event::Sonar)),
    ("Wave 5", |scene| scene.events.push(Event::WaveBegan { wave: 5 })),
    ("Suit restored", |scene| {
        kill(scene);
        scene.snapshot.match_state.phase = MatchPhase::Countdown;
        scene.events.push(Event::WaveCleared { wave: 5, bonus: 1500, restored: true });
    }),
    ("never end", |scene| scene.events.push(Event::WaveCleared { wave: 10, bonus: 1500, restored: false })),
    ("WARNING", |scene| {
        kill(scene);
        start_briefing(scene, "dredger");
    }),
    ("A mate can revive", knock_down),
    ("Being revived", |scene| {
        knock_down(scene);
        scene.snapshot.players[0].1.revival_percent = 100;
    }),
    ("revived you", |scene| scene.events.push(Event::Revived { player: ME, by: OTHER, points: 50 })),
    ("joined", |scene| scene.snapshot.players.push((PlayerId(2), PlayerState::default()))),
    ("dropped out", |scene| scene.snapshot.players[1].1.is_away = true),
    ("Good game", |scene| {
        kill(scene);
        scene.chat.push(ChatLine { name: "Magdalena".to_owned(), phrase: ChatPhrase::GoodGame, age_seconds: 1.0 });
    }),
    ("REVIVES", |scene| scene.shows_scores = true),
    ("Shoot crates", |scene| set_mode(scene, ModeState::Salvage, MatchPhase::Countdown)),
    ("Gold crate", |scene| {
        set_mode(scene, ModeState::Salvage, MatchPhase::Playing);
        scene.events.push(Event::Salvaged { player: ME, at: Vec3::ZERO, points: 20, gold: true });
    }),
    ("All against all", |scene| set_mode(scene, ModeState::Deathmatch, MatchPhase::Countdown)),
    ("Back in", |scene| {
        set_mode(scene, ModeState::Deathmatch, MatchPhase::Playing);
        knock_down(scene);
        scene.snapshot.players[0].1.respawn_tick = Some(300);
    }),
    ("Open fire from hiding", |scene| {
        set_mode(scene, ModeState::Deathmatch, MatchPhase::Playing);
        hide(scene);
    }),
    ("MOVE ON", |scene| {
        set_mode(scene, ModeState::Deathmatch, MatchPhase::Playing);
        hide(scene);
        scene.diver().state.exposure_percent = 80;
    }),
    ("Your team: Violet", |scene| {
        set_mode(scene, ModeState::Salvage, MatchPhase::Playing);
        set_teams(scene, Team::Second);
        scene.snapshot.match_state.team_scores = Some([1_280, 1_280]);
        scene.events.push(Event::Started);
    }),
    ("Amber", |scene| {
        set_mode(scene, ModeState::Deathmatch, MatchPhase::Countdown);
        set_teams(scene, Team::Second);
        scene.shows_scores = true;
    }),
    ("Match over", |scene| set_mode(scene, ModeState::Deathmatch, MatchPhase::Over)),
    ("One against one", |scene| set_mode(scene, DUEL, MatchPhase::Countdown)),
    ("takes the round", |scene| {
        set_mode(scene, DUEL, MatchPhase::RoundOver);
        scene.events.push(Event::RoundEnded { winner: Some(Winner::Player(OTHER)) });
    }),
    ("Waiting for the other", |scene| {
        set_mode(scene, DUEL, MatchPhase::Playing);
        scene.snapshot.match_state.paused = true;
    }),
    ("Go to the marked", |scene| begin_step(scene, TutorialStep::Hide)),
    ("middle of the school", |scene| {
        let school = &scene.snapshot.cover.schools[0];
        let (focus, edge) = (school.id, school.spine[0] + Vec3::Y * (school.radius + 0.5));
        scene.diver().body.position = edge;
        survival(scene).tutorial = Some(TutorialState { focus, ..TutorialState::at_start_of(TutorialStep::Hide) });
    }),
    ("Out here", |scene| begin_step(scene, TutorialStep::Ambush)),
    ("is looking for you", |scene| {
        hide(scene);
        begin_step(scene, TutorialStep::Ambush);
    }),
    ("Another machine", |scene| begin_step(scene, TutorialStep::Radar)),
    ("call cover", |scene| begin_step(scene, TutorialStep::Lure)),
];

#[test]
fn no_word_of_the_hud_is_cut_or_covered_in_any_language() {
    assert_cases_fit(CASES);
}

#[track_caller]
pub fn assert_cases_fit(cases: &[Case]) {
    let (mut ui, mut found) = (test_ui(), BTreeSet::new());
    for (code, touch) in LANGUAGES.into_iter().flat_map(|code| [(code, true), (code, false)]) {
        ui.strings.set_language(code);
        ui.set_keys(Default::default(), Default::default());
        (ui.touch, ui.painter.display.insets_px[1]) = (touch, Vec2::X * 30.0 * f32::from(touch));
        for (words, arrange) in cases {
            let (mut scene, mut has_shown) = (StagedMatch::new(true), false);
            scene.frame(0.0, &mut ui);
            arrange(&mut scene);
            // Long enough for one hint after another.
            for seconds in [0.3, 0.3, 2.0, 5.0, 1.0, 7.0, 1.0, 7.0, 1.0] {
                scene.frame(seconds, &mut ui);
                let place = format!("{code}{} at {words:?}", if touch { " by touch" } else { "" });
                found.extend(text_faults(&ui.painter).iter().map(|fault| format!("{place}: {fault}")));
                has_shown |= Vec::from_iter(ui.painter.painted_lines().map(|line| line.text)).join(" ").contains(words);
            }
            found.extend((code == "en" && !touch && !has_shown).then(|| format!("{words:?} never showed")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_briefing_stays_into_its_wave_unless_it_would_hide_the_fall_of_a_boss() {
    for (machine, heading, stays) in [("lancer", "LANCER", true), ("dredger", "WARNING", false)] {
        let (mut ui, mut scene) = (test_ui(), StagedMatch::new(true));
        let mut shows = |scene: &mut StagedMatch| {
            for _ in 0..10 {
                scene.frame(0.1, &mut ui);
            }
            ui.painter.painted_lines().any(|line| line.text.contains(heading))
        };
        start_briefing(&mut scene, machine);
        assert!(shows(&mut scene));
        scene.snapshot.match_state.phase = MatchPhase::Playing;
        scene.events.push(Event::WaveBegan { wave: 5 });
        assert_eq!(shows(&mut scene), stays, "{machine}");
    }
}

#[test]
fn a_hint_that_is_showing_and_the_weapon_slots_follow_a_new_key() {
    let (mut scene, mut ui, mut keys) = (StagedMatch::new(true), test_ui(), Bindings::default());
    (0..2).for_each(|_| _ = scene.frame(1.5, &mut ui));
    keys.bind(InputAction::Creep, 0, Some(KeyOrButton::Key(Key::Z)));
    keys.bind(InputAction::Weapon(1), 0, Some(KeyOrButton::Key(Key::X)));
    ui.set_keys(keys, Default::default());
    scene.frame(0.0, &mut ui);
    let words = Vec::from_iter(ui.painter.painted_lines().map(|line| line.text)).join(" ");
    assert!(words.contains("Hold Z to creep") && words.contains("1 X 3"), "{words}");
}

#[test]
fn salvage_marks_a_crate_in_view_and_points_to_one_behind() {
    let painted_at = |offset: Option<Vec3>, place: fn(&Camera, Rect, Vec3) -> Vec2| {
        let (mut ui, mut scene) = (test_ui(), StagedMatch::new(false));
        scene.snapshot.match_state.mode = ModeState::Salvage;
        let above = scene.diver().body.position + Vec3::new(9.0, 2.4, -40.0);
        scene.add("diver", Vec3::ZERO);
        offset.map(|offset| scene.add("crate", offset));
        let start = ui.painter.mark();
        let camera = scene.frame(0.1, &mut ui);
        ui.painter.opacity_since(start, place(&camera, ui.painter.screen(), above)) > 0.9
    };
    let over_it = |camera: &Camera, screen, above| camera.project_to_screen(screen, above).unwrap() - Vec2::Y * 6.0;
    assert_eq!([None, Some(Vec3::new(9.0, 0.0, -40.0))].map(|offset| painted_at(offset, over_it)), [false, true]);
    let behind = |_: &Camera, screen: Rect, _| screen.at(0.5, 0.8);
    assert_eq!([None, Some(Vec3::Z * 30.0)].map(|offset| painted_at(offset, behind)), [false, true]);
}
