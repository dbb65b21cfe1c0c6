//! Why one fish swims as it does, worked out with the same rules that step it.

use glam::Vec3;

use super::senses::{softened_square, Senses};
use super::steering::Steering;
use super::{Fish, Flock, Surroundings};

/// What one fish sees, and the velocity that each rule asks of it, in m/s.
#[derive(Clone, Debug)]
pub struct Insight {
    /// The fish.
    pub fish: Fish,
    /// How far it sees, in metres.
    pub sight: f32,
    /// Where the fish of its school that it sees are.
    pub neighbours: Vec<Vec3>,
    /// To keep its station in the school's shape.
    pub following: Vec3,
    /// For separation, alignment and cohesion.
    pub company: Vec3,
    /// To get away from threats.
    pub flight: Vec3,
    /// Each probe for solids in order, from the fish to its end, and whether it was clear.
    pub probes: Vec<(Vec3, bool)>,
}

impl Flock {
    /// Looks into the fish of `school` whose variety is nearest to this.
    pub fn inspect(&self, school: usize, variety: f32, surroundings: &Surroundings) -> Option<Insight> {
        let difference = |other: f32| (other - variety).abs();
        let mut fish = self
            .fish
            .get(school)?
            .iter()
            .min_by(|one, other| difference(one.variety).total_cmp(&difference(other.variety)))?;
        let (own, before) = (&self.schools[school].school, Fish::from(fish));
        let (mut senses, mut neighbours) = (Senses::new(0.0), Vec::new());
        for (index, sorted) in self.schools.iter().enumerate() {
            let wariness = own.wariness_of(&sorted.school);
            for other in self
                .fish(index)
                .filter(|other| other.position.distance(before.position) < own.manners.sight.max(wariness.range))
            {
                let offset = other.position - before.position;
                if index != school {
                    senses.add_stranger(&wariness, offset.into());
                } else if offset.length() < own.manners.sight {
                    senses.add_mate(&own.manners, offset.into(), softened_square(offset.into()), other.velocity);
                    neighbours.extend((offset != Vec3::ZERO).then_some(other.position));
                }
            }
        }

        // The wishes do not depend on the length of the step.
        let steering = Steering { school: own, surroundings, seconds: 1.0 / 60.0 };
        let (following, company) = (steering.keep_station(&mut fish), steering.keep_company(&fish, &senses));
        let wish = surroundings
            .threats
            .iter()
            .fold(following + company, |wish, threat| steering.flee(&mut fish, threat, wish));
        // With no room to count on, it probes now.
        let mut probes = Vec::new();
        fish.room = 0.0;
        steering.avoid_solids(&mut fish, wish, |way, is_clear| probes.push((way, is_clear)));
        let flight = (wish - following - company).into();
        Some(Insight {
            fish: before,
            sight: own.manners.sight,
            neighbours,
            following: following.into(),
            company: company.into(),
            flight,
            probes,
        })
    }
}
