//! What each level of bot skill achieves.

use glam::Vec3;
use shoalfire::game::bot::{Bot, BotRoster, BotSkill, BotView};
use shoalfire::game::components::{Buttons, HitZone};
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::state::MatchPhase;

use crate::arena::Arena;
use crate::scenario::{new_game, Scenario, CONTENT, RANGE, REEF};

const SKILLS: [BotSkill; 3] = [BotSkill::Novice, BotSkill::Regular, BotSkill::Veteran];

/// A controller with which a bot steers the scenario's diver, never pressing the `disabled` buttons.
fn bot_controller(mut bot: Bot, disabled: Buttons) -> impl FnMut(&Scenario) -> Command {
    move |scene| {
        let Some(own) = scene.game.own_diver(scene.player) else { return scene.idle() };
        let mut command = bot.think(&BotView { snapshot: &scene.snapshot, own, content: &CONTENT, level: &RANGE });
        command.buttons = command.buttons.without(disabled);
        command
    }
}

#[test]
fn no_bot_fires_sooner_than_a_person_could_and_a_better_one_fires_sooner() {
    let delays = SKILLS.map(|skill| {
        let mut range = Scenario::on(&RANGE);
        range.add_machine("dummy", Vec3::NEG_Z * 10.0, Vec3::NEG_Z * 99.0);
        let has_fired = |range: &Scenario| range.snapshot.player_state(range.player).shots > 0;
        range.play_until(3.0, bot_controller(Bot::with_skill(1, skill), Buttons::NONE), has_fired).unwrap()
    });
    assert!(delays[0] > delays[1] && delays[1] > delays[2] && delays[2] >= 0.2, "{delays:?}");
}

#[test]
fn a_bot_that_knows_machines_goes_round_a_shield() {
    let weak_share = |skill| {
        let mut range = Scenario::on(&RANGE);
        let bulwark = range.add_machine("bulwark", Vec3::NEG_Z * 14.0, Vec3::ZERO);
        range.play_until(15.0, bot_controller(Bot::with_skill(1, skill), Buttons::NONE), |range| {
            range.entity(bulwark).health == 0.0
        });
        let hits = |zones: &[HitZone]| {
            range.count_events(
                |event| matches!(event, Event::Hit { victim, zone, .. } if *victim == bulwark && zones.contains(zone)),
            )
        };
        hits(&[HitZone::Weak, HitZone::Body]) as f32 / hits(&[HitZone::Weak, HitZone::Body, HitZone::Armour]) as f32
    };
    assert!(weak_share(BotSkill::Novice) < 0.4 && weak_share(BotSkill::Veteran) > 0.6);
}

#[test]
fn a_better_bot_dodges_more() {
    let hits_taken = SKILLS.map(|skill| {
        let fight = |seed| {
            let mut range = Scenario::new(new_game(&RANGE, "quiet", seed));
            range.add_machine("lancer", Vec3::NEG_Z * 14.0, Vec3::ZERO);
            range.play(15.0, bot_controller(Bot::with_skill(seed, skill), Buttons::FIRE));
            range.hits_taken()
        };
        (0..20).map(fight).sum::<usize>()
    });
    assert!(hits_taken[0] > hits_taken[2] * 2, "{hits_taken:?}");
}

#[test]
fn a_better_bot_gets_further_in_survival() {
    let waves = SKILLS.map(|skill| {
        let run = |seed| {
            let mut arena = Arena::new(new_game(&REEF, "survival", seed), 0, 0);
            arena.bots = BotRoster::with_skill(seed, skill);
            arena.bots.fill(&mut arena.game, 1);
            arena.wait_until(1_800.0, |arena| {
                arena.match_state().phase == MatchPhase::Over || arena.match_state().mode.wave().unwrap() > 10
            });
            arena.match_state().mode.wave().unwrap()
        };
        [1, 2, 3].map(run).iter().sum::<u16>()
    });
    // Both better bots usually clear wave 10, so it takes the balance sweep to tell them apart.
    assert!(waves[0] + 3 <= waves[1].min(waves[2]) && waves[2] >= 27, "{waves:?}");
}
