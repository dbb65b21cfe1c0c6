//! Tessellates shapes into triangles. Each has a feathered rim one pixel wide, so edges are antialiased with or without
//! multisampling.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::atlas::COLOR_ATLAS_SIZE;
use super::{Color, Fill, Painter, Rect};

/// A larger picture is rendered at this size and stretched, so that sixteen fit in the atlas on any screen.
const MAX_PICTURE_PX: usize = COLOR_ATLAS_SIZE / 4 - 16;

const CLEAR: [u8; 4] = [0; 4];
/// How far the straight segments of a tessellated curve may stray from it.
const CURVE_TOLERANCE_PX: f32 = 0.1;

impl Painter {
    /// Fills a rectangle, with hard edges so that neighbours meet without a seam.
    pub fn rect(&mut self, area: Rect, fill: impl Into<Fill>) {
        let (fill, first) = (fill.into(), self.mesh.next_index());
        for corner in [area.min, area.at(1.0, 0.0), area.max, area.at(0.0, 1.0)] {
            self.mesh.vertex(self.to_px(corner).round(), self.vertex_color(fill.at(corner)));
        }
        self.mesh.quad([first, first + 1, first + 2, first + 3]);
    }

    /// Fills a rectangle with round corners.
    pub fn rounded(&mut self, area: Rect, radius: f32, fill: impl Into<Fill>) {
        self.polygon(&self.rounded_path(self.snapped(area), radius), fill);
    }

    /// Draws a line of `width` just inside the edge of a rectangle with round corners.
    pub fn outline(&mut self, area: Rect, radius: f32, width: f32, fill: impl Into<Fill>) {
        let width = (width * self.px_per_dp).round().max(1.0) / self.px_per_dp;
        let path = self.rounded_path(self.snapped(area).grow(-width / 2.0), radius - width / 2.0);
        self.stroke(&path, true, width, fill.into());
    }

    /// Draws a shadow or halo: full `color` at `blur` inside the edge of `area`, and none at `blur` outside.
    pub fn glow(&mut self, area: Rect, blur: f32, color: Color) {
        let path = self.rounded_path(area, blur);
        self.fill_convex(&path, 2.0 * blur * self.px_per_dp, color.into());
    }

    /// Fills a circle.
    pub fn disc(&mut self, center: Vec2, radius: f32, fill: impl Into<Fill>) {
        self.polygon(&self.circle_path(center, radius), fill);
    }

