//! Upgrades: how they are offered and picked, what each does, and their files.

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::horizontal;
use shoalfire::game::components::{Buttons, Loadout, UpgradeOffer};
use shoalfire::game::content::{Content, UpgradeFamily};
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::rules::DiverStats;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::Game;

use crate::arena::{Arena, ANN, BEN};
use crate::loopback::{untampered, Loopback};
use crate::scenario::{
    assert_near, assets, edited_assets, going, holding, new_game, Scenario, BAY, CONTENT, LAGOON, RANGE,
};

fn offer_of(name: &str) -> UpgradeOffer {
    UpgradeOffer([Some(CONTENT.upgrade_named(name).expect("there is such an upgrade")), None, None])
}

/// Plays a scene without the named upgrade and then with it, and returns both results.
fn without_and_with<T>(name: &str, start: impl Fn() -> Scenario, play: impl Fn(&mut Scenario) -> T) -> [T; 2] {
    [UpgradeOffer::default(), offer_of(name)].map(|offer| {
        let mut scene = start();
        scene.game.offer_upgrades(scene.player, offer).unwrap();
        scene.tick(Command { upgrade_pick: offer.0[0], ..scene.idle() });
        play(&mut scene)
    })
}

fn on_range() -> Scenario {
    Scenario::on(&RANGE)
}

fn in_school() -> Scenario {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.move_diver(horizontal(lagoon.snapshot.cover.schools[0].spine[1]));
    lagoon
}

/// Fires once at a new target that stands at `offset` from the diver, and returns the damage dealt.
fn shoot(scene: &mut Scenario, weapon: &str, blueprint: &str, offset: Vec3) -> f32 {
    scene.equip(weapon);
    let target = scene.add_machine(blueprint, scene.feet() + offset, scene.feet());
    scene.tick(holding(Buttons::FIRE, scene.aiming_at(scene.entity(target).position + Vec3::Y * 1.6)));
    scene.damage_to(target)
}

/// The break after `cleared` waves, for human players who hold no upgrades yet.
fn between_waves(mut game: Game, cleared: u16, humans: usize) -> Arena {
    (0..humans).for_each(|index| _ = game.join(&index.to_string()));
    game.resume(ANN, &Checkpoint { cleared, health: 100, ..Checkpoint::default() });
    let mut arena = Arena::new(game, 0, 0);
    arena.wait(0.1);
    arena
}

fn pick_first(arena: &mut Arena, player: shoalfire::game::components::PlayerId) {
    arena.tick(&[(player, Command { upgrade_pick: arena.diver(player).state.offer.0[0], ..Command::default() })]);
}

#[test]
fn an_offer_is_three_that_the_diver_lacks_with_one_of_the_shoal_until_none_is_left() {
    let mut arena = between_waves(new_game(&RANGE, "survival", 1), 99, 1);
    let family = |id| CONTENT.upgrade(id).unwrap().family;
    // The range has no shark.
    let useful = Loadout::from_iter(CONTENT.upgrades().filter(|(_, upgrade)| upgrade.name != "chum").map(|(id, _)| id));
    assert!(useful.len() >= 12 && useful.iter().filter(|&id| family(id) == UpgradeFamily::Shoal).count() >= 6);
    for held in 0..useful.len() {
        let state = arena.diver(ANN).state;
        let (offered, left) = (Loadout::from_iter(state.offer.iter()), Loadout(useful.0 & !state.upgrades.0));
        assert_eq!((state.upgrades.len(), offered.len(), offered.0 & !left.0), (held, left.len().min(3), 0));
        let [has_shoal, could_have] =
            [offered, left].map(|set| set.iter().any(|id| family(id) == UpgradeFamily::Shoal));
        assert_eq!(has_shoal, could_have);
        pick_first(&mut arena, ANN);
    }
    assert_eq!((arena.player_state(ANN).upgrades, arena.diver(ANN).state.offer), (useful, UpgradeOffer::default()));
}

#[test]
fn nothing_can_be_picked_that_is_not_on_offer_and_a_pick_outlasts_the_body() {
    let mut arena = between_waves(new_game(&RANGE, "survival", 1), 1, 2);
    let offer = arena.diver(ANN).state.offer;
    for id in (0..=255).filter(|&id| offer.iter().all(|offered| offered != id)).chain(offer.iter()) {
        arena.tick(&[(ANN, Command { upgrade_pick: Some(id), ..Command::default() })]);
    }
    let picked = Loadout::from_iter(offer.0[0]);
    arena.game.kill_diver(ANN).unwrap();
    arena.wait(0.1);
    arena.game.force_respawn(ANN);
    arena.wait(0.1);
    assert_eq!((arena.diver(ANN).state.upgrades, arena.diver(ANN).state.offer), (picked, UpgradeOffer::default()));
}

