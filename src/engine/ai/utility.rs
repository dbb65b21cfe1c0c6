//! Utility AI: every option is scored, and a good one is chosen and kept to.

use crate::engine::geometry::smoothstep;

/// Turns a measurement into a score from 0 to 1. Each is 0 at its first number and 1 at its second, and flat
/// beyond them, so it falls if the first is the greater.
#[derive(Clone, Copy, Debug)]
pub enum Curve {
    /// A straight line.
    Linear(f32, f32),
    /// Slow at first and steep at the end, for a need that turns urgent.
    Square(f32, f32),
    /// Steep at first, for what matters as soon as there is any of it.
    Root(f32, f32),
    /// Flat at both ends and steep in the middle: a soft threshold.
    Smooth(f32, f32),
}

impl Curve {
    /// For a measurement that is a score already, such as 0 for no and 1 for yes.
    pub const AS_IS: Self = Self::Linear(0.0, 1.0);

    /// The score for `value`. What is not a number scores 0.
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

/// One option: an action `A`, and the measurements `M` that argue for it.
#[derive(Clone, Copy, Debug)]
pub struct Consideration<'a, A, M> {
    /// What choosing it means.
    pub action: A,
    /// Its score at best.
    pub weight: f32,
    /// Their scores multiply, so any one can rule it out, and those after that one are not measured.
    pub appraisals: &'a [(M, Curve)],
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

/// Which option wins. One that scores 0 never does.
#[derive(Clone, Copy, Debug)]
pub enum Pick {
    /// The best; of equals, the first.
    Highest,
    /// The first that scores more than this.
    FirstAbove(f32),
}

/// `N` options and the rule for choosing among them. One serves every agent of a kind, and can be a constant.
#[derive(Clone, Copy, Debug)]
pub struct Reasoner<'a, A, M, const N: usize> {
    /// In order of priority.
    pub considerations: [Consideration<'a, A, M>; N],
    /// Which wins.
    pub pick: Pick,
    /// The present choice counts for this share more, so that near ties do not flip it to and fro.
    pub loyalty: f32,
    /// A choice stands for this long, unless it is ruled out or another scores twice as much.
    pub patience_seconds: f32,
}

/// What one agent has chosen, and why.
#[derive(Clone, Copy, Debug)]
pub struct Choice<const N: usize> {
    chosen: Option<usize>,
    seconds: f32,
    scores: [f32; N],
}

impl<const N: usize> Default for Choice<N> {
    fn default() -> Self {
        Self { chosen: None, seconds: 0.0, scores: [0.0; N] }
    }
}

impl<A: Copy, M: Copy, const N: usize> Reasoner<'_, A, M, N> {
    /// Scores every option, `seconds` after the last time, and gives the action to take if there is one.
    pub fn choose(&self, choice: &mut Choice<N>, seconds: f32, mut measure: impl FnMut(M) -> f32) -> Option<A> {
        choice.scores = self.considerations.each_ref().map(|option| option.score(&mut measure));
        choice.seconds += seconds;
        let Choice { chosen, scores, .. } = *choice;
        let appeal = |index: usize| scores[index] * if Some(index) == chosen { 1.0 + self.loyalty } else { 1.0 };
        let mut options = (0..N).filter(|&index| scores[index] > 0.0);
        let winner = match self.pick {
            Pick::Highest => options.reduce(|best, index| if appeal(index) > appeal(best) { index } else { best }),
            Pick::FirstAbove(threshold) => options.find(|&index| appeal(index) > threshold),
        };
        let stands = chosen.is_some_and(|chosen| {
            choice.seconds < self.patience_seconds && winner.map_or(0.0, |winner| scores[winner]) < scores[chosen] * 2.0
        });
        if winner != chosen && !stands {
            (choice.chosen, choice.seconds) = (winner, 0.0);
        }
        self.chosen(choice)
    }

    /// The action that was last chosen.
    pub fn chosen(&self, choice: &Choice<N>) -> Option<A> {
        choice.chosen.map(|index| self.considerations[index].action)
    }

    /// Each action and its last score, without loyalty.
    pub fn scores<'a>(&'a self, choice: &Choice<N>) -> impl Iterator<Item = (A, f32)> + 'a {
        self.considerations.iter().map(|option| option.action).zip(choice.scores)
    }
}
