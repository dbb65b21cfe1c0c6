//! The traffic of eight divers fighting forty machines on `reef`.

use shoalfire::engine::random::Random;
use shoalfire::game::body::Body;
use shoalfire::game::events::Event;
use shoalfire::game::players::PlayerId;
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::ticks;

use crate::air::Weather;
use crate::party::{machine, plan, Habit, Party, REEF};

const DIVERS: usize = 8;
const MACHINES: usize = 40;

/// What one firefight cost. Bytes include the headers of UDP and IPv4.
#[derive(Debug)]
pub struct Cost {
    /// Bytes a second to the client that got most.
    pub down: f32,
    /// Bytes to one client in the busiest single second.
    pub down_peak: usize,
    /// Bytes a second from a client, on average.
    pub up: f32,
    /// Different snapshots that a client showed in a second.
    pub snapshots: f32,
    /// Shots a second, by all divers together.
    pub shots: f32,
    /// Living machines, on average.
    pub machines: f32,
}

/// Each machine that falls is replaced near a diver, and each diver that falls gets up, so the fight never slackens.
pub fn measure(weather: Weather, seconds: u32) -> Cost {
    let mut party = Party::new(plan("quiet", &REEF));
    party.air.medium().weather = weather;
    (0..DIVERS).for_each(|_| _ = party.invite("Diver", Habit::Fights));
    party.begin();
    let (mut random, mut snapshot) = (Random::new(1), Snapshot::default());
    let (mut down, mut down_peak, mut up, mut snapshots, mut machines) = ([0; DIVERS], 0, 0, 0, 0);
    party.happened.clear();
    for _ in 0..seconds {
        party.air.medium().bytes_to.clear();
        for _ in 0..ticks(1.0) {
            machines += reinforce(&mut party, &mut snapshot, &mut random);
            let shown_before = party.client(0).shown().tick;
            party.tick();
            snapshots += u32::from(party.client(0).shown().tick != shown_before);
        }
        let medium = party.air.medium();
        for (total, guest) in down.iter_mut().zip(&party.guests) {
            *total += medium.bytes_to[&guest.ip];
            down_peak = down_peak.max(medium.bytes_to[&guest.ip]);
        }
        up += medium.bytes_to[&machine(1)];
    }
    let per_second = |count: usize| count as f32 / seconds as f32;
    Cost {
        down: per_second(down.into_iter().max().unwrap()),
        down_peak,
        up: per_second(up / DIVERS),
        snapshots: per_second(snapshots as usize),
        shots: per_second(party.happened.iter().filter(|event| matches!(event, Event::Fired { .. })).count()),
        machines: per_second(machines) / ticks(1.0) as f32,
    }
}

/// Gives how many machines lived before it added any.
fn reinforce(party: &mut Party, snapshot: &mut Snapshot, random: &mut Random) -> usize {
    let game = party.keeper.game_mut().unwrap();
    game.capture(snapshot);
    let living = snapshot
        .figures
        .iter()
        .filter(|figure| figure.health > 0.0 && figure.player.is_none() && !figure.neutral)
        .count();
    let divers = (0..DIVERS as u8).map(PlayerId);
    let (standing, fallen): (Vec<_>, Vec<_>) = divers.partition(|&player| game.own_diver(player).is_some());
    fallen.into_iter().for_each(|player| game.revive(player));
    for _ in living..MACHINES {
        let near = game.own_diver(standing[random.index(standing.len())]).unwrap().body.position;
        let place = game.level().open_spot_near(near, 25.0, random);
        game.add_machine(if random.chance(0.25) { "lancer" } else { "skitter" }, Body::at(place, 0.0)).unwrap();
    }
    living
}
