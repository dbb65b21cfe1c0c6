//! Recovers the raw deltas of a captured mouse from the positions that macroquad reports.

use glam::Vec2;

/// How many times each move may be reported. miniquad listens to all X11 devices, so a move arrives from the mouse,
/// from the master pointer, and once more through the grab if that is in force at the instant.
pub(super) const COPIES: u8 = if cfg!(target_os = "linux") { 3 } else { 1 };

/// macroquad adds each move to a running position. This takes the differences, and drops the duplicates.
pub(super) struct MouseDeltas {
    position: Vec2,
    last: Vec2,
    copies_left: u8,
    copies: u8,
}

impl MouseDeltas {
    /// Starts at `position`, on a system that reports each move up to `copies` times in a row.
    pub fn new(position: Vec2, copies: u8) -> Self {
        Self { position, last: Vec2::ZERO, copies_left: 0, copies }
    }

    /// The move that led to `position`, unless it duplicates the one before.
    pub fn delta_to(&mut self, position: Vec2) -> Option<Vec2> {
        let moved = position - self.position;
        self.position = position;
        // Rounding in the running position makes copies differ in their last bits.
        let tolerance = 1e-3 + 4.0 * f32::EPSILON * position.abs().max_element();
        if self.copies_left > 0 && moved.abs_diff_eq(self.last, tolerance) {
            self.copies_left -= 1;
            return None;
        }
        (self.last, self.copies_left) = (moved, self.copies - 1);
        moved.is_finite().then_some(moved)
    }
}

/// Whether a move may really be a turn of the wheel. X11 reports that as motion on an axis of its own
/// just before the notch, 15 or 120 units long, and miniquad takes the first axis it is given for x.
pub(super) fn may_be_wheel(moved: Vec2) -> bool {
    let notches = moved.x.abs() / 15.0;
    cfg!(target_os = "linux") && moved.y == 0.0 && notches > 0.5 && (notches - notches.round()).abs() < 0.01
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recover(reported: &[f32], copies: u8) -> Vec<f32> {
        let mut position = Vec2::splat(5000.0);
        let mut moves = MouseDeltas::new(position, copies);
        let mut report = |&x| {
            position.x += x;
            moves.delta_to(position)
        };
        reported.iter().filter_map(&mut report).map(|moved| moved.x.round()).collect()
    }

    #[test]
    fn each_move_counts_once_whether_it_arrives_twice_or_three_times() {
        assert_eq!(recover(&[4.1, 4.1, 4.1, 4.1, 4.1, 4.1, -2.0, -2.0, 7.0, 7.0, 7.0], 3), [4.0, 4.0, -2.0, 7.0]);
    }

    #[test]
    fn equal_moves_all_count_where_there_are_no_copies() {
        assert_eq!(recover(&[4.0, 4.0, 4.0], 1), [4.0, 4.0, 4.0]);
    }
}
