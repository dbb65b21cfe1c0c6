//! Reads a school's fish as they are at present, though its last step may have taken them further.

use super::lanes::{Lanes, SimdLanes};
use super::soa::{FishColumns, FishState};
use super::steering::stroke_hertz;

/// The fish of one school. Their order changes at every step.
#[derive(Clone, Copy)]
pub struct SchoolFish<'a> {
    pub count: usize,
    columns: FishState<&'a [f32]>,
    /// How far the columns are ahead of the present, in seconds.
    lead: f32,
    stride: f32,
}

impl<'a> SchoolFish<'a> {
    #[inline(always)]
    pub(super) fn new(fish: &'a FishColumns, lead: f32, stride: f32) -> Self {
        Self { count: fish.len(), columns: fish.slices(), lead, stride }
    }

    #[inline]
    pub fn at(&self, index: usize) -> FishState<f32> {
        self.rewound(self.columns.at(index))
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = FishState<f32>> + 'a {
        (0..self.count).map(move |index| self.at(index))
    }

    /// A vector of fish, from index `first` on. Lanes beyond the last fish hold padding.
    #[inline(always)]
    pub fn load<V: SimdLanes>(&self, like: V, first: usize) -> FishState<V> {
        self.rewound(self.columns.load(like, first))
    }

    #[inline(always)]
    fn rewound<L: Lanes>(&self, fish: FishState<L>) -> FishState<L> {
        let back = fish.alarm.broadcast(-self.lead);
        FishState {
            position: fish.position.add_scaled(fish.velocity, back),
            tail_phase: stroke_hertz(fish.velocity.length(), self.stride).fma(back, fish.tail_phase).lane_fract(),
            ..fish
        }
    }
}
