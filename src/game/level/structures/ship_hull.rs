//! A ship's hull, lofted as a grid of plates on ribs. Holes are made by leaving plates out, so they look torn.

use glam::{Vec2, Vec3};

use super::builder::{shaded, PieceBuilder};
use super::piece::{plate_normal, PieceShape};
use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::game::content::{HullRegion, ShipHull, SurfaceFinish};

/// The distance between ribs, in metres.
const RIB_SPACING: f32 = 2.0;
/// Half a cross-section amidships, from the keel to the edge of the deck, as shares of half the beam and of the depth.
const SECTION: [(f32, f32); 10] = [
    (0.0, 0.0),
    (0.45, 0.0),
    (0.8, 0.05),
    (0.96, 0.18),
    (1.0, 0.34),
    (1.0, 0.5),
    (1.0, 0.56),
    (1.0, 0.72),
    (1.0, 0.87),
    (1.0, 1.0),
];
/// The strake (row of plates) that is painted as the waterline, counted from the keel.
const WATERLINE: usize = 5;
/// The number of plates from the middle of the deck to its edge.
const DECK_PLATES: usize = 3;
/// A torn end loses plates for this many metres.
const TEAR_LENGTH: f32 = 4.0;
const RIB_RADIUS: f32 = 0.24;
const WHITE: [u8; 3] = [226, 220, 200];
const RUST: [u8; 3] = [128, 70, 44];

/// One plate of one side, between two ribs.
struct HullPlate {
    corners: [Vec3; 4],
    color: [u8; 3],
    /// The plate's edge that lies on its forward rib.
    rib: [Vec3; 2],
}

pub(super) fn build(def: &ShipHull, builder: &mut PieceBuilder, random: &mut Random) {
    let length = def.size[2];
    let bays = (length / RIB_SPACING).ceil().max(2.0);
    for (bay, side) in (0..bays as u32).flat_map(|bay| [(bay as f32, -1.0), (bay as f32, 1.0)]) {
        let [fore, aft] = [bay, bay + 1.0].map(|station| station / bays * 2.0 - 1.0);
        let middle = (fore + aft) * length / 4.0;
        if !(def.keep[0]..def.keep[1]).contains(&middle) {
            continue;
        }
        let torn_ends = def.keep.into_iter().filter(|end| end.abs() < length / 2.0);
        let torn = torn_ends.map(|end| 1.0 - (middle - end).abs() / TEAR_LENGTH).fold(0.0, f32::max);
        let [fore, aft] = [fore, aft].map(|along| outline(def, along, side));
        for strake in 0..fore.len() - 1 {
            let color = match strake {
                _ if strake >= SECTION.len() - 1 => def.deck,
                WATERLINE => WHITE,
                ..WATERLINE => def.bottom,
                _ => builder.color,
            };
            let corners = with_winding([fore[strake], fore[strake + 1], aft[strake + 1], aft[strake]], side);
            let plate = HullPlate { corners, color, rib: [fore[strake], fore[strake + 1]] };
            // The deck is never torn, so that ramps which lead on to it stay usable.
            let is_torn = strake < SECTION.len() - 1 && random.chance(torn);
            plate.build(def, is_torn, builder, random);
        }
        let edge = [fore, aft].map(|outline| outline[SECTION.len() - 1]);
        if !random.chance(0.25 + torn) && !is_in_any(&def.holes, edge[0].midpoint(edge[1])) {
            builder.painted(WHITE, SurfaceFinish::Painted).rail(edge[0], edge[1]);
        }
    }
    if def.keep[1] >= length / 2.0 {
        let [port, starboard] = [-1.0, 1.0].map(|side| outline(def, 1.0, side));
        for strake in 0..SECTION.len() - 1 {
            let transom = [port[strake], starboard[strake], starboard[strake + 1], port[strake + 1]];
            builder.painted(builder.color, SurfaceFinish::Plated).add(PieceShape::Plate(transom));
        }
    }
}

impl HullPlate {
    fn build(&self, def: &ShipHull, is_torn: bool, builder: &mut PieceBuilder, random: &mut Random) {
        let middle = self.corners.iter().sum::<Vec3>() / 4.0;
        if is_in_any(&def.holes, middle) {
            return;
        }
        let is_plated = !is_torn && !is_in_any(&def.bare, middle);
        if is_plated {
            let color = shaded(self.color, random.between(0.9, 1.08));
            builder.painted(color, SurfaceFinish::Plated).add(PieceShape::Plate(self.corners));
        }
        let inward = plate_normal(&self.corners) * -RIB_RADIUS * 1.4;
        // A deck beam stops short of the side, which flares above the beam's foot.
        let inset = |end: Vec3| (end + inward) * Vec3::new(if inward.y < -RIB_RADIUS { 0.9 } else { 1.0 }, 1.0, 1.0);
        // Near the bow there is no room inside for a rib.
        if self.rib.iter().any(|end| end.x.abs() > 1.2) {
            let mut frame = builder.painted(RUST, SurfaceFinish::Painted);
            frame.is_solid &= !is_plated;
            frame.rod(inset(self.rib[0]), inset(self.rib[1]), RIB_RADIUS, 4);
        }
    }
}

fn is_in_any(regions: &[HullRegion], point: Vec3) -> bool {
    regions
        .iter()
        .map(|region| (Vec3::from(region.from), Vec3::from(region.to)))
        .any(|(a, b)| point.clamp(a.min(b), a.max(b)) == point)
}

fn with_winding([a, b, c, d]: [Vec3; 4], side: f32) -> [Vec3; 4] {
    if side > 0.0 {
        [d, a, b, c]
    } else {
        [a, d, c, b]
    }
}

/// One side's section, up from the keel and then in across the deck. `along` is from −1 at the bow to 1 at the stern.
fn outline(def: &ShipHull, along: f32, side: f32) -> [Vec3; SECTION.len() + DECK_PLATES] {
    let [beam, depth, length] = def.size;
    let (bow, stern) = (((-along - 0.45) / 0.55).max(0.0), ((along - 0.55) / 0.45).max(0.0));
    let skin = SECTION.map(Vec2::from).map(|Vec2 { x: out, y: up }| {
        // The bow is fine at the keel and flares at the deck. The stern rises clear of its propeller.
        let breadth = (1.0 - libm::powf(bow, 1.3 + up * 1.3)) * (1.0 - stern * stern * 0.72).sqrt();
        let counter = smoothstep(0.0, 0.9, stern) * 0.62 * (1.0 - up);
        let sheer = up * (bow * bow * 0.26 + stern * stern * 0.05);
        let rake = bow * bow * (1.0 - up) * length * 0.1;
        Vec3::new(side * out * breadth * beam / 2.0, (up + counter + sheer) * depth, along * length / 2.0 + rake)
    });
    let edge = skin[SECTION.len() - 1];
    std::array::from_fn(|index| match skin.get(index) {
        Some(&point) => point,
        None => edge.with_x(edge.x * (1.0 - (index + 1 - SECTION.len()) as f32 / DECK_PLATES as f32)),
    })
}
