//! The five touch buttons, and where a layout puts them on a screen.

use glam::Vec2;

use crate::app::store::{ButtonPlacement, TouchLayout};
use crate::view::paint::Rect;

/// The least room between two buttons, in dp.
pub const SPACING: f32 = 8.0;
/// The height at the top that buttons keep out of, for the score and the pause button, in dp.
pub const TOP_MARGIN: f32 = 72.0;
const PAUSE_SIZE: f32 = 48.0;
/// The share of the screen's width, on the moving thumb's side, in which a thumb becomes the stick.
const STICK_SHARE: f32 = 0.42;

/// An on-screen button of the touch controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TouchButton {
    Fire,
    Jump,
    Boost,
    Lure,
    /// Changes to the next weapon.
    Weapon,
}

impl TouchButton {
    /// Every button, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Fire, Self::Jump, Self::Boost, Self::Lure, Self::Weapon];

    /// This button's position and size in `layout`.
    pub fn placement_mut(self, layout: &mut TouchLayout) -> &mut ButtonPlacement {
        match self {
            Self::Fire => &mut layout.fire,
            Self::Jump => &mut layout.jump,
            Self::Boost => &mut layout.boost,
            Self::Lure => &mut layout.lure,
            Self::Weapon => &mut layout.weapon,
        }
    }
}

/// A round area of the screen, in dp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub center: Vec2,
    pub radius: f32,
}

impl Circle {
    /// The signed distance from the circle's edge to a point: negative inside.
    pub fn distance(self, point: Vec2) -> f32 {
        self.center.distance(point) - self.radius
    }

    /// The circle's bounding square.
    pub fn bounds(self) -> Rect {
        Rect::around(self.center, Vec2::splat(self.radius * 2.0))
    }
}

/// A touch layout resolved for one screen. Whatever the layout asks, its buttons are inside the safe area and apart.
#[derive(Clone, Copy, Debug)]
pub struct PlacedLayout {
    /// Indexed by [`TouchButton`].
    pub buttons: [Circle; 5],
    pub pause: Circle,
    /// The part of the screen that no cutout or corner hides.
    pub safe_area: Rect,
    left_handed: bool,
}

impl PlacedLayout {
    /// Places `layout`, nudging buttons that do not fit. If that is not enough, the default layout is used.
    pub fn new(layout: &TouchLayout, safe_area: Rect) -> Self {
        let default_layout = TouchLayout { left_handed: layout.left_handed, ..TouchLayout::default() };
        let mut placed = Self::unadjusted(*layout, safe_area);
        if !placed.resolve_overlaps() {
            placed = Self::unadjusted(default_layout, safe_area);
            placed.resolve_overlaps();
        }
        placed
    }

    pub fn circle(&self, button: TouchButton) -> Circle {
        self.buttons[button as usize]
    }

    /// The saved placement that would put a button on `circle`.
    pub fn placement_for(&self, circle: Circle) -> ButtonPlacement {
        let offset = (circle.center - self.corner()) * self.inward();
        ButtonPlacement { aside: offset.x.max(0.0).round(), up: offset.y.max(0.0).round(), size: circle.radius * 2.0 }
    }

    /// The button that a thumb at `point` presses. A near miss counts.
    pub fn button_at(&self, point: Vec2) -> Option<TouchButton> {
        let distance = |button: &TouchButton| self.circle(*button).distance(point);
        TouchButton::ALL
            .into_iter()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .filter(|nearest| distance(nearest) < SPACING)
    }

    /// Whether a thumb that lands on `point` becomes the movement stick.
    pub fn is_stick_side(&self, point: Vec2) -> bool {
        (point.x - self.corner().x) * self.inward().x > self.safe_area.size().x * (1.0 - STICK_SHARE)
    }

    /// Where the stick is shown while no thumb is on it.
    pub fn stick_home(&self) -> Vec2 {
        self.corner() + Vec2::new(self.safe_area.size().x - 108.0, 108.0) * self.inward()
    }

    fn unadjusted(mut layout: TouchLayout, safe_area: Rect) -> Self {
        let pause = Circle { center: safe_area.min + SPACING + PAUSE_SIZE / 2.0, radius: PAUSE_SIZE / 2.0 };
        let mut placed = Self { buttons: [pause; 5], pause, safe_area, left_handed: layout.left_handed };
        placed.buttons = TouchButton::ALL.map(|button| {
            let ButtonPlacement { aside, up, size } = *button.placement_mut(&mut layout);
            Circle { center: placed.corner() + Vec2::new(aside, up) * placed.inward(), radius: size / 2.0 }
        });
        placed
    }

    fn corner(&self) -> Vec2 {
        self.safe_area.at(f32::from(!self.left_handed), 1.0)
    }

    fn inward(&self) -> Vec2 {
        Vec2::new(if self.left_handed { 1.0 } else { -1.0 }, -1.0)
    }

    /// Pushes the buttons inside the safe area and apart. Returns whether they came to rest.
    fn resolve_overlaps(&mut self) -> bool {
        let room = Rect { min: self.safe_area.min + Vec2::Y * TOP_MARGIN, ..self.safe_area };
        (0..40).any(|_| {
            for circle in &mut self.buttons {
                let inside = room.grow(-circle.radius);
                circle.center = circle.center.max(inside.min).min(inside.max);
            }
            let mut at_rest = true;
            for (first, second) in (0..5).flat_map(|first| (0..first).map(move |second| (first, second))) {
                let (one, other) = (self.buttons[first], self.buttons[second]);
                let overlap = SPACING + other.radius - one.distance(other.center);
                if overlap > 0.0 {
                    let push = (one.center - other.center).normalize_or(Vec2::X) * (overlap / 2.0 + 0.5);
                    self.buttons[first].center += push;
                    self.buttons[second].center -= push;
                    at_rest = false;
                }
            }
            at_rest
        })
    }
}
