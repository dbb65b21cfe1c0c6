//! The arc of survival: announcements, surges, the boss, difficulties, and resuming from a checkpoint.

use shoalfire::game::content::modes::ModeConfig;
use shoalfire::game::content::Difficulty;
use shoalfire::game::messages::{Command, EntityState, Event};
use shoalfire::game::modes::{Checkpoint, RunSchedule};
use shoalfire::game::state::MatchPhase;

use crate::arena::{Arena, ANN};
use crate::scenario::{new_game, Scenario, CONTENT, RANGE};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::Game;

fn checkpoint_after(cleared: u16) -> Checkpoint {
    Checkpoint { cleared, health: 100, ..Checkpoint::default() }
}

/// The start of the wave after `cleared`, for human players who never pick an upgrade.
fn wave_after(cleared: u16, humans: usize, difficulty: Difficulty) -> Arena {
    let mut game = survival_at(difficulty);
    (0..humans).for_each(|index| _ = game.join(&index.to_string()));
    game.resume(ANN, &checkpoint_after(cleared));
    Arena::new(game, 0, 0).after_countdown()
}

fn machines(arena: &Arena) -> impl Iterator<Item = &EntityState> {
    arena.snapshot.entities.iter().filter(|entity| arena.snapshot.is_enemy(entity, None))
}

/// Lets time pass with the diver kept alive.
fn survive_for(arena: &mut Arena, seconds: u32, mut each_second: impl FnMut(&Arena)) {
    for _ in 0..seconds {
        for _ in 0..60 {
            arena.game.top_up_machines(0);
            arena.tick(&[]);
        }
        each_second(arena);
    }
}

fn survival_at(difficulty: Difficulty) -> Game {
    MatchSetup { difficulty, ..MatchSetup::for_mode("survival") }.create_game(&CONTENT, RANGE.clone(), 1).unwrap()
}

#[test]
fn each_new_machine_and_each_boss_is_announced_and_the_endless_waves_grow() {
    let name = |cleared| {
        let featured = wave_after(cleared, 1, Difficulty::Normal).match_state().mode.featured_machine();
        featured.map_or("", |id| &CONTENT.blueprints.get(id).unwrap().name)
    };
    assert_eq!([0, 1, 4, 5, 6, 9, 14].map(name), ["skitter", "lancer", "dredger", "trawler", "", "angler", "dredger"]);
    let size =
        |cleared| wave_after(cleared, 1, Difficulty::Normal).match_state().mode.survival().unwrap().machines_left;
    assert!(size(4) < size(14) && size(14) < size(24));
}

#[test]
fn a_long_wave_comes_in_surges_with_a_lull_between() {
    let (mut arena, mut counts) = (wave_after(5, 1, Difficulty::Normal), Vec::new());
    survive_for(&mut arena, 20, |arena| counts.push(machines(arena).count()));
    let steady = counts.chunk_by(usize::eq).map(<[usize]>::len);
    assert!(matches!(Vec::from_iter(steady)[..], [1..=3, 1..=3, 10..=13, _]), "{counts:?}");
}

#[test]
fn the_dredger_lands_alone_calls_its_escort_by_phases_and_takes_it_down_with_it() {
    let mut arena = wave_after(4, 1, Difficulty::Normal);
    let Ok(ModeConfig::Survival(config)) = CONTENT.mode("survival") else { panic!("survival is survival") };
    let schedule = RunSchedule { config, content: &CONTENT, seed: arena.match_state().mode.survival().unwrap().seed };
    let first_third: usize =
        schedule.machines(5)[1..].iter().map(|(_, count)| (count.round() as usize).div_ceil(3)).sum();
    survive_for(&mut arena, 8, |arena| assert_eq!(machines(arena).count(), 1));
    assert!(arena.count_events(|event| matches!(event, Event::Blasted { radius: 9.0, .. })) == 1);
    survive_for(&mut arena, 25, |_| ());
    assert_eq!(machines(&arena).count() - 1, first_third);

    // The diver is put wherever a weak point shows, and fires at it.
    let boss = machines(&arena).next().unwrap().id;
    while let Some(target) =
        arena.snapshot.entity(boss).filter(|boss| boss.health > 0.0).and_then(|boss| boss.target(&CONTENT))
    {
        assert!(arena.snapshot.tick < 60 * 400, "the boss cannot be beaten");
        let (_, weak) = target.hitboxes().find(|(zone, _)| zone.multiplier() > 1.0).unwrap();
        let stand = weak.from + (weak.from - target.position).with_y(0.0).normalize() * 5.0;
        arena.game.top_up_machines(0);
        arena.place(ANN, stand.x, stand.z);
        let weapon = (0..3).find(|&slot| arena.diver(ANN).state.ammo[usize::from(slot)] != Default::default()).unwrap();
        arena.tick(&[(ANN, Command { weapon, ..arena.firing_at(ANN, weak.from) })]);
    }
    assert!(machines(&arena).count() > first_third);
    assert!(arena.wait_for(MatchPhase::Countdown) < 0.2);
    assert_eq!((arena.diver(ANN).health, arena.diver(ANN).state.ammo[0].reserve), (100, 120));
}

