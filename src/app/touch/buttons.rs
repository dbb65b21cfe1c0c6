//! The touch buttons, and where a layout puts them on a screen.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::app::store::{ButtonPlacement, TouchLayout};
use crate::game::components::{Role, MAX_WEAPONS};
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
    /// A tap marks, and a slide picks a phrase of quick chat.
    Mark,
    /// Fires too, for a finger of the hand that moves.
    SecondFire,
    Reload,
    /// Switches the stick to sneaking wherever the diver is, and back.
    Creep,
    /// Changes to the weapon in this slot.
    Slot(u8),
}

impl TouchButton {
    /// Every button: the six that every layout has, and then those that a player may add.
    pub const ALL: [Self; 9 + MAX_WEAPONS] = [
        Self::Fire,
        Self::Jump,
        Self::Boost,
        Self::Lure,
        Self::Weapon,
        Self::Mark,
        Self::SecondFire,
        Self::Reload,
        Self::Creep,
        Self::Slot(0),
        Self::Slot(1),
        Self::Slot(2),
        Self::Slot(3),
        Self::Slot(4),
        Self::Slot(5),
    ];

    /// This button's position and size in `layout`.
    pub fn placement_mut(self, layout: &mut TouchLayout) -> &mut ButtonPlacement {
        self.entry(layout).0
    }

    /// Whether `layout` has this button. `None` for one that is always there.
    pub fn shown_mut(self, layout: &mut TouchLayout) -> Option<&mut bool> {
        self.entry(layout).1
    }

    fn entry(self, layout: &mut TouchLayout) -> (&mut ButtonPlacement, Option<&mut bool>) {
        let optional = match self {
            Self::Fire => return (&mut layout.fire, None),
            Self::Jump => return (&mut layout.jump, None),
            Self::Boost => return (&mut layout.boost, None),
            Self::Lure => return (&mut layout.lure, None),
            Self::Weapon => return (&mut layout.weapon, None),
            Self::Mark => return (&mut layout.mark, None),
            Self::SecondFire => &mut layout.second_fire,
            Self::Reload => &mut layout.reload,
            Self::Creep => &mut layout.creep,
            Self::Slot(0) => &mut layout.weapon1,
            Self::Slot(1) => &mut layout.weapon2,
            Self::Slot(2) => &mut layout.weapon3,
            Self::Slot(3) => &mut layout.weapon4,
            Self::Slot(4) => &mut layout.weapon5,
            Self::Slot(_) => &mut layout.weapon6,
        };
        (&mut optional.at, Some(&mut optional.shown))
    }

    fn serves(self, role: Role) -> bool {
        match role {
            Role::Armed => true,
            Role::Carrier => !matches!(self, Self::Slot(_) | Self::Boost),
            Role::Hider => self.weapons_needed() == 0,
            Role::Hunter => !matches!(self, Self::Slot(_) | Self::Reload),
        }
    }

