//! Utility AI: every option is scored through response curves, and the choice is held with hysteresis.

use crate::engine::geometry::smoothstep;

/// Maps a measurement to a score from 0 to 1. Each curve is 0 at its first number and 1 at its second, and flat beyond
/// them, so it falls if the first is the greater.
#[derive(Clone, Copy, Debug)]
pub enum ResponseCurve {
    /// A straight line.
    Linear(f32, f32),
    /// Slow at first and steep at the end, for a need that turns urgent.
    Square(f32, f32),
    /// Steep at first, for what matters as soon as there is any of it.
    Root(f32, f32),
    /// Flat at both ends and steep in the middle: a soft threshold.
    Smooth(f32, f32),
}

impl ResponseCurve {
    /// For a measurement that is a score already, such as 0 for no and 1 for yes.
    pub const IDENTITY: Self = Self::Linear(0.0, 1.0);

    /// The score for `value`. NaN scores 0.
    pub fn score(self, value: f32) -> f32 {
        let (Self::Linear(zero, one) | Self::Square(zero, one) | Self::Root(zero, one) | Self::Smooth(zero, one)) =
            self;
        let share = (value - zero) / (one - zero);
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        match self {
            Self::Linear(..) => share,
            Self::Square(..) => share * share,
            Self::Root(..) => share.sqrt(),
            Self::Smooth(..) => smoothstep(0.0, 1.0, share),
        }
    }
}

/// One option of a [`Reasoner`]: an action `A`, and the measurements `M` that score it.
#[derive(Clone, Copy, Debug)]
pub struct Consideration<'a, A, M> {
    pub action: A,
    /// The option's highest possible score.
    pub weight: f32,
    /// Measurements and their curves. The scores multiply, so any one can veto the option, and those after a veto are
    /// not measured.
    pub appraisals: &'a [(M, ResponseCurve)],
}

impl<A, M: Copy> Consideration<'_, A, M> {
    fn score(&self, measure: &mut impl FnMut(M) -> f32) -> f32 {
        self.appraisals.iter().fold(self.weight, |score, &(measurement, curve)| {
            if score > 0.0 {
                score * curve.score(measure(measurement))
            } else {
                0.0
            }
        })
    }
}

/// How a [`Reasoner`] picks among its options. An option that scores 0 is never picked.
#[derive(Clone, Copy, Debug)]
pub enum SelectionRule {
    /// The highest score; on a tie, the first option.
    Highest,
    /// The first option that scores more than this threshold.
    FirstAbove(f32),
}

/// `N` options and the rule for choosing among them. One serves every agent of a kind, and can be a constant.
#[derive(Clone, Copy, Debug)]
pub struct Reasoner<'a, A, M, const N: usize> {
    /// The options, in order of priority.
    pub considerations: [Consideration<'a, A, M>; N],
    pub selection: SelectionRule,
    /// The current choice's score is raised by this share, so that near ties do not flip the choice to and fro.
    pub hysteresis: f32,
    /// A new choice is held for this long, unless it is vetoed or another option scores twice as much.
    pub commit_seconds: f32,
}

/// One agent's current choice, how long it has been held, and every option's last score.
#[derive(Clone, Copy, Debug)]
pub struct ReasonerState<const N: usize> {
    chosen: Option<usize>,
    held_seconds: f32,
    scores: [f32; N],
}

impl<const N: usize> Default for ReasonerState<N> {
    fn default() -> Self {
        Self { chosen: None, held_seconds: 0.0, scores: [0.0; N] }
    }
}

impl<A: Copy, M: Copy, const N: usize> Reasoner<'_, A, M, N> {
    /// Scores every option, `seconds` after the last call, and returns the action to take if there is one.
    pub fn choose(&self, state: &mut ReasonerState<N>, seconds: f32, mut measure: impl FnMut(M) -> f32) -> Option<A> {
        state.scores = self.considerations.each_ref().map(|option| option.score(&mut measure));
        state.held_seconds += seconds;
        let ReasonerState { chosen, scores, .. } = *state;
        let biased_score =
            |index: usize| scores[index] * if Some(index) == chosen { 1.0 + self.hysteresis } else { 1.0 };
        let mut options = (0..N).filter(|&index| scores[index] > 0.0);
        let winner = match self.selection {
            SelectionRule::Highest => {
                options.reduce(|best, index| if biased_score(index) > biased_score(best) { index } else { best })
            }
            SelectionRule::FirstAbove(threshold) => options.find(|&index| biased_score(index) > threshold),
        };
        let is_committed = chosen.is_some_and(|chosen| {
            state.held_seconds < self.commit_seconds
                && winner.map_or(0.0, |winner| scores[winner]) < scores[chosen] * 2.0
        });
        if winner != chosen && !is_committed {
            (state.chosen, state.held_seconds) = (winner, 0.0);
        }
        self.chosen(state)
    }

    /// The action that was last chosen.
    pub fn chosen(&self, state: &ReasonerState<N>) -> Option<A> {
        state.chosen.map(|index| self.considerations[index].action)
    }

    /// Each action and its last score, without hysteresis.
    pub fn scores<'a>(&'a self, state: &ReasonerState<N>) -> impl Iterator<Item = (A, f32)> + 'a {
        self.considerations.iter().map(|option| option.action).zip(state.scores)
    }
}
