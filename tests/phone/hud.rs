//! The HUD in each state that has words of its own, in every language, on the smallest screen.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use shoalfire::app::input::{Action, Bindings, Key, Switch};
use shoalfire::game::diver::Ammo;
use shoalfire::game::events::{Event, Party};
use shoalfire::game::machines::Mood;
use shoalfire::game::modes::{ModeKind, Phase, Task};
use shoalfire::game::players::{PlayerId, Tally};
use shoalfire::net::room::Phrase;
use shoalfire::net::session::ChatLine;

use crate::scene::{ui, Scene, COVE, ME, OTHER};
use crate::support::proof::{misprints, LANGUAGES};

const BEHIND: Vec3 = Vec3::new(0.0, 0.0, 9.0);

fn party(blueprint: &str, player: Option<PlayerId>) -> Party {
    Party { blueprint: COVE.0.content.blueprints.named(blueprint).unwrap().id, player }
}

fn kill(scene: &mut Scene) {
    let (victim, killer) = (party("lancer", None), party("diver", Some(ME)));
    scene.events.extend([Event::Died { victim, killer, weapon: Some(2), points: 1200, ambush: true }; 3]);
}

fn fall(scene: &mut Scene) {
    let (victim, killer) = (party("diver", Some(ME)), party("lancer", None));
    scene.events.push(Event::Died { victim, killer, weapon: None, points: 0, ambush: false });
    scene.diver = None;
}

fn mode(scene: &mut Scene, kind: ModeKind, phase: Phase) {
    let standing = &mut scene.snapshot.standing;
    (standing.kind, standing.phase, standing.deadline, standing.round) = (kind, phase, 900, 2);
    standing.score_limit = kind.is_versus().then_some(25);
    scene.snapshot.tallies.iter_mut().for_each(|(_, tally)| tally.score = 12);
}

fn hunted(scene: &mut Scene) {
    (0..3).for_each(|_| scene.add("skitter", BEHIND).mood = Mood::Hunting);
    scene.diver().health = 20;
}

fn hide(scene: &mut Scene) {
    scene.diver().body.position = scene.snapshot.cover.schools[0].middle() - Vec3::Y;
}

fn run_in_a_school(scene: &mut Scene) {
    hide(scene);
    scene.diver().body.velocity = Vec3::X * 5.0;
}

fn brief(scene: &mut Scene, machine: &str) {
    scene.snapshot.standing.phase = Phase::Resting;
    scene.snapshot.standing.headliner = Some(party(machine, None).blueprint);
}

