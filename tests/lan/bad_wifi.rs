//! How a match feels, and what it costs, on a clean link and on a bad one.

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::{pitch_of, yaw_of};
use shoalfire::game::body::Body;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::weapons::cast;
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::net::host::HostPlan;

use crate::air::Weather;
use crate::firefight;
use crate::party::{plan, Habit, Party, CONTENT, RANGE, REEF};

/// In metres a second. The target is 30 cm across, so at this speed it leaves the line of aim within 50 ms.
const RUNNING_SPEED: f32 = 3.0;

/// Aims at the nearest foe on the screen, wherever the network has put it, and holds the trigger.
fn marksman() -> Habit {
    Habit::Steers(Box::new(|shown, own| {
        let eye = own.body.eye(&CONTENT.diver.frame);
        let centres = shown.foes(Some(own.id), &CONTENT).filter_map(|foe| Some(foe.parts().next()?.1.from));
        let Some(centre) = centres.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye))) else {
            return Command::default();
        };
        let aim = Command::new(Vec2::ZERO, yaw_of(centre - eye), pitch_of(centre - eye));
        Command { buttons: Buttons::ZOOM | Buttons::FIRE, weapon: 1, ..aim }
    }))
}

/// The seeds of the shots that were on the running target on the shooter's screen, and of those that the server called hits.
fn shoot_at_a_runner(seed: u64) -> (Vec<u8>, Vec<u8>) {
    let host = HostPlan { seed: Some(seed), ..plan("quiet", &RANGE) };
    let mut party = Party::new(host);
    party.air.medium().weather = Weather::BAD_WIFI;
    let shooter = party.invite_host("Ann", marksman());
    party.settle(shooter);
    party.session(shooter).start();
    party.begin();
    party.keeper.game_mut().unwrap().add_machine("runner", Body::at(Vec3::new(-12.0, 0.0, -12.0), 0.0)).unwrap();

    let mut on_target = Vec::new();
    for _ in 0..ticks(22.0) {
        let screen = party.client(shooter).shown().clone();
        party.tick();
        let place = |shown: &Snapshot| shown.foes(None, &CONTENT).next().map(|runner| runner.position);
        let stride =
            place(&screen).zip(place(party.client(shooter).shown())).map_or(0.0, |(from, to)| from.distance(to));
        let is_running = stride / TICK_SECONDS > RUNNING_SPEED;
        for shot in party.client(shooter).deeds().iter().filter_map(|deeds| deeds.shot).filter(|_| is_running) {
            let weapon = CONTENT.diver.weapon(shot.weapon);
            let strikes = |ray| cast(&ray, weapon.reach(), &RANGE, screen.foes(None, &CONTENT)).strikes().count() > 0;
            on_target.extend(shot.rays(weapon).any(strikes).then_some(shot.seed));
        }
    }
    party.guests[shooter].habit = Habit::idles();
    party.run(1.0);
    let hit = |pair: &[Event]| match pair {
        [Event::Fired { shot, .. }, Event::Hit { .. }] => Some(shot.seed),
        _ => None,
    };
    (on_target, party.happened.windows(2).filter_map(hit).collect())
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

fn survival(weather: Weather, seconds: f32) -> Party {
    let mut party = Party::new(plan("survival", &REEF));
    party.air.medium().weather = weather;
    for name in ["Ann", "Bob", "Cy"] {
        party.invite(name, Habit::Fights);
    }
    party.begin();
    party.run(seconds);
    party
}

#[test]
fn on_bad_wifi_every_effect_plays_once() {
    let mut party = survival(Weather::BAD_WIFI, 60.0);
    let settled = party.happened.len();
    party.run(1.5);
    let shots = |events: &[Event]| {
        let name =
            |event: &Event| if let Event::Fired { shooter, shot } = event { Some((*shooter, shot.seed)) } else { None };
        Vec::from_iter(events.iter().filter_map(name))
    };
    let (least, most) = (shots(&party.happened[..settled]), shots(&party.happened));
    assert!(least.len() > 100, "{} shots", least.len());
    for guest in &party.guests {
        let told = shots(&guest.told);
        assert!(told.starts_with(&least) && most.starts_with(&told), "{} of {} shots", told.len(), least.len());
        assert!((settled..=party.happened.len()).contains(&guest.told.len()));
    }
}

#[test]
fn an_undisturbed_diver_is_never_corrected_on_a_clean_link_or_a_bad_one() {
    for weather in [Weather::default(), Weather { delay: 0.05, ..Weather::default() }, Weather::BAD_WIFI] {
        let party = survival(weather, 45.0);
        for guest in 0..3 {
            assert!(party.player(guest).tally.shots > 0);
            assert_eq!(party.client(guest).corrections(), 0, "{weather:?}");
        }
    }
}

#[test]
fn on_bad_wifi_others_keep_moving_smoothly() {
    let mut party = survival(Weather::BAD_WIFI, 5.0);
    let (frames, mut frozen) = (ticks(40.0), 0);
    for _ in 0..frames {
        let before = party.client(0).shown().cover.tick;
        party.tick();
        let pace = (party.client(0).shown().cover.tick - before) as f32 / (TICK_SECONDS * 60.0);
        frozen += u32::from(!(0.5..1.5).contains(&pace));
    }
    println!("{frozen} of {frames} frames stuttered");
    assert!(frozen * 100 <= frames, "{frozen} of {frames} frames stuttered");
}

#[test]
fn a_firefight_costs_each_client_under_12_kb_a_second() {
    for weather in [Weather::default(), Weather::BAD_WIFI] {
        let cost = firefight::measure(weather, 15);
        println!("{cost:?}");
        assert!(cost.machines > 39.0 && cost.shots > 8.0, "it was no firefight: {cost:?}");
        assert!(cost.down <= 12_000.0, "{cost:?}");
        assert!(weather.loss > 0.0 || cost.snapshots.round() == 20.0, "{cost:?}");
    }
}
