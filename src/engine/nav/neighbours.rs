//! Who is near whom: points sorted into square buckets, afresh each tick.

use glam::{IVec2, Vec2};

/// The most neighbours that one body heeds.
pub const MAX_NEIGHBOURS: usize = 10;
/// However far points are scattered, there are no more than about this many buckets for each.
const BUCKETS_PER_POINT: f32 = 8.0;

/// A grid of points. It allocates only when it is given more than ever before.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    origin: Vec2,
    buckets_per_metre: f32,
    size: IVec2,
    /// Where each bucket begins in `entries`, row by row, and then where the last ends.
    starts: Vec<u32>,
    /// Each point and its number.
    entries: Vec<(Vec2, u32)>,
}

/// The numbers of up to [`MAX_NEIGHBOURS`] points, nearest first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nearest {
    ranked: [(f32, u32); MAX_NEIGHBOURS],
    count: usize,
}

impl Nearest {
    /// Keeps a point if it is among the nearest so far. Of two that tie, the earlier offer stays ahead.
    #[inline]
    pub fn offer(&mut self, number: usize, distance: f32) {
        if distance >= self.to_beat() {
            return;
        }
        self.count = (self.count + 1).min(MAX_NEIGHBOURS);
        let mut place = self.count - 1;
        while place > 0 && self.ranked[place - 1].0 > distance {
            self.ranked[place] = self.ranked[place - 1];
            place -= 1;
        }
        self.ranked[place] = (distance, number as u32);
    }

    /// What an offer must be nearer than. It is infinite until the list is full.
    #[inline]
    pub fn to_beat(&self) -> f32 {
        if self.count == MAX_NEIGHBOURS {
            self.ranked[MAX_NEIGHBOURS - 1].0
        } else {
            f32::INFINITY
        }
    }

    /// Nearest first.
    pub fn numbers(&self) -> impl Iterator<Item = usize> + '_ {
        self.ranked[..self.count].iter().map(|&(_, number)| number as usize)
    }
}

impl Neighbours {
    /// Sorts `points` into buckets that are at least `width` metres wide.
    pub fn rebuild(&mut self, points: impl ExactSizeIterator<Item = Vec2> + Clone, width: f32) {
        let (min, max) = points.clone().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let (span, most) = ((max - min).max(Vec2::ZERO), (points.len() as f32 * BUCKETS_PER_POINT).sqrt().max(1.0));
        (self.origin, self.buckets_per_metre) = (min, width.max(span.max_element() / most).recip());
        self.size = (span * self.buckets_per_metre).as_ivec2() + 1;

        // A counting sort. Each count sits two places on, so that filling the buckets leaves their starts behind.
        self.starts.clear();
        self.starts.reserve((most as usize + 2).pow(2));
        self.starts.resize(self.size.element_product() as usize + 2, 0);
        for point in points.clone() {
            let bucket = self.index(self.bucket(point));
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.entries.resize(points.len(), (Vec2::ZERO, 0));
        for (point, number) in points.zip(0..) {
            let next = self.index(self.bucket(point)) + 1;
            self.entries[self.starts[next] as usize] = (point, number);
            self.starts[next] += 1;
        }
    }

    /// Calls `visit` with the number and the squared distance of each point within `range` of `middle`.
    #[inline]
    pub fn within(&self, middle: Vec2, range: f32, mut visit: impl FnMut(usize, f32)) {
        let (min, max) = (self.bucket(middle - range), self.bucket(middle + range));
        for row in min.y..=max.y {
            let (first, last) = (self.index(min.with_y(row)), self.index(max.with_y(row)));
            for &(point, number) in &self.entries[self.starts[first] as usize..self.starts[last + 1] as usize] {
                let distance_squared = point.distance_squared(middle);
                if distance_squared < range * range {
                    visit(number as usize, distance_squared);
                }
            }
        }
    }

    #[inline]
    fn bucket(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) * self.buckets_per_metre).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    #[inline]
    fn index(&self, bucket: IVec2) -> usize {
        (bucket.y * self.size.x + bucket.x) as usize
    }
}
