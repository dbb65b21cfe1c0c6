//! Sorts footholds into layers: flat grids in which a walker can always step between adjacent open cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::leaps::LeapLink;
use super::surface::WalkableSurface;
use crate::engine::nav::grid_search::cells::SIDES;

/// The most layers. Footholds that fit on none of them are left out.
const MAX_LAYERS: usize = 6;
/// A seam between layers gets a link about once in this many cells.
const SEAM_SPACING: i32 = 6;

/// The layer that a foothold was assigned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerSlot {
    pub layer: usize,
    /// The foothold from which this connected patch of the layer was flooded.
    patch: usize,
}

/// A slot for each foothold that can be reached from the largest area. That area's first patch gets layer 0 to itself.
pub fn assign(surface: &WalkableSurface, leap_links: &[LeapLink]) -> Vec<Option<LayerSlot>> {
    let mut slots = vec![None; surface.footholds.len()];
    let (mut first_layer, mut queued_for) = (0, vec![u32::MAX; slots.len()]);
    for (area, _) in
        surface.areas.iter().zip(reachable_areas(surface, leap_links)).filter(|&(_, is_reachable)| is_reachable)
    {
        let mut seeds = area.clone();
        seeds.sort_by_cached_key(|&seed| millimetres(surface, seed));
        for seed in seeds {
            if slots[seed].is_some() {
                continue;
            }
            if let Some(layer) = (first_layer..MAX_LAYERS).find(|&layer| fits(surface, &slots, seed, layer)) {
                flood_patch(surface, &mut slots, &mut queued_for, LayerSlot { layer, patch: seed });
                first_layer = 1;
            }
        }
    }
    slots
}

/// The steps that lead from one layer to another, as where a ramp climbs over the floor that it rose from.
pub fn seams(surface: &WalkableSurface, slots: &[Option<LayerSlot>]) -> Vec<[usize; 2]> {
    let mut seams: Vec<[usize; 2]> = Vec::new();
    let column = |foothold: usize| -> IVec2 { surface.footholds[foothold].column };
    for (low, slot) in slots.iter().enumerate().filter_map(|(low, slot)| Some((low, (*slot)?))) {
        for high in surface.neighbours(low).filter(|&high| slots[high].is_some_and(|other| other.layer > slot.layer)) {
            let is_near = |&[a, b]: &[usize; 2]| {
                (slots[a], slots[b]) == (slots[low], slots[high])
                    && (column(a) - column(low)).abs().max_element() < SEAM_SPACING
            };
            if !seams.iter().any(is_near) {
                seams.push([low, high]);
            }
        }
    }
    seams
}

fn reachable_areas(surface: &WalkableSurface, leap_links: &[LeapLink]) -> Vec<bool> {
    let (mut is_reached, mut open_list) = (vec![false; surface.areas.len()], vec![0]);
    while let Some(area) = open_list.pop() {
        if is_reached.get_mut(area).is_some_and(|is_reached| !std::mem::replace(is_reached, true)) {
            let joined = leap_links.iter().map(|leap| leap.ends.map(|end| surface.footholds[end].area));
            open_list.extend(joined.filter(|areas| areas.contains(&area)).flatten());
        }
    }
    is_reached
}

/// Whether a foothold's column is free on `layer`, and its neighbours on that layer are level with it.
fn fits(surface: &WalkableSurface, slots: &[Option<LayerSlot>], foothold: usize, layer: usize) -> bool {
    let column = surface.footholds[foothold].column;
    let on_layer = |column| surface.in_column(column).find(|&other| slots[other].is_some_and(|at| at.layer == layer));
    let is_level = |other| surface.neighbours(foothold).any(|next| next == other) || surface.are_level(foothold, other);
    on_layer(column).is_none() && SIDES.into_iter().all(|step| on_layer(column + step).is_none_or(is_level))
}

/// Flood-fills a patch lowest foothold first, so that a floor keeps its columns and what passes over it goes to another
/// layer. `queued_for` has the last patch that tried each foothold: one that does not fit will not fit later either.
fn flood_patch(surface: &WalkableSurface, slots: &mut [Option<LayerSlot>], queued_for: &mut [u32], slot: LayerSlot) {
    // Each entry has the height in its upper 32 bits and the foothold in the lower.
    let mut open_list = BinaryHeap::from([Reverse(slot.patch as i64)]);
    while let Some(foothold) = open_list.pop().map(|Reverse(entry)| entry as u32 as usize) {
        if fits(surface, slots, foothold, slot.layer) {
            slots[foothold] = Some(slot);
            for next in surface.neighbours(foothold).filter(|&next| slots[next].is_none()) {
                if std::mem::replace(&mut queued_for[next], slot.patch as u32) != slot.patch as u32 {
                    open_list.push(Reverse(i64::from(millimetres(surface, next)) << 32 | next as i64));
                }
            }
        }
    }
}

fn millimetres(surface: &WalkableSurface, foothold: usize) -> i32 {
    (surface.footholds[foothold].height * 1_000.0) as i32
}
