//! Response curves, and how a reasoner picks and holds a choice.

use crate::engine::ai::{Consideration, Reasoner, ReasonerState, ResponseCurve, SelectionRule};
use crate::engine::random::Random;

/// A reasoner in which each action's score is the measurement with the action's index.
const PLAIN: Reasoner<char, usize, 2> = Reasoner {
    considerations: [
        Consideration { action: 'a', weight: 1.0, appraisals: &[(0, ResponseCurve::IDENTITY)] },
        Consideration { action: 'b', weight: 1.0, appraisals: &[(1, ResponseCurve::IDENTITY)] },
    ],
    selection: SelectionRule::Highest,
    hysteresis: 0.0,
    commit_seconds: 0.0,
};

/// The action chosen in each second, with `-` for none.
fn choices(reasoner: Reasoner<char, usize, 2>, scores: impl IntoIterator<Item = [f32; 2]>) -> String {
    let mut state = ReasonerState::default();
    scores.into_iter().map(|scores| reasoner.choose(&mut state, 1.0, |index| scores[index]).unwrap_or('-')).collect()
}

#[test]
fn curves_rise_or_fall_between_their_ends_and_are_flat_beyond() {
    let scores = |curve: ResponseCurve| [-9.0, 3.0, 9.0, f32::NAN].map(|value| curve.score(value));
    assert_eq!(scores(ResponseCurve::Linear(2.0, 6.0)), [0.0, 0.25, 1.0, 0.0]);
    assert_eq!(scores(ResponseCurve::Linear(6.0, 2.0)), [1.0, 0.75, 0.0, 0.0]);
    assert_eq!(scores(ResponseCurve::Square(2.0, 6.0)), [0.0, 0.0625, 1.0, 0.0]);
    assert_eq!(scores(ResponseCurve::Root(2.0, 6.0)), [0.0, 0.5, 1.0, 0.0]);
    assert_eq!(scores(ResponseCurve::Smooth(2.0, 6.0)), [0.0, 0.15625, 1.0, 0.0]);
}

#[test]
fn appraisals_multiply_and_none_is_measured_after_a_veto() {
    let appraisals = &[(0, ResponseCurve::IDENTITY), (1, ResponseCurve::Linear(1.0, 0.0))];
    let option = Consideration { action: 'c', weight: 4.0, appraisals };
    let (reasoner, mut state) = (Reasoner { considerations: [option; 2], ..PLAIN }, ReasonerState::default());
    reasoner.choose(&mut state, 1.0, |index| [0.5, 0.25][index]);
    assert_eq!(reasoner.scores(&state).next(), Some(('c', 1.5)));
    assert_eq!(reasoner.choose(&mut state, 1.0, |index| [0.0][index]), None);
}

#[test]
fn it_picks_the_highest_or_the_first_above_a_threshold() {
    let scores = [[0.4, 0.9], [0.6, 0.9], [0.3, 0.3], [0.0, 0.0]];
    assert_eq!(choices(PLAIN, scores), "bba-");
    assert_eq!(choices(Reasoner { selection: SelectionRule::FirstAbove(0.5), ..PLAIN }, scores), "ba--");
}

#[test]
fn hysteresis_keeps_noise_from_flipping_a_choice() {
    let mut random = Random::new(1);
    let noisy = Vec::from_iter((0..200).map(|_| [(); 2].map(|()| random.between(0.45, 0.55))));
    let changes = |reasoner| choices(reasoner, noisy.clone()).as_bytes().windows(2).filter(|w| w[0] != w[1]).count();
    for selection in [SelectionRule::Highest, SelectionRule::FirstAbove(0.5)] {
        assert!(changes(Reasoner { selection, ..PLAIN }) > 50);
        assert!(changes(Reasoner { selection, hysteresis: 0.25, ..PLAIN }) <= 2);
    }
}

#[test]
fn a_fresh_choice_stands_unless_it_is_ruled_out_or_far_outdone() {
    let after = |scores| choices(Reasoner { commit_seconds: 3.0, ..PLAIN }, [[0.4, 0.0], scores, scores, scores]);
    assert_eq!([[0.4, 0.7], [0.4, 0.9], [0.0, 0.1], [0.0, 0.0]].map(after), ["aaab", "abbb", "abbb", "a---"]);
}
