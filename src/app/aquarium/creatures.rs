//! The creatures that the aquarium names and follows: schools, animals such as the shark, and those that swim overhead.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::app::assets::AssetLibrary;
use crate::app::screens::aquarium::guide::Likeness;
use crate::app::viewport::LocalMatch;
use crate::engine::geometry::{direction, horizontal};
use crate::game::components::School;
use crate::game::level::Level;
use crate::game::state::SchoolShape;
use crate::view::entities::AmbientPlacement;

/// A creature is in view within this angle of the middle of the picture, in radians, measured to its edge.
const VIEW_ANGLE: f32 = 0.25;
/// An animal is noticed from this many of its own radii further off than a school is.
const RANGE_PER_RADIUS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CreatureId {
    School(u32),
    Animal(u32),
    /// The index of a line among the scenery's visitors, and the place in that line.
    Visitor(usize, u8),
}

/// A school or an animal in one frame.
#[derive(Clone, Copy)]
pub struct Creature<'a> {
    pub id: CreatureId,
    /// The name of its species' file, by which its messages go.
    pub name: &'a str,
    pub likeness: Likeness<'a>,
    pub centre: Vec3,
    /// A horizontal unit vector.
    pub heading: Vec3,
    /// In m/s. It is 0 for a creature whose course cannot be foreseen.
    pub speed: f32,
    /// In metres: of a school's shape, or of an animal's shadow.
    pub radius: f32,
    pub shape: Option<SchoolShape>,
}

impl Creature<'_> {
    /// The point of a school's spine that is nearest to `point`, or an animal's centre.
    pub fn core_near(&self, point: Vec3) -> Vec3 {
        let Some(SchoolShape { spine, .. }) = self.shape else { return self.centre };
        let on_segment = |(&from, &to): (&Vec3, &Vec3)| {
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-4)).clamp(0.0, 1.0))
        };
        let nearest = spine.iter().zip(&spine[1..]).map(on_segment);
        nearest.min_by(|one, other| one.distance(point).total_cmp(&other.distance(point))).unwrap_or(self.centre)
    }
}

/// Every creature of `local_match`, where this frame will draw it. `library` is the match's own.
pub fn creatures<'a>(local_match: &LocalMatch, library: &'a AssetLibrary) -> Vec<Creature<'a>> {
    let (AssetLibrary { content, art, .. }, snapshot) = (library, local_match.snapshot());
    let schools = snapshot.cover.schools.iter().filter_map(|shape| {
        let school = content.component_of::<School>(shape.blueprint)?;
        let species = art.species.iter().find(|species| species.name == school.species)?;
        Some(Creature {
            id: CreatureId::School(shape.id),
            name: &species.name,
            likeness: Likeness::Fish(species),
            centre: shape.centre(),
            heading: horizontal(shape.spine[0] - shape.spine[2]).normalize_or(Vec3::X),
            speed: school.speed,
            radius: shape.radius,
            shape: Some(*shape),
        })
    });
    let animals = snapshot.entities.iter().filter(|entity| entity.neutral).filter_map(|entity| {
        let model = art.models.for_blueprint(entity.blueprint, content)?;
        Some(Creature {
            id: CreatureId::Animal(entity.id),
            name: &content.blueprints.get(entity.blueprint)?.name,
            likeness: Likeness::Model(model),
            centre: entity.chest(content),
            heading: direction(entity.yaw, 0.0),
            speed: 0.0,
            radius: model.shadow_radius,
            shape: None,
        })
    });
    let mut all = Vec::from_iter(schools.chain(animals));
    let clock = local_match.scene.clock + f64::from(local_match.frame_seconds());
    for (index, line) in art.scenery(&local_match.game.level().name).visitors.iter().enumerate() {
        let Some(model) = art.models.named(&line.model) else { continue };
        all.extend((0..line.count).map(|place| {
            let AmbientPlacement { centre, heading, scale, .. } = AmbientPlacement::of(line, place, clock);
            Creature {
                id: CreatureId::Visitor(index, place),
                name: &line.model,
                likeness: Likeness::Model(model),
                centre,
                heading,
                speed: line.speed,
                radius: model.shadow_radius * scale,
                shape: None,
            }
        }));
    }
    all
}

/// The first creature of each species.
pub fn one_of_each<'a, 'b>(creatures: &'b [Creature<'a>]) -> impl Iterator<Item = &'b Creature<'a>> {
    let mut seen = BTreeSet::new();
    creatures.iter().filter(move |creature| seen.insert(creature.name))
}

/// The names of the species that live in any level.
pub fn all_species(AssetLibrary { content, art, .. }: &AssetLibrary) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (name, level) in content.level_names().filter_map(|name| Some((name, content.level(name).ok()?.0))) {
        let schools =
            level.schools.iter().filter_map(|route| content.blueprints.named(&route.blueprint)?.get::<School>());
        names.extend(schools.map(|school| school.species.clone()));
        names.extend(level.animals.iter().map(|animal| animal.blueprint.clone()));
        names.extend(art.scenery(name).visitors.iter().filter(|line| line.count > 0).map(|line| line.model.clone()));
    }
    names
}

/// The creature within `range` metres that an `eye` looking `forward` most plainly sees. One of the `favoured` species
/// wins a close call, so that a name does not flicker between two.
pub fn in_view<'a, 'b>(
    creatures: &'b [Creature<'a>],
    (eye, forward): (Vec3, Vec3),
    range: f32,
    favoured: Option<&str>,
    level: &Level,
) -> Option<&'b Creature<'a>> {
    let scored = creatures.iter().filter_map(|creature| {
        let core = creature.core_near(eye + forward * eye.distance(creature.core_near(eye)));
        let (distance, is_animal) = (eye.distance(core), creature.shape.is_none());
        let nearness =
            (distance - creature.radius) / (range + creature.radius * RANGE_PER_RADIUS * f32::from(is_animal));
        let half_width = (creature.radius / distance).min(1.0).asin();
        let aside = if distance < creature.radius { 0.0 } else { forward.angle_between(core - eye) - half_width };
        // An animal is rarer than the school that it swims through.
        let bonus = 0.4 * f32::from(favoured == Some(creature.name)) + 0.6 * f32::from(is_animal);
        (nearness < 1.0 && aside < VIEW_ANGLE && level.solids.is_clear(eye, core))
            .then_some((creature, nearness + aside.max(0.0) / VIEW_ANGLE - bonus))
    });
    scored.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(creature, _)| creature)
}
