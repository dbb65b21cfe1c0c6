//! The inspector's marks on the world. They are flat lines, and show through rock.

use glam::{Quat, Vec2, Vec3};

use crate::engine::geometry::Capsule;
use crate::game::body::Frame;
use crate::game::inspect::Dossier;
use crate::game::weapons::Zone;
use crate::net::client::Client;
use crate::view::camera::Camera;
use crate::view::paint::palette::{AMBER, CORAL, DUSK, FOAM, LAGOON, LURE, MIST};
use crate::view::paint::{Color, Painter};

/// The grid shows within this many metres of a point as far ahead.
const GRID_REACH: f32 = 9.0;
/// Lines are cut off this many metres in front of the eye.
const NEAR: f32 = 0.5;
const CONE_SIDES: usize = 24;

pub struct Markers<'a> {
    pub client: &'a Client,
    pub camera: &'a Camera,
    pub painter: &'a mut Painter,
}

impl Markers<'_> {
    /// Where the body with the id `walker` can stand, or else a diver; and the leaps between.
    pub fn nav_grid(&mut self, walker: Option<u32>) {
        let Client { content, level, .. } = self.client;
        let kind = walker.and_then(|id| content.blueprints.get(self.client.shown().figure(id)?.blueprint));
        let chart = level.chart(kind.and_then(|kind| kind.get::<Frame>()).unwrap_or(&content.diver.frame));
        let (middle, half) = (self.camera.eye + self.camera.forward() * GRID_REACH, chart.cell_width() * 0.4);
        for cell in chart.cells_near(middle, GRID_REACH) {
            let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
            if let [Some(a), Some(b), Some(c), Some(d)] = corners.map(|(x, z)| self.place(cell + Vec3::new(x, 0.0, z)))
            {
                self.painter
                    .polygon(&[a, b, c, d], if level.is_raised(cell) { LURE.fade(0.5) } else { DUSK.fade(0.3) });
            }
        }
        for leap in
            chart.leaps().filter(|leap| leap.from.y < leap.to.y && leap.from.distance(middle) < GRID_REACH * 1.5)
        {
            let peak = leap.from.midpoint(leap.to).with_y(leap.peak);
            self.lines([leap.from, peak, leap.to], 1.5, LURE);
        }
    }

    /// What shots can hit. A weak point has a heavy line, and armour a faint one.
    pub fn hit_shapes(&mut self) {
        let client = self.client;
        let living =
            client.shown().figures.iter().filter(|figure| figure.health > 0.0 && Some(figure.id) != client.body());
        for target in living.filter_map(|figure| figure.target(&client.content)) {
            for (zone, shape) in target.parts() {
                match zone {
                    Zone::Weak => self.capsule(shape, 2.5, AMBER),
                    Zone::Body => self.capsule(shape, 1.2, FOAM),
                    Zone::Armour => self.capsule(shape, 0.8, MIST.fade(0.8)),
                };
            }
        }
    }

    /// Its sight cone and its path, and a ring around it.
    pub fn subject(&mut self, dossier: &Dossier) {
        let Some(figure) = self.client.shown().figure(dossier.id) else { return };
        if let Some((eye, facing, senses)) = dossier.sight {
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
        let way = [figure.position].into_iter().chain(dossier.path.iter().copied());
        self.lines(way.clone(), 4.5, DUSK.fade(0.6));
        self.lines(way, 2.5, LAGOON);
        for &corner in &dossier.path {
            self.place(corner).into_iter().for_each(|place| self.painter.disc(place, 4.0, FOAM));
        }
        self.place(figure.chest(&self.client.content))
            .into_iter()
            .for_each(|place| self.painter.ring(place, 14.0, 2.0, AMBER));
    }

    fn capsule(&mut self, Capsule { from, to, radius }: Capsule, width: f32, color: Color) -> Option<()> {
        let end = |end: Vec3| {
            let middle = self.place(end)?;
            Some((middle, middle.distance(self.place(end + self.camera.right() * radius)?)))
        };
        let ((from, from_radius), (to, to_radius)) = (end(from)?, end(to)?);
        self.painter.ring(from, from_radius, width, color);
        let aside = (to - from).try_normalize()?.perp();
        self.painter.ring(to, to_radius, width, color);
        [aside, -aside]
            .into_iter()
            .for_each(|way| self.painter.line(from + way * from_radius, to + way * to_radius, width, color));
        Some(())
    }

    fn lines(&mut self, points: impl IntoIterator<Item = Vec3, IntoIter: Clone>, width: f32, color: Color) {
        let points = points.into_iter();
        for (from, to) in points.clone().zip(points.skip(1)) {
            let (from_depth, to_depth) = (self.depth(from), self.depth(to));
            let crossing = from.lerp(to, (NEAR * 1.01 - from_depth) / (to_depth - from_depth));
            let visible = |point, depth: f32| self.place(if depth > NEAR { point } else { crossing });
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

    /// Where a point shows, in dp, if it is in front.
    fn place(&self, point: Vec3) -> Option<Vec2> {
        self.camera.place_on(self.painter.screen(), point).filter(|_| self.depth(point) > NEAR)
    }
}