    /// How many weapons a diver must have for this button to be of use.
    fn weapons_needed(self) -> u8 {
        match self {
            Self::Jump | Self::Boost | Self::Lure | Self::Creep | Self::Mark => 0,
            Self::Fire | Self::SecondFire | Self::Weapon | Self::Reload => 1,
            Self::Slot(slot) => slot + 1,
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
    /// In the order of [`TouchButton::ALL`]; `None` for a button that is not shown.
    circles: [Option<Circle>; TouchButton::ALL.len()],
    pub pause: Circle,
    /// The part of the screen that no cutout or corner hides.
    pub safe_area: Rect,
    left_handed: bool,
}

impl PlacedLayout {
    /// Places `layout`, nudging buttons that do not fit. If that is not enough, they go to their default places.
    pub fn new(layout: &TouchLayout, safe_area: Rect) -> Self {
        let mut layout = *layout;
        let mut placed = Self::unadjusted(layout, safe_area);
        if !placed.settle() {
            for button in TouchButton::ALL {
                *button.placement_mut(&mut layout) = *button.placement_mut(&mut TouchLayout::default());
            }
            placed = Self::unadjusted(layout, safe_area);
            placed.settle();
        }
        placed
    }

    /// This layout without the buttons that a diver with `count` weapons has no use for. The rest do not move.
    pub fn for_weapons(mut self, count: u8) -> Self {
        for (button, circle) in TouchButton::ALL.into_iter().zip(&mut self.circles) {
            circle.take_if(|_| button.weapons_needed() > count);
        }
        self
    }

    /// This layout without the buttons that a diver in `role` has no use for. The rest do not move.
    pub fn for_role(mut self, role: Role) -> Self {
        for (button, circle) in TouchButton::ALL.into_iter().zip(&mut self.circles) {
            circle.take_if(|_| !button.serves(role));
        }
        self
    }

    /// This layout without one button. The rest do not move.
    pub fn without(mut self, unused: TouchButton) -> Self {
        *self.slot_mut(unused) = None;
        self
    }

    /// The buttons that are shown.
    pub fn buttons(&self) -> impl Iterator<Item = (TouchButton, Circle)> {
        TouchButton::ALL.into_iter().zip(self.circles).filter_map(|(button, circle)| Some((button, circle?)))
    }

    /// Where a button is. One that is not shown has no size.
    pub fn circle(&self, button: TouchButton) -> Circle {
        let found = self.buttons().find(|&(shown, _)| shown == button);
        found.map_or(Circle { center: self.corner(), radius: 0.0 }, |(_, circle)| circle)
    }

    /// The saved placement that would put `button` on `circle`.
    pub fn placement_for(&self, button: TouchButton, circle: Circle) -> ButtonPlacement {
        let (corner, inward) = self.origin_of(button);
        let offset = (circle.center - corner) * inward;
        ButtonPlacement { aside: offset.x.max(0.0).round(), up: offset.y.max(0.0).round(), size: circle.radius * 2.0 }
    }

    /// The button that a thumb at `point` presses. A near miss counts.
    pub fn button_at(&self, point: Vec2) -> Option<TouchButton> {
        let distances = self.buttons().map(|(button, circle)| (button, circle.distance(point)));
        let (nearest, distance) = distances.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (distance < SPACING).then_some(nearest)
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
        let mut placed = Self { circles: Default::default(), pause, safe_area, left_handed: layout.left_handed };
        placed.circles = TouchButton::ALL.map(|button| {
            let ((&mut ButtonPlacement { aside, up, size }, shown), (corner, inward)) =
                (button.entry(&mut layout), placed.origin_of(button));
            let circle = Circle { center: corner + Vec2::new(aside, up) * inward, radius: size / 2.0 };
            shown.is_none_or(|shown| *shown).then_some(circle)
        });
        placed
    }

    /// The corner from which a button's placement is measured, and the signs of the way inward from it.
    fn origin_of(&self, button: TouchButton) -> (Vec2, Vec2) {
        let side = Self { left_handed: self.left_handed ^ (button == TouchButton::SecondFire), ..*self };
        (side.corner(), side.inward())
    }

    fn corner(&self) -> Vec2 {
        self.safe_area.at(f32::from(!self.left_handed), 1.0)
    }

    fn inward(&self) -> Vec2 {
        Vec2::new(if self.left_handed { 1.0 } else { -1.0 }, -1.0)
    }

    fn slot_mut(&mut self, button: TouchButton) -> &mut Option<Circle> {
        &mut self.circles[TouchButton::ALL.iter().position(|&known| known == button).unwrap_or_default()]
    }

    /// Where buttons may lie.
    fn room(&self) -> Rect {
        Rect { min: self.safe_area.min + Vec2::Y * TOP_MARGIN, ..self.safe_area }
    }

    /// Parts the other buttons, and gives the mark button the free place nearest to its own. Returns whether all fit.
    fn settle(&mut self) -> bool {
        let Some(mark) = self.slot_mut(TouchButton::Mark).take() else { return false };
        let (at_rest, inside) = (self.resolve_overlaps(), self.room().grow(-mark.radius));
        let ring = |step: u8| {
            (0..24_u8).map(move |turn| Vec2::from_angle(f32::from(turn) * TAU / 24.0) * f32::from(step) * 4.0)
        };
        let mut places = (0..80).flat_map(ring).map(|offset| (mark.center + offset).max(inside.min).min(inside.max));
        let free = places.find(|&at| self.buttons().all(|(_, other)| other.distance(at) >= SPACING + mark.radius));
        *self.slot_mut(TouchButton::Mark) = Some(Circle { center: free.unwrap_or(mark.center), ..mark });
        at_rest && free.is_some()
    }

    /// Pushes the buttons inside the safe area and apart. Returns whether they came to rest.
    fn resolve_overlaps(&mut self) -> bool {
        let room = self.room();
        (0..40).any(|_| {
            for circle in self.circles.iter_mut().flatten() {
                let inside = room.grow(-circle.radius);
                circle.center = circle.center.max(inside.min).min(inside.max);
            }
            let mut at_rest = true;
            for (first, second) in
                (0..self.circles.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                let Ok([Some(one), Some(other)]) = self.circles.get_disjoint_mut([first, second]) else { continue };
                let overlap = SPACING + other.radius - one.distance(other.center);
                if overlap > 0.0 {
                    let push = (one.center - other.center).normalize_or(Vec2::X) * (overlap / 2.0 + 0.5);
                    one.center += push;
                    other.center -= push;
                    at_rest = false;
                }
            }
            at_rest
        })
    }
}
