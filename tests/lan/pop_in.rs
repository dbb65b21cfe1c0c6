//! Interest management costs a player nothing that they should have: on bad Wi-Fi no rival appears late, shots at
//! rivals hit, and prediction holds.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::components::Buttons;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::rules::hitscan;
use shoalfire::game::rules::visibility::{rival_fade, VISIBLE_TRANSPARENCY};
use shoalfire::game::ticks;
use shoalfire::net::host::HostOptions;

use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, GuestScript, SimRoom, CONTENT, REEF};

const DIVERS: usize = 8;

#[derive(Debug, Default)]
struct Tally {
    /// Each frame counts once for each rival who should show in it.
    should_show: u32,
    missing: u32,
    on_target: u32,
    hits: u32,
    corrections: u32,
}

/// A bot who also jumps and boosts whenever it can, as a restless person does.
fn restless(seed: u64, level: Arc<Level>) -> GuestScript {
    let mut bot = Bot::new(seed);
    GuestScript::Steers(Box::new(move |snapshot, &own| {
        let command = bot.think(&BotView { snapshot, own, content: &CONTENT, level: &level });
        let extra = Buttons::BOOST.when(snapshot.tick % 180 < 6) | Buttons::JUMP.when(snapshot.tick % 300 < 6);
        Command { buttons: command.buttons | extra, ..command }
    }))
}

/// Counts the rivals of whom a guest would draw the head, the chest or the knees, had it been told the whole `truth`.
fn count_missing(room: &SimRoom, guest: usize, truth: &[Snapshot], level: &Level, tally: &mut Tally) {
    let client = room.client(guest);
    let (shown, Some(feet)) = (client.interpolated(), client.render_position()) else { return };
    let (truth, eye) = (&truth[shown.cover.tick.round() as usize], feet + Vec3::Y * CONTENT.diver.frame.eye);
    for rival in truth.entities.iter().filter(|entity| entity.player.is_some() && entity.player != client.player()) {
        let transparency = truth.visibility(rival, eye, &CONTENT);
        let is_drawn = rival_fade(transparency, rival.position.distance(feet), &CONTENT.diver) > 0.0;
        let is_clear = |height: f32| level.solids.is_clear(eye, rival.position + Vec3::Y * height);
        if is_drawn && [1.7, 1.17, 0.5].into_iter().any(is_clear) {
            let is_missing = shown.diver(rival.player.unwrap()).is_none();
            (tally.should_show, tally.missing) = (tally.should_show + 1, tally.missing + u32::from(is_missing));
        }
    }
}

/// The shots that a guest has just fired through the middle of a rival on its `screen`: its body, the shot's seed, and
/// the rival's body. A graze is left out, since quantisation decides it.
fn shots_on_target(room: &SimRoom, guest: usize, screen: &Snapshot, level: &Level) -> Vec<(u32, u8, u32)> {
    let client = room.client(guest);
    let shots = client.step_events().iter().filter_map(|step| step.shot);
    let on_target = shots.filter_map(|shot| {
        let (shooter, weapon) = (client.body_id()?, CONTENT.diver.weapon(shot.weapon));
        let victim = shot.rays(weapon).find_map(|ray| {
            let struck = |offset: Vec3| {
                let ray = shoalfire::engine::geometry::Ray { origin: ray.origin + offset, ..ray };
                hitscan(&ray, weapon.ray_limits(), level, screen.targets(Some(shooter), &CONTENT))
                    .hits()
                    .next()
                    .map(|hit| hit.id)
            };
            let (across, up) = ray.direction.any_orthonormal_pair();
            struck(Vec3::ZERO)
                .filter(|&id| [across, -across, up, -up].iter().all(|&way| struck(way * 0.05) == Some(id)))
        })?;
        let rival = screen.entity(victim).filter(|victim| victim.player.is_some())?;
        (screen.visibility(rival, shot.origin, &CONTENT) >= VISIBLE_TRANSPARENCY)
            .then_some((shooter, shot.seed, victim))
    });
    on_target.collect()
}

fn play_a_match(level: &Arc<Level>, seed: u64, seconds: f32, tally: &mut Tally) {
    let mut room = SimRoom::new(HostOptions { seed: Some(seed), ..host_options("deathmatch", level) });
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    for guest in 0..DIVERS as u64 {
        room.join("Diver", if guest % 2 == 0 { GuestScript::Fights } else { restless(seed + guest, level.clone()) });
    }
    room.wait_for_divers();
    // The truth at each tick, and the shots that have yet to reach the server.
    let (mut truth, mut aimed) = (vec![Snapshot::default(); room.game().ticks() as usize + 1], Vec::new());
    for frame in 0..ticks(seconds) {
        let screens = Vec::from_iter((0..DIVERS).map(|guest| room.client(guest).interpolated().clone()));
        room.tick();
        let mut now = Snapshot::default();
        room.game().capture(&mut now);
        truth.push(now);
        for (guest, screen) in screens.iter().enumerate().filter(|_| frame > ticks(1.0)) {
            count_missing(&room, guest, &truth, level, tally);
            aimed.extend(shots_on_target(&room, guest, screen, level));
        }

        let events = room.game().events();
        let is_fired = |&mut (body, seed, _): &mut (u32, u8, u32)| {
            events
                .iter()
                .any(|event| matches!(event, Event::Fired { shooter, shot } if (*shooter, shot.seed) == (body, seed)))
        };
        for (shooter, _, rival) in aimed.extract_if(.., is_fired) {
            let is_hit = events.iter().any(|event| {
                matches!(event, Event::Hit { attacker, victim, .. } if (*attacker, *victim) == (shooter, rival))
            });
            // A rival who died while the shot was on its way cannot be hit, and nor can one after the match.
            let now = &truth[truth.len() - 1];
            let was_there = is_hit || now.entity(rival).is_some_and(|rival| now.is_target(rival, Some(shooter)));
            (tally.on_target, tally.hits) = (tally.on_target + u32::from(was_there), tally.hits + u32::from(is_hit));
        }
    }
    tally.corrections += (0..DIVERS).map(|guest| room.client(guest).corrections()).sum::<u32>();
}

fn play_matches(level: &Arc<Level>, seeds: u64, seconds: f32) {
    let mut tally = Tally::default();
    (1..=seeds).for_each(|seed| play_a_match(level, seed, seconds, &mut tally));
    println!("{}: {tally:?}", level.name);
    assert!(tally.should_show > 10_000 && tally.missing * 1_000 < tally.should_show, "{tally:?}");
    assert!(tally.on_target >= 150 && tally.hits * 100 >= tally.on_target * 99, "{tally:?}");
    assert_eq!(tally.corrections, 0);
}

#[test]
fn on_bad_wifi_a_rival_who_should_show_is_there_to_be_hit() {
    play_matches(&REEF, 3, 70.0);
}

#[test]
#[ignore = "it plays thirty deathmatches"]
fn sweep_of_rivals_who_should_show_on_every_level() {
    for name in ["reef", "trench", "wreck"] {
        play_matches(&Arc::new(Level::bake(&CONTENT, name, &|_| ()).unwrap()), 10, 60.0);
    }
}
