//! What a shark can smell and bite.

use glam::Vec3;

use crate::engine::ecs::{Handle, World};
use crate::game::components::{Body, Frame, PlayerId, Prey, Shark, Thrower};
use crate::game::level::Level;
use crate::game::rules::perks_of;
use crate::game::state::{Cover, EntitySets};

/// Every living diver without the `chum` perk, and then every living machine.
pub(super) fn possible_victims<'a>(
    sets: &'a EntitySets,
    world: &'a World,
) -> impl Iterator<Item = (Handle, Body, Frame)> + 'a {
    let divers = sets.divers.members().iter().filter(|&&diver| perks_of(world, diver).chum == 0.0);
    let bodies = divers.chain(sets.machines.members());
    bodies.filter_map(|&handle| Some((handle, world.copied(handle)?, world.copied(handle)?)))
}

/// The nearest landed lure that a shark at `nose` smells, and its position.
pub(super) fn nearest_lure(sets: &EntitySets, world: &World, shark: &Shark, nose: Vec3) -> Option<(Handle, Vec3)> {
    let lures = sets.baits.members().iter().filter_map(|&bait| Some((bait, world.copied::<Body>(bait)?.position)));
    let smelt = lures.filter(|(_, place)| place.distance(nose) < shark.smell);
    smelt.min_by(|a, b| a.1.distance(nose).total_cmp(&b.1.distance(nose)))
}

/// The possible victim nearest to a lure. The shark hunts by smell, so fish hide nobody from it.
pub(super) fn prey_at(sets: &EntitySets, world: &World, shark: &Shark, (bait, lure): (Handle, Vec3)) -> Option<Prey> {
    let chum = world.copied::<Thrower>(bait).map_or(0.0, |Thrower(diver)| perks_of(world, diver).chum);
    let gaps = possible_victims(sets, world).map(|(handle, body, frame)| {
        let prey = Prey { chest: body.chest(&frame), is_diver: world.has::<PlayerId>(handle) };
        (body.position.distance(lure) - frame.radius, prey)
    });
    let in_reach = gaps.filter(|(gap, prey)| *gap < shark.lure_radius + chum * f32::from(!prey.is_diver));
    in_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, prey)| prey)
}

/// The nearest possible victim that a prowling shark at `nose` sees outside every school.
pub(super) fn prey_in_the_open(
    sets: &EntitySets,
    world: &World,
    (level, cover): (&Level, &Cover),
    shark: &Shark,
    nose: Vec3,
) -> Option<Prey> {
    let victims = possible_victims(sets, world)
        .map(|(handle, body, frame)| Prey { chest: body.chest(&frame), is_diver: world.has::<PlayerId>(handle) });
    let found = victims.filter(|prey| {
        prey.chest.distance(nose) < shark.prowl_range
            && !cover.is_among_fish(prey.chest)
            && level.solids.is_clear(nose, prey.chest)
    });
    found.min_by(|a, b| a.chest.distance(nose).total_cmp(&b.chest.distance(nose)))
}
