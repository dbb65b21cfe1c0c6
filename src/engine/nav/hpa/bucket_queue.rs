//! A bucket queue (Dial's algorithm): the open list of a Dijkstra search whose edges cost a straight step or more.

use crate::engine::nav::grid_search::cells::STRAIGHT_COST;

/// Nodes by cost, to the nearest step. No node can improve another in its bucket, so a bucket needs no order.
#[derive(Default)]
pub struct BucketQueue {
    buckets: Vec<Vec<u32>>,
    /// The bucket that is being emptied.
    current: usize,
}

impl BucketQueue {
    /// Begins a search from `source`, once the last search has emptied the queue.
    pub fn restart(&mut self, source: usize) {
        self.buckets.resize_with(self.buckets.len().max(1), Vec::new);
        self.buckets[0].push(source as u32);
        self.current = 0;
    }

    /// Notes that a node's cost has fallen. An `old_cost` of `u32::MAX` adds the node.
    #[inline]
    pub fn lower(&mut self, node: usize, old_cost: u32, cost: u32) {
        let bucket = bucket_of(cost);
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        if bucket != bucket_of(old_cost) {
            self.buckets[bucket].push(node as u32);
        }
    }

    /// One of the cheapest nodes. `cost_of` gives a node's present cost, by which outdated entries are dropped.
    #[inline]
    pub fn pop(&mut self, cost_of: impl Fn(usize) -> u32) -> Option<usize> {
        loop {
            match self.buckets.get_mut(self.current)?.pop().map(|node| node as usize) {
                Some(node) if bucket_of(cost_of(node)) == self.current => return Some(node),
                Some(_) => {}
                None => self.current += 1,
            }
        }
    }
}

#[inline]
fn bucket_of(cost: u32) -> usize {
    (cost / STRAIGHT_COST) as usize
}
