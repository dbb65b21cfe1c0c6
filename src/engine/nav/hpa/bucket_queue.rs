//! A bucket queue (Dial's algorithm): the open list of a Dijkstra search whose edges cost a straight step or more.

use crate::engine::nav::grid_search::cells::STRAIGHT_COST;

/// Nodes by cost, and then by index. A bucket is one step wide, so nothing joins it once it is being emptied.
#[derive(Default)]
pub struct BucketQueue {
    /// Each entry has the cost in its upper 32 bits and the node in the lower.
    buckets: Vec<Vec<u64>>,
    /// The bucket that is being emptied, which is sorted with its cheapest entry last.
    current: usize,
}

impl BucketQueue {
    /// Begins a search from `source`, once the last search has emptied the queue.
    pub fn restart(&mut self, source: usize) {
        self.buckets.resize_with(self.buckets.len().max(1), Vec::new);
        self.buckets[0].push(source as u64);
        self.current = 0;
    }

    #[inline]
    pub fn push(&mut self, cost: u32, node: usize) {
        let bucket = ((cost / STRAIGHT_COST) as usize).max(self.current + 1);
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(u64::from(cost) << 32 | node as u64);
    }

    /// The cheapest node and its cost. Entries that a lower cost in `costs` has outdated are dropped.
    #[inline]
    pub fn pop(&mut self, costs: &[u32]) -> Option<(u32, usize)> {
        let unpack = |entry: u64| ((entry >> 32) as u32, entry as u32 as usize);
        loop {
            if let Some(entry) = self.buckets[self.current].pop() {
                return Some(unpack(entry));
            }
            let next = self.buckets.get_mut(self.current + 1)?;
            next.retain(|&entry| unpack(entry).0 == costs[unpack(entry).1]);
            next.sort_unstable_by(|a, b| b.cmp(a));
            self.current += 1;
        }
    }
}
