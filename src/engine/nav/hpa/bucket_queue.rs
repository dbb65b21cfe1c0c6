//! A bucket queue: the open list of a delta-stepping search, which expands all nodes of about the same cost together.

/// The span of costs in one bucket, about four cells. A wider one expands more nodes twice.
const BUCKET_WIDTH: u32 = 1 << 12;

/// Entries by cost, in no order within a bucket. None may be added to a bucket before the one last taken.
#[derive(Default)]
pub struct BucketQueue<T> {
    buckets: Vec<Vec<T>>,
    /// No earlier bucket holds anything.
    current: usize,
}

impl<T> BucketQueue<T> {
    #[inline]
    pub fn push(&mut self, cost: u32, entry: T) {
        let bucket = (cost / BUCKET_WIDTH) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(entry);
    }

    /// Empties the cheapest bucket. After `None`, the queue is ready for another search.
    #[inline]
    pub fn take_cheapest(&mut self) -> Option<impl Iterator<Item = T> + '_> {
        let found = (self.current..self.buckets.len()).find(|&bucket| !self.buckets[bucket].is_empty());
        self.current = found.unwrap_or(0);
        Some(self.buckets[found?].drain(..))
    }
}
