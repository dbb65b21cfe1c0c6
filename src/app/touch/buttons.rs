//! The five buttons, and where a layout puts them on a screen.

use glam::Vec2;

use crate::app::store::{Spot, TouchLayout};
use crate::view::paint::Rect;

/// The least room between two buttons, in dp.
pub const SPACING: f32 = 8.0;
/// No button comes into this many dp at the top, where the score and the pause mark are.
pub const HEADROOM: f32 = 72.0;
const PAUSE_SIZE: f32 = 48.0;
/// The share of the screen's width, on the moving thumb's side, in which a thumb becomes the stick.
const STICK_SHARE: f32 = 0.42;

/// A button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named for what it does")]
pub enum Control {
    Fire,
    Jump,
    Boost,
    Lure,
    /// Changes to the next weapon.
    Weapon,
}

impl Control {
    /// In the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Fire, Self::Jump, Self::Boost, Self::Lure, Self::Weapon];

    /// Its part of a layout.
    pub fn spot(self, layout: &mut TouchLayout) -> &mut Spot {
        match self {
            Self::Fire => &mut layout.fire,
            Self::Jump => &mut layout.jump,
            Self::Boost => &mut layout.boost,
            Self::Lure => &mut layout.lure,
            Self::Weapon => &mut layout.weapon,
        }
    }
}

/// A round area, in dp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Its middle.
    pub middle: Vec2,
    /// Half its width.
    pub radius: f32,
}

impl Disc {
    /// From its edge to a point; negative inside.
    pub fn distance(self, point: Vec2) -> f32 {
        self.middle.distance(point) - self.radius
    }

    /// The square round it.
    pub fn bounds(self) -> Rect {
        Rect::around(self.middle, Vec2::splat(self.radius * 2.0))
    }
}

/// A layout on one screen. Whatever the layout asks, its buttons are inside the safe area and apart.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// By [`Control`].
    pub buttons: [Disc; 5],
    /// The mark that pauses.
    pub pause: Disc,
    /// The part of the screen that no cutout or corner hides.
    pub safe: Rect,
    left_handed: bool,
}

impl Placed {
    /// Buttons that do not fit are nudged. If that is not enough, the usual layout is used.
    pub fn new(layout: &TouchLayout, safe: Rect) -> Self {
        let usual = TouchLayout { left_handed: layout.left_handed, ..TouchLayout::default() };
        let mut placed = Self::as_asked(*layout, safe);
        if !placed.settle() {
            placed = Self::as_asked(usual, safe);
            placed.settle();
        }
        placed
    }

    /// Where a button is.
    pub fn disc(&self, control: Control) -> Disc {
        self.buttons[control as usize]
    }

    /// The spot that would put a button on `disc`.
    pub fn spot_for(&self, disc: Disc) -> Spot {
        let offset = (disc.middle - self.corner()) * self.inward();
        Spot { aside: offset.x.max(0.0).round(), up: offset.y.max(0.0).round(), size: disc.radius * 2.0 }
    }

    /// The button that a thumb at `point` means. A near miss counts.
    pub fn button_at(&self, point: Vec2) -> Option<Control> {
        let distance = |control: &Control| self.disc(*control).distance(point);
        Control::ALL
            .into_iter()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .filter(|nearest| distance(nearest) < SPACING)
    }

    /// Whether a thumb that lands on `point` is the stick.
    pub fn is_stick_side(&self, point: Vec2) -> bool {
        (point.x - self.corner().x) * self.inward().x > self.safe.size().x * (1.0 - STICK_SHARE)
    }

    /// Where the stick is shown while no thumb is on it.
    pub fn stick_home(&self) -> Vec2 {
        self.corner() + Vec2::new(self.safe.size().x - 108.0, 108.0) * self.inward()
    }

    fn as_asked(mut layout: TouchLayout, safe: Rect) -> Self {
        let pause = Disc { middle: safe.min + SPACING + PAUSE_SIZE / 2.0, radius: PAUSE_SIZE / 2.0 };
        let mut placed = Self { buttons: [pause; 5], pause, safe, left_handed: layout.left_handed };
        placed.buttons = Control::ALL.map(|control| {
            let Spot { aside, up, size } = *control.spot(&mut layout);
            Disc { middle: placed.corner() + Vec2::new(aside, up) * placed.inward(), radius: size / 2.0 }
        });
        placed
    }

    fn corner(&self) -> Vec2 {
        self.safe.at(f32::from(!self.left_handed), 1.0)
    }

    fn inward(&self) -> Vec2 {
        Vec2::new(if self.left_handed { 1.0 } else { -1.0 }, -1.0)
    }

    /// Pushes the buttons inside and apart. Returns whether they came to rest.
    fn settle(&mut self) -> bool {
        let room = Rect { min: self.safe.min + Vec2::Y * HEADROOM, ..self.safe };
        (0..40).any(|_| {
            for disc in &mut self.buttons {
                let inside = room.grow(-disc.radius);
                disc.middle = disc.middle.max(inside.min).min(inside.max);
            }
            let mut at_rest = true;
            for (first, second) in (0..5).flat_map(|first| (0..first).map(move |second| (first, second))) {
                let (one, other) = (self.buttons[first], self.buttons[second]);
                let overlap = SPACING + other.radius - one.distance(other.middle);
                if overlap > 0.0 {
                    let push = (one.middle - other.middle).normalize_or(Vec2::X) * (overlap / 2.0 + 0.5);
                    self.buttons[first].middle += push;
                    self.buttons[second].middle -= push;
                    at_rest = false;
                }
            }
            at_rest
        })
    }
}
