//! Holds the sprites of a frame to a total area on the screen, since every layer of them is shaded and blended.
//!
//! Over the budget, the largest soft sprites are narrowed to one common area. Nothing is dropped or pops, and what is
//! small, such as a spark or a distant lamp, is never touched.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::view::draw::camera::{Camera, NEAR};
use crate::view::draw::draw_list::{Sprite, SpriteShape};

/// No sprite is narrowed to less than this share of the screen.
const LEAST_AREA: f32 = 0.01;
const BISECTION_STEPS: usize = 10;

#[derive(Default)]
pub struct SpriteBudget {
    sprites: Vec<Sprite>,
    /// The share of the screen that each sprite covers.
    areas: Vec<f32>,
}

impl SpriteBudget {
    /// Those of `sprites` that are on the screen, in their order, covering it `screens` times at most.
    pub fn fit(&mut self, sprites: impl Iterator<Item = Sprite>, camera: &Camera, screens: f32) -> &[Sprite] {
        self.sprites.clear();
        self.areas.clear();
        for (sprite, area) in sprites.map(|sprite| (sprite, screen_area(&sprite, camera))).filter(|it| it.1 > 0.0) {
            self.sprites.push(sprite);
            self.areas.push(area);
        }
        let total = |cap: f32| -> f32 {
            let capped = |(sprite, &area): (&Sprite, &f32)| if is_soft(sprite) { area.min(cap) } else { area };
            self.sprites.iter().zip(&self.areas).map(capped).sum()
        };
        if total(1.0) > screens {
            let cap = greatest_fraction(|cap| total(cap) <= screens).max(LEAST_AREA);
            for (sprite, _) in self.sprites.iter_mut().zip(&self.areas).filter(|(it, &area)| is_soft(it) && area > cap)
            {
                *sprite =
                    sprite.narrowed(greatest_fraction(|factor| screen_area(&sprite.narrowed(factor), camera) <= cap));
            }
        }
        &self.sprites
    }
}

/// The size of a ring, a beam or a shield tells the player something, so those keep theirs.
fn is_soft(sprite: &Sprite) -> bool {
    matches!(sprite.shape(), SpriteShape::Glow | SpriteShape::Puff | SpriteShape::Shaft)
}

/// The greatest number from 0 to 1 that `fits`, by bisection.
fn greatest_fraction(fits: impl Fn(f32) -> bool) -> f32 {
    (1..=BISECTION_STEPS).map(|step| 0.5_f32.powi(step as i32)).fold(0.0, |low, step| {
        if fits(low + step) {
            low + step
        } else {
            low
        }
    })
}

/// The share of the screen that a sprite's quad covers, as `sprite.glsl` places it.
fn screen_area(sprite: &Sprite, camera: &Camera) -> f32 {
    let to_view = camera.rotation.inverse();
    let (centre, radius) = (to_view * (sprite.centre() - camera.eye), sprite.radius());
    // In this space the frustum's sides are where x or y equals z.
    let stretch = |point: Vec3| point / camera.tan_half_fov.extend(-1.0);
    if sprite.axis() == Vec3::ZERO {
        let corner =
            |side: f32| (stretch(centre + Vec3::new(side, side, 0.0)).xy() / -centre.z).clamp(Vec2::NEG_ONE, Vec2::ONE);
        return if -centre.z > NEAR { (corner(radius) - corner(-radius)).element_product() / 4.0 } else { 0.0 };
    }
    let axis = to_view * sprite.axis();
    let side = axis.cross(centre).normalize_or_zero() * radius;
    clipped_area([centre - axis - side, centre - axis + side, centre + axis + side, centre + axis - side].map(stretch))
}

/// Clips a quad to the frustum, by Sutherland and Hodgman's method, and measures what is left.
fn clipped_area(quad: [Vec3; 4]) -> f32 {
    const PLANES: [(Vec3, f32); 5] = [
        (Vec3::Z, NEAR),
        (Vec3::new(1.0, 0.0, 1.0), 0.0),
        (Vec3::new(-1.0, 0.0, 1.0), 0.0),
        (Vec3::new(0.0, 1.0, 1.0), 0.0),
        (Vec3::new(0.0, -1.0, 1.0), 0.0),
    ];
    // A plane adds one corner to a convex polygon. The rest is room for rounding.
    let (mut corners, mut count) = ([Vec3::ZERO; 16], quad.len());
    corners[..count].copy_from_slice(&quad);
    for (normal, offset) in PLANES {
        let (before, edges) = (corners, std::mem::take(&mut count));
        for (from, to) in (0..edges).map(|edge| (before[edge], before[(edge + 1) % edges])) {
            let [here, there] = [from, to].map(|corner| normal.dot(corner) - offset);
            let crossing = ((here > 0.0) != (there > 0.0)).then(|| from.lerp(to, here / (here - there)));
            for corner in [(here > 0.0).then_some(from), crossing].into_iter().flatten().take(corners.len() - count) {
                corners[count] = corner;
                count += 1;
            }
        }
    }
    let projected = |index: usize| corners[index % count].xy() / corners[index % count].z;
    (0..count).map(|index| projected(index).perp_dot(projected(index + 1))).sum::<f32>().abs() / 8.0
}

