//! Axis-aligned rectangles, and layout by cutting strips off them.

use glam::Vec2;

/// An axis-aligned rectangle, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// A rectangle from its centre and its size.
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point at fractions of the way `across` and `down`.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * Vec2::new(across, down)
    }

    pub fn center(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// This rectangle, smaller by `x` on the left and right and by `y` above and below.
    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + Vec2::new(x, y), max: self.max - Vec2::new(x, y) }
    }

    /// This rectangle, larger by `margin` on every side.
    pub fn grow(self, margin: f32) -> Self {
        self.inset(-margin, -margin)
    }

    /// Removes a strip from the top and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self::new(self.min, self.size().with_y(height));
        self.min.y += height;
        strip
    }

    /// Removes a strip from the bottom and returns it.
    pub fn cut_bottom(&mut self, height: f32) -> Self {
        self.max.y -= height;
        Self::new(self.at(0.0, 1.0), self.size().with_y(height))
    }

    /// Removes a strip from the left and returns it.
    pub fn cut_left(&mut self, width: f32) -> Self {
        let strip = Self::new(self.min, self.size().with_x(width));
        self.min.x += width;
        strip
    }

    /// Removes a strip from the right and returns it.
    pub fn cut_right(&mut self, width: f32) -> Self {
        self.max.x -= width;
        Self::new(self.at(1.0, 0.0), self.size().with_x(width))
    }

    /// Removes a strip from the top, with `gap` below it, and returns the strip.
    pub fn cut_row(&mut self, height: f32, gap: f32) -> Self {
        self.cut_top(height + gap).cut_top(height)
    }

    /// Splits into equal columns with `gap` between them.
    pub fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let step = (self.size().x + gap) / N as f32;
        std::array::from_fn(|index| Self::new(self.min + Vec2::X * step * index as f32, self.size().with_x(step - gap)))
    }
}
