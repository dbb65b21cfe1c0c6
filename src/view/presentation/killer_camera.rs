//! The camera that flies from a victim to their killer, and stops where it also has the killer's school in view.

use glam::{Quat, Vec3};

use super::boom::{look_at, room, Boom, CameraPose};
use crate::engine::geometry::{direction, smoothstep, yaw_of, Ray};
use crate::view::draw::easing::ease;
use crate::view::frame::spectating::Killer;
use crate::view::frame::view_frame::ViewFrame;

const FLIGHT_SECONDS: f32 = 0.7;
/// The camera stops this many metres from a killer, and this many more for each metre of their chest's height.
const DISTANCE: (f32, f32) = (2.4, 1.6);
/// It stops at least this many metres outside their school.
const SCHOOL_MARGIN: f32 = 3.0;
/// The turns from the victim's side of the killer, and the elevations, that are tried for a clear view, in radians.
const TURNS: [f32; 7] = [0.3, -0.3, 0.9, -0.9, 1.6, -1.6, 3.1];
const ELEVATIONS: [f32; 2] = [0.2, 0.7];
/// How fast it circles once it has arrived, in radians a second.
const DRIFT: f32 = 0.06;

pub struct KillerCamera {
    /// The id of the killer's body.
    pub body: u32,
    seconds: f32,
    /// The killer's chest, smoothed.
    target: Vec3,
    /// From there to where the camera starts, and to where it stops.
    offsets: [Vec3; 2],
    boom: Boom,
}

impl KillerCamera {
    pub fn new(killer: &Killer, frame: &ViewFrame) -> Self {
        let chest = killer.body.chest(frame.content);
        let school = frame.snapshot.cover.schools.iter().find(|school| Some(school.id) == killer.school);
        let distance = DISTANCE.0 + DISTANCE.1 * (chest.y - killer.body.position.y).max(0.6);
        let distance = distance.max(school.map_or(0.0, |school| school.radius + SCHOOL_MARGIN));
        let start = killer.seen_from - chest;
        let ways = ELEVATIONS.into_iter().flat_map(|up| TURNS.map(|turn| direction(yaw_of(start) + turn, up)));
        let openness = |way: Vec3| {
            let is_in_school = school.is_some_and(|school| school.is_within(1.0, chest + way * distance));
            room(&Ray { origin: chest, direction: way }, distance, frame.level) * if is_in_school { 0.7 } else { 1.0 }
        };
        // Of equally open ways, the first is nearest to the victim's own view.
        let best = ways.min_by(|&one, &other| openness(other).total_cmp(&openness(one))).unwrap_or(Vec3::Y);
        let offsets = [start, best * distance];
        Self { body: killer.body.id, seconds: 0.0, target: chest, offsets, boom: Boom::default() }
    }

    /// Advances by one frame. With reduced motion, the camera cuts to its place and stays still.
    pub fn update(&mut self, killer: &Killer, frame: &ViewFrame) -> CameraPose {
        let seconds = frame.seconds * frame.accessibility.motion_scale();
        self.seconds += seconds;
        self.target = self.target.lerp(killer.body.chest(frame.content), ease(0.0, 1.0, 6.0, seconds));
        let flown =
            if frame.accessibility.reduced_motion { 1.0 } else { smoothstep(0.0, FLIGHT_SECONDS, self.seconds) };
        let [start, stop] = self.offsets;
        let stop = Quat::from_rotation_y(self.seconds * DRIFT) * stop;
        // Turning and closing in apart, the flight cannot pass through the killer.
        let way = start.normalize_or(stop).lerp(stop.normalize(), flown).normalize_or(Vec3::Y);
        let offset = way * (start.length().max(1.0) * (1.0 - flown) + stop.length() * flown);
        look_at(self.boom.eye(self.target, offset, frame.level, frame.seconds), self.target)
    }
}