#[cfg(test)]
mod tests {
    use glam::Vec4;

    use super::*;
    use crate::engine::random::Random;

    fn any_camera(random: &mut Random) -> Camera {
        Camera::new(random.in_ball() * 20.0, [random.signed() * 3.0, random.signed(), random.signed()], 1.2, 2.2)
    }

    fn any_sprite(shape: SpriteShape, camera: &Camera, random: &mut Random) -> Sprite {
        let (centre, radius) = (camera.eye + random.in_ball() * 12.0, random.unit().powi(3) * 5.0 + 0.01);
        match shape {
            SpriteShape::Shaft => Sprite::between(shape, centre, centre + random.in_ball() * 25.0, radius, Vec4::ONE),
            _ => Sprite::round(shape, centre, radius, Vec4::ONE),
        }
    }

    /// The share of a grid of rays through the screen that hit the sprite's quad.
    fn traced_area(sprite: &Sprite, camera: &Camera) -> f32 {
        let (offset, is_round) = (sprite.centre() - camera.eye, sprite.axis() == Vec3::ZERO);
        let along = if is_round { camera.rotation * Vec3::Y * sprite.radius() } else { sprite.axis() };
        let across = if is_round { camera.right() } else { along.cross(offset).normalize() } * sprite.radius();
        let hits = |index: &u32| {
            let place = (Vec2::new((index % 80) as f32, (index / 80) as f32) + 0.5) / 40.0 - 1.0;
            let (ray, normal) = (camera.rotation * (place * camera.tan_half_fov).extend(-1.0), along.cross(across));
            let depth = offset.dot(normal) / ray.dot(normal);
            depth > NEAR
                && [along, across].iter().all(|side| (ray * depth - offset).dot(*side).abs() < side.length_squared())
        };
        (0..6400).filter(hits).count() as f32 / 6400.0
    }

    #[test]
    fn the_area_of_any_sprite_is_what_rays_through_the_screen_find() {
        let (mut random, mut large) = (Random::new(16), 0);
        for shape in [SpriteShape::Glow, SpriteShape::Shaft].repeat(300) {
            let camera = any_camera(&mut random);
            let sprite = any_sprite(shape, &camera, &mut random);
            let (area, traced) = (screen_area(&sprite, &camera), traced_area(&sprite, &camera));
            assert!((area - traced).abs() < 0.02, "{area} and {traced} for {sprite:?}");
            large += usize::from(area > 0.1);
        }
        assert!(large > 20, "{large}");
    }

    #[test]
    fn a_crowd_of_glows_fills_the_budget_and_no_more_and_only_large_soft_ones_shrink() {
        let (mut random, mut budget) = (Random::new(17), SpriteBudget::default());
        for _ in 0..20 {
            let camera = any_camera(&mut random);
            let shapes = [SpriteShape::Glow, SpriteShape::Shaft, SpriteShape::Puff].repeat(150);
            let mut all = Vec::from_iter(shapes.into_iter().map(|shape| any_sprite(shape, &camera, &mut random)));
            all.push(Sprite::round(SpriteShape::Ring, camera.eye + camera.forward() * 3.0, 2.0, Vec4::ONE));
            all.retain(|sprite| screen_area(sprite, &camera) > 0.0);
            let fitted = budget.fit(all.iter().copied(), &camera, 2.5).to_vec();
            let total: f32 = fitted.iter().map(|sprite| screen_area(sprite, &camera)).sum();
            assert!((2.35..=2.501).contains(&total) && fitted.len() == all.len(), "{total}");
            for (before, after) in all.iter().zip(&fitted) {
                let keeps_size = !is_soft(before) || screen_area(before, &camera) <= LEAST_AREA;
                assert!(after.radius() == before.radius() || !keeps_size && after.radius() > 0.0);
            }
            let unlimited = budget.fit(all.iter().copied(), &camera, 1e3);
            assert!(unlimited.iter().zip(&all).all(|(after, before)| after.radius() == before.radius()));
        }
    }
}