#[test]
fn a_rest_waits_for_the_last_pick_but_not_for_ever_and_bots_pick_at_once() {
    let rest = |ben_picks_after: Option<f32>| {
        let mut arena = between_waves(new_game(&RANGE, "survival", 1), 1, 2);
        arena.bots.fill(&mut arena.game, 3);
        pick_first(&mut arena, ANN);
        if let Some(seconds) = ben_picks_after {
            arena.wait(seconds);
            pick_first(&mut arena, BEN);
        }
        let seconds = ben_picks_after.unwrap_or(0.0) + arena.wait_for(MatchPhase::Playing);
        assert_eq!(arena.snapshot.players[2].1.upgrades.len(), 1);
        seconds
    };
    for (picks_after, seconds) in [(Some(1.0), 9.0), (Some(12.0), 20.0), (None, 28.0)] {
        assert_near(rest(picks_after), seconds, 0.2);
    }
}

#[test]
fn prediction_stays_exact_through_every_pick_on_a_link_that_loses_and_delays() {
    let (mut count, mut held) = (0, std::collections::VecDeque::new());
    let bad = Box::new(move |_, message| {
        count += 1;
        held.extend((count % 5 != 2).then_some(message));
        Vec::from_iter(held.drain(..if count == 1 { 1 } else { held.len().saturating_sub(8) }))
    });
    let mut loopback = Loopback::new(new_game(&RANGE, "quiet", 1), bad, untampered());
    loopback.play(1.0, 60.0, |_, _| Command::default());
    for (id, _) in CONTENT.upgrades() {
        loopback.server.game_mut().offer_upgrades(ANN, UpgradeOffer([Some(id), None, None])).unwrap();
        loopback.play(1.0, 45.0, |snapshot, own| {
            let buttons = Buttons::FIRE
                | Buttons::BOOST.when(snapshot.tick % 40 < 5)
                | Buttons::JUMP.when(snapshot.tick % 170 < 5);
            let run = Command::new(Vec2::Y, snapshot.tick as f32 * 0.03, 0.0);
            Command { buttons, weapon: id % 3, upgrade_pick: own.state.offer.0[0], ..run }
        });
    }
    loopback.play(3.0, 60.0, |_, _| Command::default());
    let (authoritative, predicted) =
        (loopback.server.game().own_diver(ANN).unwrap(), loopback.client.own_diver().unwrap());
    assert_eq!((authoritative.state.upgrades.len(), loopback.client.corrections()), (CONTENT.upgrades().count(), 0));
    assert_eq!((authoritative.state.ammo, authoritative.state.lures), (predicted.state.ammo, predicted.state.lures));
    assert_eq!(loopback.client.rules().abilities.boosts, 3);
}

#[test]
fn fish_heal_and_shelter_a_diver_among_them() {
    let hurt = || {
        let mut game = new_game(&LAGOON, "survival", 1);
        let player = game.join("Ann").unwrap();
        game.resume(player, &Checkpoint { health: 40, ..Checkpoint::default() });
        Scenario { game, player, snapshot: Default::default(), events: Vec::new(), feats: Vec::new() }
    };
    let started = || {
        let mut lagoon = hurt();
        lagoon
            .play_until(9.0, |_| Command::default(), |lagoon| lagoon.snapshot.match_state.mode.wave() == Some(1))
            .unwrap();
        lagoon
    };
    let healths = without_and_with("cleaner_wrasse", started, |lagoon| {
        lagoon.play(1.0, Scenario::idle);
        let outside = lagoon.diver().health;
        lagoon.move_diver(horizontal(lagoon.snapshot.cover.schools[0].spine[1]));
        lagoon.play(3.0, Scenario::idle);
        (outside, lagoon.diver().health > 43)
    });
    assert_eq!(healths, [(40, false), (40, true)]);

    let [plain, sheltered] = without_and_with("living_shield", in_school, |lagoon| {
        lagoon.add_machine("skitter", lagoon.feet() + Vec3::X * 2.0, lagoon.feet());
        lagoon.play_until(5.0, Scenario::idle, |lagoon| lagoon.hits_taken() > 0).unwrap();
        100 - lagoon.diver().health
    });
    assert_eq!((plain, sheltered), (10, 4));
}