/// Something that must show in English, and how to bring it about.
type Case = (&'static str, fn(&mut Scene));

const CASES: &[Case] = &[
    ("Machines are coming", kill),
    ("Hold C to creep.", run_in_a_school),
    ("double damage", hide),
    ("boosts you", hunted),
    ("THE TANK BEHIND", |scene| scene.add("dredger", BEHIND).phase = 1),
    ("SHIELDED", |scene| scene.add("diver", Vec3::ZERO).shielded = true),
    ("NO AMMUNITION", |scene| scene.diver().suit.ammo.fill(Ammo::default())),
    ("RELOAD", |scene| scene.diver().suit.ammo[0].magazine = 0),
    ("Sonar", |scene| scene.events.push(Event::Sonar)),
    ("Wave 5", |scene| scene.events.push(Event::WaveBegan { wave: 5 })),
    ("Suit restored", |scene| {
        kill(scene);
        scene.snapshot.standing.phase = Phase::Resting;
        scene.events.push(Event::WaveCleared { wave: 5, bonus: 1500, restored: true });
    }),
    ("never end", |scene| scene.events.push(Event::WaveCleared { wave: 10, bonus: 1500, restored: false })),
    ("WARNING", |scene| {
        kill(scene);
        brief(scene, "dredger");
    }),
    ("A mate can revive", fall),
    ("Being revived", |scene| {
        fall(scene);
        scene.snapshot.tallies[0].1.revival = 100;
    }),
    ("revived you", |scene| scene.events.push(Event::Revived { player: ME, by: OTHER, points: 50 })),
    ("joined", |scene| scene.snapshot.tallies.push((PlayerId(2), Tally::default()))),
    ("dropped out", |scene| scene.snapshot.tallies[1].1.is_away = true),
    ("Good game", |scene| {
        kill(scene);
        scene.chat.push(ChatLine { name: "Magdalena".to_owned(), phrase: Phrase::GoodGame, seconds: 1.0 });
    }),
    ("REVIVES", |scene| scene.shows_scores = true),
    ("Shoot crates", |scene| mode(scene, ModeKind::Salvage, Phase::Resting)),
    ("Gold crate", |scene| {
        mode(scene, ModeKind::Salvage, Phase::Fighting);
        scene.events.push(Event::Salvaged { player: ME, at: Vec3::ZERO, points: 20, gold: true });
    }),
    ("All against all", |scene| mode(scene, ModeKind::Deathmatch, Phase::Resting)),
    ("Back in", |scene| {
        mode(scene, ModeKind::Deathmatch, Phase::Fighting);
        fall(scene);
        scene.snapshot.tallies[0].1.returns_at = Some(300);
    }),
    ("Match over", |scene| mode(scene, ModeKind::Deathmatch, Phase::Over)),
    ("One against one", |scene| mode(scene, ModeKind::Duel, Phase::Resting)),
    ("takes the round", |scene| {
        mode(scene, ModeKind::Duel, Phase::RoundOver);
        scene.events.push(Event::RoundEnded { winner: Some(OTHER) });
    }),
    ("Waiting for the other", |scene| {
        mode(scene, ModeKind::Duel, Phase::Fighting);
        scene.snapshot.standing.paused = true;
    }),
    ("Go to the marked", |scene| scene.snapshot.standing.task = Some(Task::Hide)),
    ("Out here", |scene| scene.snapshot.standing.task = Some(Task::Ambush)),
    ("is looking for you", |scene| {
        hide(scene);
        scene.snapshot.standing.task = Some(Task::Ambush);
    }),
    ("Another machine", |scene| scene.snapshot.standing.task = Some(Task::Radar)),
    ("call cover", |scene| scene.snapshot.standing.task = Some(Task::Lure)),
];

#[test]
fn no_word_of_the_hud_is_cut_or_covered_in_any_language() {
    let (mut ui, mut found) = (ui(), BTreeSet::new());
    for (code, touch) in LANGUAGES.into_iter().flat_map(|code| [(code, true), (code, false)]) {
        ui.strings.speak(code);
        ui.set_keys(Default::default());
        (ui.touch, ui.painter.glass.insets_px[1]) = (touch, Vec2::X * 30.0 * f32::from(touch));
        for (words, stage) in CASES {
            let (mut scene, mut has_shown) = (Scene::new(true), false);
            scene.frame(0.0, &mut ui);
            stage(&mut scene);
            // Long enough for one hint after another.
            for seconds in [0.3, 0.3, 2.0, 5.0, 1.0, 7.0, 1.0, 7.0, 1.0] {
                scene.frame(seconds, &mut ui);
                let place = format!("{code}{} at {words:?}", if touch { " by touch" } else { "" });
                found.extend(misprints(&ui.painter).iter().map(|fault| format!("{place}: {fault}")));
                has_shown |= Vec::from_iter(ui.painter.lines().map(|line| line.text)).join(" ").contains(words);
            }
            found.extend((code == "en" && !touch && !has_shown).then(|| format!("{words:?} never showed")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_briefing_stays_into_its_wave_unless_it_would_hide_the_fall_of_a_boss() {
    for (machine, heading, stays) in [("lancer", "LANCER", true), ("dredger", "WARNING", false)] {
        let (mut ui, mut scene) = (ui(), Scene::new(true));
        let mut shows = |scene: &mut Scene| {
            for _ in 0..10 {
                scene.frame(0.1, &mut ui);
            }
            ui.painter.lines().any(|line| line.text.contains(heading))
        };
        brief(&mut scene, machine);
        assert!(shows(&mut scene));
        scene.snapshot.standing.phase = Phase::Fighting;
        scene.events.push(Event::WaveBegan { wave: 5 });
        assert_eq!(shows(&mut scene), stays, "{machine}");
    }
}

#[test]
fn a_hint_that_is_showing_and_the_weapon_slots_follow_a_new_key() {
    let (mut scene, mut ui, mut keys) = (Scene::new(true), ui(), Bindings::default());
    (0..2).for_each(|_| _ = scene.frame(1.5, &mut ui));
    keys.bind(Action::Creep, 0, Some(Switch::Key(Key::Z)));
    keys.bind(Action::Weapon(1), 0, Some(Switch::Key(Key::X)));
    ui.set_keys(keys);
    scene.frame(0.0, &mut ui);
    let words = Vec::from_iter(ui.painter.lines().map(|line| line.text)).join(" ");
    assert!(words.contains("Hold Z to creep") && words.contains("1 X 3"), "{words}");
}