    /// Draws a circle. `radius` reaches the middle of the line.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, fill: impl Into<Fill>) {
        self.stroke(&self.circle_path(center, radius), true, width, fill.into());
    }

    /// Draws the part of a ring from the angle `start` through `sweep`, which may be negative.
    pub fn arc(&mut self, center: Vec2, radius: f32, start: f32, sweep: f32, width: f32, fill: impl Into<Fill>) {
        let path: Vec<Vec2> = self.arc_path(center, radius, start, sweep).collect();
        self.stroke(&path, false, width, fill.into());
    }

    /// Draws a straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, fill: impl Into<Fill>) {
        self.polyline(&[from, to], width, fill);
    }

    /// Draws straight lines through `points`, with mitred joints.
    pub fn polyline(&mut self, points: &[Vec2], width: f32, fill: impl Into<Fill>) {
        self.stroke(points, false, width, fill.into());
    }

    /// Fills a convex polygon, whose corners may run either way round.
    pub fn polygon(&mut self, corners: &[Vec2], fill: impl Into<Fill>) {
        self.fill_convex(corners, 1.0, fill.into());
    }

    /// Draws a square picture, which is kept under `key`. `render` gets the side in pixels, and returns rows of
    /// premultiplied RGBA.
    pub fn picture(&mut self, key: u64, center: Vec2, side: f32, render: impl FnOnce(usize) -> Vec<[u8; 4]>) {
        let side_px = ((side * self.px_per_dp) as usize).max(1);
        if let Some(texels) = self.atlas.picture(key, side_px.min(MAX_PICTURE_PX), render) {
            let size_px = Vec2::splat(side_px as f32);
            self.mesh.stretched_sprite(
                (self.to_px(center) - size_px / 2.0).round(),
                size_px,
                texels,
                self.vertex_color(Color::hex(0xffffff)),
            );
        }
    }

    fn fill_convex(&mut self, path: &[Vec2], feather_px: f32, fill: Fill) {
        if path.len() < 3 {
            return;
        }
        let winding: f32 = path.windows(2).map(|edge| (edge[0] - path[0]).perp_dot(edge[1] - path[0])).sum();
        let (first, count) = (self.mesh.next_index(), path.len() as u32);
        for (index, &point) in path.iter().enumerate() {
            let inward = mitre(path, index, true) * winding.signum() * feather_px / 2.0;
            self.mesh.vertex(self.to_px(point) + inward, self.vertex_color(fill.at(point)));
            self.mesh.vertex(self.to_px(point) - inward, CLEAR);
        }
        for index in 0..count {
            let (here, next) = (first + 2 * index, first + 2 * ((index + 1) % count));
            self.mesh.quad([here, next, next + 1, here + 1]);
            if index > 0 && next != first {
                self.mesh.indices.extend([first, here, next]);
            }
        }
    }

    /// Tessellates a line along `path`. Each point becomes four vertices across the line: rim, core, core, rim.
    fn stroke(&mut self, path: &[Vec2], closed: bool, width: f32, fill: Fill) {
        if path.len() < 2 {
            return;
        }
        let width_px = width * self.px_per_dp;
        let core_px = (width_px - 1.0).max(0.0) / 2.0;
        let (first, count) = (self.mesh.next_index(), path.len() as u32);
        for (index, &point) in path.iter().enumerate() {
            let side = mitre(path, index, closed);
            // An open end is pulled in by half a pixel, and its rim reaches as far out.
            let beyond = match index {
                0 if !closed => side.perp() / 2.0,
                _ if !closed && index == path.len() - 1 => -side.perp() / 2.0,
                _ => Vec2::ZERO,
            };
            // A line thinner than a pixel gets fainter instead.
            let color = self.vertex_color(fill.at(point).fade(width_px.min(1.0)));
            let center = self.to_px(point);
            self.mesh.vertex(center + beyond - side * (core_px + 1.0), CLEAR);
            self.mesh.vertex(center - beyond - side * core_px, color);
            self.mesh.vertex(center - beyond + side * core_px, color);
            self.mesh.vertex(center + beyond + side * (core_px + 1.0), CLEAR);
        }
        for index in 0..count - u32::from(!closed) {
            let (here, next) = (first + 4 * index, first + 4 * ((index + 1) % count));
            (0..3).for_each(|band| self.mesh.quad([here + band, next + band, next + band + 1, here + band + 1]));
        }
        if !closed {
            for end in [first, first + 4 * (count - 1)] {
                self.mesh.quad([end, end + 1, end + 2, end + 3]);
            }
        }
    }

    /// `area` with its edges moved to pixel boundaries, where they are sharpest.
    fn snapped(&self, area: Rect) -> Rect {
        let snap = |point| self.to_px(point).round() / self.px_per_dp - self.offset;
        Rect { min: snap(area.min), max: snap(area.max) }
    }

    fn rounded_path(&self, area: Rect, radius: f32) -> Vec<Vec2> {
        if area.size().min_element() <= 0.0 {
            return Vec::new();
        }
        // Just short of half, so that the arcs of a pill do not share their end points.
        let radius = radius.min(area.size().min_element() * 0.499);
        let inner = area.grow(-radius.max(0.0));
        let centers = [inner.max, inner.at(0.0, 1.0), inner.min, inner.at(1.0, 0.0)];
        if radius <= 0.0 {
            return centers.to_vec();
        }
        (0..4).flat_map(|turn| self.arc_path(centers[turn], radius, turn as f32 * FRAC_PI_2, FRAC_PI_2)).collect()
    }

    fn circle_path(&self, center: Vec2, radius: f32) -> Vec<Vec2> {
        self.arc_path(center, radius, 0.0, TAU).skip(1).collect()
    }

    fn arc_path(&self, center: Vec2, radius: f32, start: f32, sweep: f32) -> impl Iterator<Item = Vec2> {
        let step = (8.0 * CURVE_TOLERANCE_PX / (radius * self.px_per_dp).max(1.0)).sqrt();
        let pieces = ((sweep.abs() / step).ceil() as u32).clamp(1, 256);
        (0..=pieces).map(move |piece| center + radius * Vec2::from_angle(start + sweep * piece as f32 / pieces as f32))
    }
}

/// The mitre offset at a corner, which moves both of its edges one unit to their right. It is limited, so that a sharp
/// corner grows no spike.
fn mitre(path: &[Vec2], index: usize, closed: bool) -> Vec2 {
    let count = path.len();
    let normal_after = |start: usize| (path[(start + 1) % count] - path[start]).normalize_or_zero().perp();
    match index {
        0 if !closed => normal_after(0),
        _ if !closed && index == count - 1 => normal_after(index - 1),
        _ => {
            let mean = (normal_after((index + count - 1) % count) + normal_after(index)) / 2.0;
            mean / mean.length_squared().max(0.2)
        }
    }
}
