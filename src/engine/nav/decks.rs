//! Sorts footholds into decks: flat grids in which cells that lie side by side can always be stepped between.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::cells::SIDES;
use super::leaps::Span;
use super::survey::Survey;

/// Footholds that fit on none of these are left out.
const MAX_DECKS: usize = 6;
/// A seam is crossed about once in this many cells.
const SEAM_SPACING: i32 = 6;

/// Where a foothold went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Berth {
    pub deck: usize,
    /// The foothold from which its patch of that deck grew.
    patch: usize,
}

/// A berth for each foothold that can be reached from the largest area, which gets deck 0 to itself.
pub(super) fn assign(survey: &Survey, spans: &[Span]) -> Vec<Option<Berth>> {
    let mut berths = vec![None; survey.footholds.len()];
    let mut first_deck = 0;
    for (area, _) in survey.areas.iter().zip(reachable_areas(survey, spans)).filter(|&(_, is_reachable)| is_reachable) {
        let mut seeds = area.clone();
        seeds.sort_by_key(|&seed| millimetres(survey, seed));
        for seed in seeds {
            if let Some(deck) = (first_deck..MAX_DECKS).find(|&deck| fits(survey, &berths, seed, deck)) {
                grow(survey, &mut berths, Berth { deck, patch: seed });
                first_deck = 1;
            }
        }
    }
    berths
}

/// The steps that lead from one deck to another, as where a ramp climbs over the floor that it rose from.
pub(super) fn seams(survey: &Survey, berths: &[Option<Berth>]) -> Vec<[usize; 2]> {
    let mut seams: Vec<[usize; 2]> = Vec::new();
    let column = |foothold: usize| -> IVec2 { survey.footholds[foothold].column };
    for (low, berth) in berths.iter().enumerate().filter_map(|(low, berth)| Some((low, (*berth)?))) {
        for high in survey.neighbours(low).filter(|&high| berths[high].is_some_and(|other| other.deck > berth.deck)) {
            let is_near = |&[a, b]: &[usize; 2]| {
                (berths[a], berths[b]) == (berths[low], berths[high])
                    && (column(a) - column(low)).abs().max_element() < SEAM_SPACING
            };
            if !seams.iter().any(is_near) {
                seams.push([low, high]);
            }
        }
    }
    seams
}

fn reachable_areas(survey: &Survey, spans: &[Span]) -> Vec<bool> {
    let (mut is_reached, mut frontier) = (vec![false; survey.areas.len()], vec![0]);
    while let Some(area) = frontier.pop() {
        if is_reached.get_mut(area).is_some_and(|is_reached| !std::mem::replace(is_reached, true)) {
            let joined = spans.iter().map(|span| span.ends.map(|end| survey.footholds[end].area));
            frontier.extend(joined.filter(|areas| areas.contains(&area)).flatten());
        }
    }
    is_reached
}

/// Whether a foothold has no berth yet, its column is free on `deck`, and all beside it there are level with it.
fn fits(survey: &Survey, berths: &[Option<Berth>], foothold: usize, deck: usize) -> bool {
    let column = survey.footholds[foothold].column;
    let on_deck = |column| survey.in_column(column).find(|&other| berths[other].is_some_and(|at| at.deck == deck));
    berths[foothold].is_none()
        && on_deck(column).is_none()
        && SIDES.into_iter().filter_map(|step| on_deck(column + step)).all(|other| survey.are_level(foothold, other))
}

/// Floods like rising water, so that a floor keeps its columns and what passes over it goes to another deck.
fn grow(survey: &Survey, berths: &mut [Option<Berth>], berth: Berth) {
    let mut frontier = BinaryHeap::from([Reverse((0, berth.patch))]);
    while let Some(Reverse((_, foothold))) = frontier.pop() {
        if berths[foothold].is_none() && fits(survey, berths, foothold, berth.deck) {
            berths[foothold] = Some(berth);
            let free = survey.neighbours(foothold).filter(|&next| berths[next].is_none());
            frontier.extend(free.map(|next| Reverse((millimetres(survey, next), next))));
        }
    }
}

fn millimetres(survey: &Survey, foothold: usize) -> i32 {
    (survey.footholds[foothold].height * 1_000.0) as i32
}
