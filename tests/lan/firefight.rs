//! The traffic of eight divers fighting forty machines on `reef`.

use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, PlayerId};
use shoalfire::game::messages::{Event, Snapshot};
use shoalfire::game::ticks;

use crate::sim_network::LinkConditions;
use crate::sim_room::{host_options, machine, GuestScript, SimRoom, REEF};

const DIVERS: usize = 8;
const MACHINES: usize = 40;

/// What one firefight cost. Bytes include the headers of UDP and IPv4.
#[derive(Debug)]
pub struct TrafficCost {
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

/// Measures a fight of `seconds`. Each machine that dies is replaced near a diver, and each diver that dies is revived,
/// so the fight never slackens.
pub fn measure(conditions: LinkConditions, seconds: u32) -> TrafficCost {
    let mut room = SimRoom::new(host_options("quiet", &REEF));
    room.network.state().conditions = conditions;
    (0..DIVERS).for_each(|_| _ = room.join("Diver", GuestScript::Fights));
    room.wait_for_divers();
    let (mut random, mut snapshot) = (Random::new(1), Snapshot::default());
    let (mut down, mut down_peak, mut up, mut snapshots, mut machines) = ([0; DIVERS], 0, 0, 0, 0);
    room.server_events.clear();
    for _ in 0..seconds {
        room.network.state().bytes_to.clear();
        for _ in 0..ticks(1.0) {
            machines += reinforce(&mut room, &mut snapshot, &mut random);
            let shown_before = room.client(0).interpolated().tick;
            room.tick();
            snapshots += u32::from(room.client(0).interpolated().tick != shown_before);
        }
        let network = room.network.state();
        for (total, guest) in down.iter_mut().zip(&room.guests) {
            *total += network.bytes_to[&guest.ip];
            down_peak = down_peak.max(network.bytes_to[&guest.ip]);
        }
        up += network.bytes_to[&machine(1)];
    }
    let per_second = |count: usize| count as f32 / seconds as f32;
    TrafficCost {
        down: per_second(down.into_iter().max().unwrap()),
        down_peak,
        up: per_second(up / DIVERS),
        snapshots: per_second(snapshots as usize),
        shots: per_second(room.server_events.iter().filter(|event| matches!(event, Event::Fired { .. })).count()),
        machines: per_second(machines) / ticks(1.0) as f32,
    }
}

/// Revives divers and replaces machines. Returns how many machines lived before any were added.
fn reinforce(room: &mut SimRoom, snapshot: &mut Snapshot, random: &mut Random) -> usize {
    let game = room.server.game_mut().unwrap();
    game.capture(snapshot);
    let living = snapshot
        .entities
        .iter()
        .filter(|entity| entity.health > 0.0 && entity.player.is_none() && !entity.neutral)
        .count();
    let divers = (0..DIVERS as u8).map(PlayerId);
    let (alive, fallen): (Vec<_>, Vec<_>) = divers.partition(|&player| game.own_diver(player).is_some());
    fallen.into_iter().for_each(|player| game.force_respawn(player));
    for _ in living..MACHINES {
        let near = game.own_diver(alive[random.index(alive.len())]).unwrap().body.position;
        let place = game.level().open_spot_near(near, 25.0, random);
        game.add_machine(if random.chance(0.25) { "lancer" } else { "skitter" }, Body::at(place, 0.0)).unwrap();
    }
    living
}
