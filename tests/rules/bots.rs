//! What bots' skills come to.

use glam::Vec3;
use shoalfire::game::bot::{Bot, Crew, Knowledge, Skill};
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::modes::Phase;
use shoalfire::game::weapons::Zone;

use crate::arena::Arena;
use crate::scenario::{game, Scenario, CONTENT, RANGE, REEF};

const SKILLS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Veteran];

/// Lets a bot steer the scenario's diver, without the `barred` buttons.
fn steered(mut bot: Bot, barred: Buttons) -> impl FnMut(&Scenario) -> Command {
    move |scene| {
        let Some(own) = scene.game.own_diver(scene.player) else { return scene.idle() };
        let mut command = bot.think(&Knowledge { snapshot: &scene.now, own, content: &CONTENT, level: &RANGE });
        command.buttons = command.buttons.without(barred);
        command
    }
}

#[test]
fn no_bot_fires_sooner_than_a_person_could_and_a_better_one_fires_sooner() {
    let delays = SKILLS.map(|skill| {
        let mut range = Scenario::on(&RANGE);
        range.add("dummy", Vec3::NEG_Z * 10.0, Vec3::NEG_Z * 99.0);
        let has_fired = |range: &Scenario| range.now.tally(range.player).shots > 0;
        range.play_until(3.0, steered(Bot::with_skill(1, skill), Buttons::NONE), has_fired).unwrap()
    });
    assert!(delays[0] > delays[1] && delays[1] > delays[2] && delays[2] >= 0.2, "{delays:?}");
}

#[test]
fn a_bot_that_knows_machines_goes_round_a_shield() {
    let weak_share = |skill| {
        let mut range = Scenario::on(&RANGE);
        let bulwark = range.add("bulwark", Vec3::NEG_Z * 14.0, Vec3::ZERO);
        range.play_until(15.0, steered(Bot::with_skill(1, skill), Buttons::NONE), |range| {
            range.figure(bulwark).health == 0.0
        });
        let hits = |zones: &[Zone]| {
            range.count(
                |event| matches!(event, Event::Hit { victim, zone, .. } if *victim == bulwark && zones.contains(zone)),
            )
        };
        hits(&[Zone::Weak, Zone::Body]) as f32 / hits(&[Zone::Weak, Zone::Body, Zone::Armour]) as f32
    };
    assert!(weak_share(Skill::Novice) < 0.4 && weak_share(Skill::Veteran) > 0.6);
}

#[test]
fn a_better_bot_dodges_more() {
    let wounds = SKILLS.map(|skill| {
        let fight = |seed| {
            let mut range = Scenario::of(game(&RANGE, "quiet", seed));
            range.add("lancer", Vec3::NEG_Z * 14.0, Vec3::ZERO);
            range.play(15.0, steered(Bot::with_skill(seed, skill), Buttons::FIRE));
            range.wounds()
        };
        (0..20).map(fight).sum::<usize>()
    });
    assert!(wounds[0] > wounds[2] * 2, "{wounds:?}");
}

#[test]
fn a_better_bot_gets_further_in_survival() {
    let waves = SKILLS.map(|skill| {
        let run = |seed| {
            let mut arena = Arena::of(game(&REEF, "survival", seed), 0, 0);
            arena.crew = Crew::with_skill(seed, skill);
            arena.crew.fill(&mut arena.game, 1);
            arena.wait_until(1_800.0, |arena| arena.standing().phase == Phase::Over || arena.standing().wave > 10);
            arena.standing().wave
        };
        [1, 2, 3].map(run).iter().sum::<u16>()
    });
    assert!(waves[0] + 3 <= waves[1] && waves[1] <= waves[2] && waves[2] >= 27, "{waves:?}");
}
