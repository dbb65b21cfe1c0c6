//! Nearest-neighbour search for a crowd: a uniform grid of points, rebuilt each tick.

use glam::{IVec2, Vec2};

/// The most neighbours that one agent avoids.
pub const MAX_NEIGHBOURS: usize = 10;
/// However far points are scattered, there are no more than about this many buckets for each.
const BUCKETS_PER_POINT: f32 = 8.0;
const BATCH: usize = 32;

/// A uniform grid of points. It allocates only when it is given more points than ever before.
#[derive(Clone, Debug, Default)]
pub struct NeighbourGrid {
    origin: Vec2,
    buckets_per_metre: f32,
    size: IVec2,
    /// Where each bucket begins in `entries`, row by row, and then where the last ends.
    starts: Vec<u32>,
    /// Each point and its index.
    entries: Vec<(Vec2, u32)>,
}

/// The indices of up to `MAX_NEIGHBOURS` points, nearest first.
#[derive(Clone, Copy, Debug)]
pub struct NearestSet {
    /// Each entry has the distance in its upper 32 bits and the index in the lower, so that one comparison also breaks
    /// ties.
    ranked: [u64; MAX_NEIGHBOURS],
}

impl Default for NearestSet {
    fn default() -> Self {
        Self { ranked: [u64::MAX; MAX_NEIGHBOURS] }
    }
}

impl NearestSet {
    /// Keeps a point if it is among the nearest so far. `distance` is any measure that is not negative.
    #[inline]
    pub fn insert(&mut self, point_index: usize, distance: f32) {
        let entry = u64::from(distance.to_bits()) << 32 | point_index as u64;
        // A branchless insertion: a branch here would be mispredicted nearly every time.
        for place in (1..MAX_NEIGHBOURS).rev() {
            self.ranked[place] = self.ranked[place].min(entry).max(self.ranked[place - 1]);
        }
        self.ranked[0] = self.ranked[0].min(entry);
    }

    /// Whether the set holds [`MAX_NEIGHBOURS`] points.
    pub fn is_full(&self) -> bool {
        self.ranked[MAX_NEIGHBOURS - 1] != u64::MAX
    }

    /// The points' indices, nearest first.
    pub fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        self.ranked.iter().take_while(|&&entry| entry != u64::MAX).map(|&entry| entry as u32 as usize)
    }
}

impl NeighbourGrid {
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
        for (point, point_index) in points.zip(0..) {
            let next = self.index(self.bucket(point)) + 1;
            self.entries[self.starts[next] as usize] = (point, point_index);
            self.starts[next] += 1;
        }
    }

    /// Calls `found` with the index and the squared distance of each point within `range` of `centre`.
    #[inline]
    pub fn for_each_within(&self, centre: Vec2, range: f32, mut found: impl FnMut(usize, f32)) {
        let (min, max) = (self.bucket(centre - range), self.bucket(centre + range));
        // Points in range are first filtered into a batch, which avoids an unpredictable branch.
        let (mut batch, mut count) = ([(0, 0.0); BATCH], 0);
        let mut flush =
            |batch: &[(u32, f32)]| batch.iter().for_each(|&(point_index, square)| found(point_index as usize, square));
        for row in min.y..=max.y {
            let (first, last) = (self.index(min.with_y(row)), self.index(max.with_y(row)));
            for &(point, point_index) in &self.entries[self.starts[first] as usize..self.starts[last + 1] as usize] {
                let distance_squared = point.distance_squared(centre);
                batch[count] = (point_index, distance_squared);
                count += usize::from(distance_squared < range * range);
                if count == BATCH {
                    flush(&batch[..std::mem::take(&mut count)]);
                }
            }
        }
        flush(&batch[..count]);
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
