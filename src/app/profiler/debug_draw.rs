//! The inspector's debug drawing: the navigation grid, hitboxes, sight cones and paths, as 2D lines that show through
//! rock.

use glam::{Quat, Vec2, Vec3};

use crate::engine::geometry::Capsule;
use crate::game::components::{Frame, HitZone};
use crate::game::tools::Inspection;
use crate::net::client::Client;
use crate::view::draw::camera::Camera;
use crate::view::paint::palette::{AMBER, CORAL, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Color, Painter};

/// The navigation grid is drawn within this many metres of the point that is as far ahead of the camera.
const GRID_RADIUS: f32 = 9.0;
/// The near plane at which lines are clipped, in metres.
const NEAR: f32 = 0.5;
const CONE_SIDES: usize = 24;

pub struct DebugDraw<'a> {
    pub client: &'a Client,
    pub camera: &'a Camera,
    pub painter: &'a mut Painter,
}

impl DebugDraw<'_> {
    /// Draws the walkable cells and the leaps for the size of the entity `walker`, or else for a diver's.
    pub fn nav_grid(&mut self, walker: Option<u32>) {
        let Client { content, level, .. } = self.client;
        let kind = walker.and_then(|id| content.blueprints.get(self.client.interpolated().entity(id)?.blueprint));
        let grid = level.nav_grid(kind.and_then(|kind| kind.get::<Frame>()).unwrap_or(&content.diver.frame));
        let (middle, half) = (self.camera.eye + self.camera.forward() * GRID_RADIUS, grid.cell_width() * 0.4);
        for cell in grid.cells_near(middle, GRID_RADIUS) {
            let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
            if let [Some(a), Some(b), Some(c), Some(d)] =
                corners.map(|(x, z)| self.project(cell + Vec3::new(x, 0.0, z)))
            {
                self.painter
                    .polygon(&[a, b, c, d], if level.is_raised(cell) { LURE.fade(0.5) } else { DUSK.fade(0.3) });
            }
        }
        for leap in
            grid.leaps().filter(|leap| leap.from.y < leap.to.y && leap.from.distance(middle) < GRID_RADIUS * 1.5)
        {
            let peak = leap.from.midpoint(leap.to).with_y(leap.peak);
            self.lines([leap.from, peak, leap.to], 1.5, LURE);
        }
    }

    /// Draws every living entity's hitboxes. A weak point has a heavy line, and armour a faint one.
    pub fn hitboxes(&mut self) {
        let client = self.client;
        let living = client
            .interpolated()
            .entities
            .iter()
            .filter(|entity| entity.health > 0.0 && Some(entity.id) != client.body_id());
        for target in living.filter_map(|entity| entity.target(&client.content)) {
            for (zone, shape) in target.hitboxes() {
                match zone {
                    HitZone::Weak => self.capsule(shape, 2.5, AMBER),
                    HitZone::Body => self.capsule(shape, 1.2, FOAM),
                    HitZone::Armour => self.capsule(shape, 0.8, MIST.fade(0.8)),
                };
            }
        }
    }

    /// Draws the inspected entity's sight cone and path, and a ring around it.
    pub fn subject(&mut self, inspection: &Inspection) {
        let Some(entity) = self.client.interpolated().entity(inspection.id) else { return };
        if let Some((eye, facing, senses)) = inspection.sight {
            let edge = Quat::from_axis_angle(facing.any_orthonormal_vector(), senses.field_of_view.to_radians() / 2.0)
                * facing;
            let rim = |side: usize| {
                let turn = Quat::from_axis_angle(facing, side as f32 / CONE_SIDES as f32 * std::f32::consts::TAU);
                eye + turn * edge * senses.sight_range
            };
            self.lines((0..=CONE_SIDES).map(rim), 1.5, CORAL);
            (0..CONE_SIDES).step_by(3).for_each(|side| self.lines([eye, rim(side)], 1.0, CORAL.fade(0.7)));
            self.lines([eye, eye + facing * 2.0], 2.5, CORAL);
        }
        let route = [entity.position].into_iter().chain(inspection.path.iter().copied());
        self.lines(route.clone(), 4.5, DUSK.fade(0.6));
        self.lines(route, 2.5, LAGOON);
        for &corner in &inspection.path {
            if let Some(point) = self.project(corner) {
                self.painter.disc(point, 4.0, FOAM);
            }
        }
        if let Some(point) = self.project(entity.chest(&self.client.content)) {
            self.painter.ring(point, 14.0, 2.0, AMBER);
        }
    }

    fn capsule(&mut self, Capsule { from, to, radius }: Capsule, width: f32, color: Color) -> Option<()> {
        let end = |end: Vec3| {
            let middle = self.project(end)?;
            Some((middle, middle.distance(self.project(end + self.camera.right() * radius)?)))
        };
        let ((from, from_radius), (to, to_radius)) = (end(from)?, end(to)?);
        self.painter.ring(from, from_radius, width, color);
        let aside = (to - from).try_normalize()?.perp();
        self.painter.ring(to, to_radius, width, color);
        for side in [aside, -aside] {
            self.painter.line(from + side * from_radius, to + side * to_radius, width, color);
        }
        Some(())
    }

    fn lines(&mut self, points: impl IntoIterator<Item = Vec3, IntoIter: Clone>, width: f32, color: Color) {
        let points = points.into_iter();
        for (from, to) in points.clone().zip(points.skip(1)) {
            let (from_depth, to_depth) = (self.depth(from), self.depth(to));
            let crossing = from.lerp(to, (NEAR * 1.01 - from_depth) / (to_depth - from_depth));
            let visible = |point, depth: f32| self.project(if depth > NEAR { point } else { crossing });
            if let Some((from, to)) =
                visible(from, from_depth).zip(visible(to, to_depth)).filter(|_| from_depth.max(to_depth) > NEAR)
            {
                self.painter.line(from, to, width, color);
            }
        }
    }

    fn depth(&self, point: Vec3) -> f32 {
        (point - self.camera.eye).dot(self.camera.forward())
    }

    /// The screen position of `point`, in dp, if it is in front of the near plane.
    fn project(&self, point: Vec3) -> Option<Vec2> {
        self.camera.project_to_screen(self.painter.screen(), point).filter(|_| self.depth(point) > NEAR)
    }
}