#[test]
fn fish_stay_with_a_diver_for_a_moment_after_they_leave_the_school() {
    let [plain, moray] = without_and_with("moray", in_school, |lagoon| {
        lagoon.move_diver(lagoon.feet() + Vec3::Z * 10.0);
        [0.5, 2.5].map(|seconds| {
            lagoon.play(seconds, Scenario::idle);
            shoot(lagoon, "needler", "dummy", Vec3::Z * 9.0 + Vec3::X * seconds * 3.0)
        })
    });
    assert!(moray[0] > plain[0] * 1.5 && moray[1] == plain[1], "{plain:?} against {moray:?}");
}

#[test]
fn a_school_sharpens_shots_from_it_senses_for_the_diver_and_batters_what_hides_in_it() {
    let [plain, moray] =
        without_and_with("moray", in_school, |lagoon| shoot(lagoon, "needler", "dummy", Vec3::Z * 9.0));
    assert!(moray > plain * 1.8);
    let [plain, moray] = without_and_with("moray", on_range, |range| shoot(range, "needler", "dummy", Vec3::Z * 9.0));
    assert_eq!(plain, moray);

    let sensed = without_and_with("lateral_line", in_school, |lagoon| {
        let far = lagoon.add_machine("sentry", lagoon.feet() + Vec3::NEG_X * 20.0, Vec3::ZERO);
        let perks = DiverStats::new(&CONTENT, lagoon.diver().state.upgrades).perks;
        [lagoon.eye(), lagoon.eye() + Vec3::Z * 9.0]
            .map(|eye| lagoon.snapshot.is_sensed(&lagoon.entity(far), eye, &perks))
    });
    assert_eq!(sensed, [[false, false], [true, false]]);

    let battered = without_and_with(
        "stampede",
        || Scenario::on(&LAGOON),
        |lagoon| {
            let spine = lagoon.snapshot.cover.schools[0].spine;
            let dummies = [spine[3], spine[0] + Vec3::X * 8.0, spine[0] + Vec3::X * 16.0]
                .map(|place| lagoon.add_machine("dummy", place, Vec3::ZERO));
            lagoon.tick(holding(Buttons::FIRE, lagoon.aiming_at(spine[0])));
            dummies.map(|dummy| lagoon.damage_to(dummy) > 0.0)
        },
    );
    assert_eq!(battered, [[false; 3], [true, true, false]]);
}

#[test]
fn a_school_can_be_run_in_shot_from_and_led_away() {
    let scares = |lagoon: &Scenario| lagoon.count_events(|event| matches!(event, Event::Scared { .. }));
    let ran = without_and_with("soft_fins", in_school, |lagoon| {
        lagoon.play(1.0, |_| going(Vec3::NEG_X, Vec3::X));
        scares(lagoon) > 0
    });
    let shot = without_and_with("hushed_rounds", in_school, |lagoon| {
        lagoon.play(0.5, |_| holding(Buttons::FIRE, going(Vec3::ZERO, Vec3::NEG_X)));
        (scares(lagoon) > 0, lagoon.entity(lagoon.diver().id).revealed)
    });
    assert_eq!((ran, shot), ([true, false], [(true, true), (false, false)]));

    let [left, led] = without_and_with("pilot_fish", in_school, |lagoon| {
        lagoon.play(10.0, |_| going(Vec3::Z * 0.49, Vec3::Z));
        lagoon.snapshot.cover.concealment(lagoon.feet() + Vec3::Y * 1.2)
    });
    assert!(left < 0.2 && led > 0.7, "{left} {led}");
}

#[test]
fn a_lure_can_sting_and_can_set_the_shark_on_machines_alone() {
    let bait = |bay: &mut Scenario, machine_at: f32| {
        bay.tick(holding(Buttons::LURE, going(Vec3::ZERO, Vec3::X)));
        bay.play(1.8, Scenario::idle);
        let lure = bay.entities_of("lure").next().unwrap().position;
        bay.move_diver(lure);
        let dummy = bay.add_machine("dummy", lure + Vec3::X * machine_at, Vec3::X * 99.0);
        bay.play(10.0, Scenario::idle);
        (bay.damage_to(dummy) > 100.0, bay.hits_taken() > 0)
    };
    assert_eq!(without_and_with("eel_lure", on_range, |range| bait(range, 4.0)), [(false, false), (true, false)]);
    assert_eq!(without_and_with("chum", || Scenario::on(&BAY), |bay| bait(bay, 12.0)), [(false, true), (true, false)]);
}

