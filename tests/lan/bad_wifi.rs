//! Lag compensation, prediction, interpolation and bandwidth, on a clean link and on a bad one.

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::{pitch_of, yaw_of};
use shoalfire::game::components::{Body, Buttons};
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::rules::hitscan;
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::net::host::HostOptions;

use crate::firefight;
use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, GuestScript, SimRoom, CONTENT, RANGE, REEF};

/// In metres a second. The target is 30 cm across, so at this speed it leaves the line of aim within 50 ms.
const RUNNING_SPEED: f32 = 3.0;

/// Aims at the nearest enemy in the interpolated view, and holds the trigger.
fn marksman() -> GuestScript {
    GuestScript::Steers(Box::new(|shown, own| {
        let eye = own.body.eye(&CONTENT.diver.frame);
        let centres = shown.enemies(Some(own.id), &CONTENT).filter_map(|enemy| Some(enemy.hitboxes().next()?.1.from));
        let Some(centre) = centres.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye))) else {
            return Command::default();
        };
        let aim = Command::new(Vec2::ZERO, yaw_of(centre - eye), pitch_of(centre - eye));
        Command { buttons: Buttons::ZOOM | Buttons::FIRE, weapon: 1, ..aim }
    }))
}

/// Returns the seeds of the shots that were on the running target on the shooter's screen, and of the shots that hit on
/// the server.
fn shoot_at_a_runner(seed: u64) -> (Vec<u8>, Vec<u8>) {
    let host = HostOptions { seed: Some(seed), ..host_options("quiet", &RANGE) };
    let mut room = SimRoom::new(host);
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    let shooter = room.join_as_host("Ann", marksman());
    room.wait_for_admission(shooter);
    room.session(shooter).start();
    room.wait_for_divers();
    room.server.game_mut().unwrap().add_machine("runner", Body::at(Vec3::new(-12.0, 0.0, -12.0), 0.0)).unwrap();

    let mut on_target = Vec::new();
    for _ in 0..ticks(22.0) {
        let screen = room.client(shooter).interpolated().clone();
        room.tick();
        let place = |shown: &Snapshot| shown.enemies(None, &CONTENT).next().map(|runner| runner.position);
        let stride =
            place(&screen).zip(place(room.client(shooter).interpolated())).map_or(0.0, |(from, to)| from.distance(to));
        let is_running = stride / TICK_SECONDS > RUNNING_SPEED;
        for shot in room.client(shooter).step_events().iter().filter_map(|step| step.shot).filter(|_| is_running) {
            let weapon = CONTENT.diver.weapon(shot.weapon);
            let strikes =
                |ray| hitscan(&ray, weapon.ray_limits(), &RANGE, screen.enemies(None, &CONTENT)).hits().count() > 0;
            on_target.extend(shot.rays(weapon).any(strikes).then_some(shot.seed));
        }
    }
    room.guests[shooter].script = GuestScript::idles();
    room.run(1.0);
    let hit = |pair: &[Event]| match pair {
        [Event::Fired { shot, .. }, Event::Hit { .. }] => Some(shot.seed),
        _ => None,
    };
    (on_target, room.server_events.windows(2).filter_map(hit).collect())
}

#[test]
fn on_bad_wifi_99_in_100_shots_that_were_on_a_moving_target_hit() {
    let (mut on_target, mut hits) = (0, 0);
    for (aimed, landed) in (1..=50).map(shoot_at_a_runner) {
        on_target += aimed.len();
        hits += aimed.iter().filter(|shot| landed.contains(shot)).count();
    }
    println!("{hits} of {on_target} hit");
    assert!(on_target >= 400 && hits * 100 >= on_target * 99, "{hits} of {on_target} hit");
}

fn survival(conditions: LinkConditions, seconds: f32) -> SimRoom {
    let mut room = SimRoom::new(host_options("survival", &REEF));
    room.network.state().conditions = conditions;
    for name in ["Ann", "Bob", "Cy"] {
        room.join(name, GuestScript::Fights);
    }
    room.wait_for_divers();
    room.run(seconds);
    room
}

#[test]
fn on_bad_wifi_every_effect_plays_once() {
    let mut room = survival(LinkConditions::BAD_WIFI, 60.0);
    let settled = room.server_events.len();
    room.run(1.5);
    let shots = |events: &[Event]| {
        let name =
            |event: &Event| if let Event::Fired { shooter, shot } = event { Some((*shooter, shot.seed)) } else { None };
        Vec::from_iter(events.iter().filter_map(name))
    };
    let (least, most) = (shots(&room.server_events[..settled]), shots(&room.server_events));
    assert!(least.len() > 100, "{} shots", least.len());
    for guest in &room.guests {
        let received = shots(&guest.received_events);
        assert!(
            received.starts_with(&least) && most.starts_with(&received),
            "{} of {} shots",
            received.len(),
            least.len()
        );
        assert!((settled..=room.server_events.len()).contains(&guest.received_events.len()));
    }
}

#[test]
fn an_undisturbed_diver_is_never_corrected_on_a_clean_link_or_a_bad_one() {
    for conditions in [
        LinkConditions::default(),
        LinkConditions { delay: 0.05, ..LinkConditions::default() },
        LinkConditions::BAD_WIFI,
    ] {
        let room = survival(conditions, 45.0);
        for guest in 0..3 {
            assert!(room.player(guest).state.shots > 0);
            assert_eq!(room.client(guest).corrections(), 0, "{conditions:?}");
        }
    }
}

#[test]
fn on_bad_wifi_others_keep_moving_smoothly() {
    let mut room = survival(LinkConditions::BAD_WIFI, 5.0);
    let (frames, mut frozen) = (ticks(40.0), 0);
    for _ in 0..frames {
        let before = room.client(0).interpolated().cover.tick;
        room.tick();
        let pace = (room.client(0).interpolated().cover.tick - before) as f32 / (TICK_SECONDS * 60.0);
        frozen += u32::from(!(0.5..1.5).contains(&pace));
    }
    println!("{frozen} of {frames} frames stuttered");
    assert!(frozen * 100 <= frames, "{frozen} of {frames} frames stuttered");
}

#[test]
fn a_firefight_costs_each_client_under_12_kb_a_second() {
    for conditions in [LinkConditions::default(), LinkConditions::BAD_WIFI] {
        let cost = firefight::measure(conditions, 15);
        println!("{cost:?}");
        assert!(cost.machines > 39.0 && cost.shots > 8.0, "it was no firefight: {cost:?}");
        assert!(cost.down <= 12_000.0, "{cost:?}");
        assert!(conditions.loss > 0.0 || cost.snapshots.round() == 20.0, "{cost:?}");
    }
}