#[test]
fn difficulty_and_player_count_scale_a_wave() {
    let size =
        |humans, difficulty| wave_after(5, humans, difficulty).match_state().mode.survival().unwrap().machines_left;
    let [easy, normal, hard] = Difficulty::ALL.map(|difficulty| size(1, difficulty));
    assert!(easy < normal && normal < hard);
    assert!(size(4, Difficulty::Easy) > hard && size(8, Difficulty::Normal) > size(4, Difficulty::Normal));

    let first_bite = Difficulty::ALL.map(|difficulty| {
        let mut range = Scenario::new(survival_at(difficulty));
        range.play_until(60.0, Scenario::idle, |range| range.hits_taken() > 0).unwrap();
        100 - range.diver().health
    });
    assert_eq!(first_bite, [6, 10, 17]);
}

#[test]
fn a_checkpoint_brings_back_the_wave_the_score_and_the_diver() {
    let mut arena = Arena::new(new_game(&RANGE, "survival", 4), 0, 1);
    arena
        .wait_until(200.0, |arena| {
            arena.match_state().mode.wave() == Some(2) && arena.player_state(ANN).upgrades.len() == 2
        })
        .unwrap();
    let take = |arena: &Arena| Checkpoint::capture(&arena.snapshot, ANN, &arena.diver(ANN), &CONTENT);
    let checkpoint = take(&arena).unwrap();
    assert!(checkpoint.score > 0 && checkpoint.rounds.iter().map(|(_, rounds)| rounds).sum::<u16>() != 200);

    let mut again = new_game(&RANGE, "survival", 9);
    let player = again.join("Ann").unwrap();
    again.resume(player, &checkpoint);
    let again = Arena::new(again, 0, 0);
    assert_eq!(take(&again), Some(checkpoint));
    let again = again.after_countdown();
    assert!(
        again.match_state().mode.wave() == Some(3) && again.diver(ANN).state.offer.is_empty() && take(&again).is_none()
    );
}

#[test]
fn a_checkpoint_from_other_content_or_with_wild_values_gives_a_legal_diver() {
    let (upgrades, rounds) =
        (vec!["gone".to_owned(), "drum".to_owned()], vec![("needler".to_owned(), u16::MAX), ("gone".to_owned(), 1)]);
    for (cleared, health) in [(2, 0), (u16::MAX, u16::MAX)] {
        let mut game = new_game(&RANGE, "survival", 1);
        let player = game.join("Ann").unwrap();
        let (upgrades, rounds) = (upgrades.clone(), rounds.clone());
        game.resume(
            player,
            &Checkpoint { health, lures: 200, score: u32::MAX, upgrades, rounds, ..checkpoint_after(cleared) },
        );
        let mut arena = Arena::new(game, 0, 0);
        arena.wait(0.1);
        let diver = arena.diver(ANN);
        assert!((1..=100).contains(&diver.health) && diver.state.lures == 2 && diver.state.ammo[0].magazine == 60);
        assert!(diver.state.upgrades.len() == 1 && !diver.state.offer.is_empty(), "the lost upgrade is made up for");
        arena.wait(40.0);
    }
}