#[test]
fn weapons_change_their_character() {
    let [plain, drum] = without_and_with("drum", on_range, |range| {
        range.play(2.2, |range| holding(Buttons::RELOAD, range.idle()));
        range.play_until(
            9.0,
            |range| holding(Buttons::FIRE, range.idle()),
            |range| range.diver().state.ammo[0].magazine == 0,
        );
        range.snapshot.player_state(range.player).shots
    });
    assert_eq!((plain, drum), (30, 60));
    let [plain, barbed] =
        without_and_with("barbs", on_range, |range| shoot(range, "harpoon", "bulwark", Vec3::NEG_Z * 10.0));
    assert!(barbed > plain * 3.0, "{plain} {barbed}");
    let [plain, choked] =
        without_and_with("choke", on_range, |range| shoot(range, "scatter", "dummy", Vec3::NEG_Z * 20.0));
    assert!(choked > plain * 2.0, "{plain} {choked}");
    let bystanders = without_and_with("short_fuse", on_range, |range| {
        range.equip("harpoon");
        let [skitter, near, far] = [("skitter", 0.0), ("dummy", 3.0), ("dummy", -8.0)]
            .map(|(kind, x)| range.add_machine(kind, Vec3::new(x, 0.0, -10.0), Vec3::ZERO));
        range.tick(holding(Buttons::FIRE, range.aiming_at(range.entity(skitter).chest(&CONTENT))));
        range.tick(range.idle());
        [near, far].map(|dummy| range.damage_to(dummy) > 0.0)
    });
    assert_eq!(bystanders, [[false, false], [true, false]]);
}

#[test]
fn suits_boost_heal_and_run_in_new_ways() {
    let struck = without_and_with("backwash", on_range, |range| {
        let dummy = range.add_machine("dummy", Vec3::Z * 3.0, Vec3::ZERO);
        range.tick(holding(Buttons::BOOST, range.idle()));
        range.damage_to(dummy) > 0.0
    });
    let loaded = without_and_with("jet_loader", on_range, |range| {
        range.play(1.0, |range| holding(Buttons::FIRE, range.idle()));
        range.tick(holding(Buttons::BOOST, range.idle()));
        range.diver().state.ammo[0].magazine == 30
    });
    let healed = without_and_with("salvage_claw", on_range, |range| {
        let skitter = range.add_machine("skitter", Vec3::NEG_Z * 4.0, Vec3::ZERO);
        range.play_until(9.0, Scenario::idle, |range| range.hits_taken() > 0).unwrap();
        let fire = |range: &Scenario| holding(Buttons::FIRE, range.aiming_at(range.entity(skitter).chest(&CONTENT)));
        range.play_until(2.0, fire, |range| range.entity(skitter).health == 0.0).unwrap();
        range.diver().health > 90
    });
    assert_eq!([struck, loaded, healed], [[false, true]; 3]);
    let [plain, trimmed] = without_and_with("trim_tanks", on_range, |range| {
        range.play(2.0, |_| going(Vec3::Z, Vec3::Z));
        range.feet().z
    });
    assert!(trimmed > plain * 1.25);
}

#[test]
fn a_mod_adds_an_upgrade_and_no_stack_of_them_leaves_a_stat_out_of_range() {
    let mut assets = assets();
    let text = "(family: Weapon, plus: (needler: (rays: 2), diver: (boosts: -99)), times: (weapons: (magazine: 100, rays: 2)))";
    assets.insert("upgrades/mine.ron", text);
    let content = Content::load(&assets).unwrap();
    let rules = DiverStats::new(&content, Loadout(u64::MAX));
    assert_eq!((rules.weapon(0).rays, rules.weapon(0).magazine, rules.abilities.boosts), (6, 999, 1));
    assert_ne!(content.digest(), CONTENT.digest());
    let redrawn = edited_assets("upgrades/drum.ron", "Ring(0, 0, 10)", "Ring(0, 0, 9)");
    assert_eq!(Content::load(&redrawn).unwrap().digest(), CONTENT.digest(), "an icon does not affect the rules");
}

#[test]
fn a_mistake_in_an_upgrade_is_named() {
    for (from, to, cause) in [
        ("needler", "neddler", "`neddler` is not `diver`, `weapons` or a weapon's name"),
        ("magazine", "jump_speed", "a mutator or an upgrade cannot change `jump_speed`; the choices are: damage,"),
        ("magazine: 2", "magazine: -2", "`magazine` is -2, but must be from 0 to 100"),
    ] {
        let error = Content::load(&edited_assets("upgrades/drum.ron", from, to)).err().unwrap();
        assert!(
            error.cause.starts_with(cause) && (error.file.as_str(), error.line) == ("upgrades/drum.ron", Some(4)),
            "{error}"
        );
    }
}
