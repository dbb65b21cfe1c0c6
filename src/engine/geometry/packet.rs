//! Packets: a few points or rays that are worked on together, in loops that the compiler vectorises.

/// How many points or rays a packet holds.
pub const LANES: usize = 8;

/// A packet of what `value_of` gives for 1 to [`LANES`] items. Spare lanes repeat the last.
#[inline(always)]
pub fn pack<T, V>(items: &[T], value_of: impl Fn(&T) -> V) -> [V; LANES] {
    std::array::from_fn(|lane| value_of(&items[lane.min(items.len() - 1)]))
}
