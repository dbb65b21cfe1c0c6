//! The feats that a match keeps count of, and who gets an award for them.

use proptest::collection::vec;
use proptest::prelude::*;
use shoalfire::game::awards::{awards, AwardKind, MAX_AWARDS};
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::state::{MatchState, PlayerState};

use crate::scenario::seeded;

fn scoreboard(states: impl IntoIterator<Item = PlayerState>) -> Scoreboard {
    let line = |(index, state)| ScoreLine { name: format!("P{index}"), state, ..ScoreLine::default() };
    Scoreboard::ranked(0, MatchState::default(), states.into_iter().enumerate().map(line).collect())
}

#[test]
fn awards_go_round_before_anyone_gets_a_second_and_never_to_a_bot() {
    let none = PlayerState::default();
    let star = PlayerState { score: 9, kills: 9, longest_hidden: 40, longest_ambush: 21, revives: 2, ..none };
    let bot = PlayerState { is_bot: true, shots: 20, hits: 20, ..none };
    let scoreboard = scoreboard([star, PlayerState { deaths: 8, shots: 20, hits: 15, ..none }, bot]);
    let given = Vec::from_iter(awards(&scoreboard).into_iter().map(|it| (it.kind, it.winner.name.as_str(), it.amount)));
    assert_eq!(
        given,
        [(AwardKind::LongestHidden, "P0", 40), (AwardKind::MostDeaths, "P1", 8), (AwardKind::BestAmbush, "P0", 21)]
    );
}

#[test]
fn a_match_in_which_nothing_happened_has_no_awards() {
    assert!(awards(&scoreboard([PlayerState { shots: 1, hits: 1, kills: 1, ..PlayerState::default() }; 3])).is_empty());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_award_is_always_for_the_best_of_its_kind(numbers in vec(any::<[u32; 4]>(), 0..16)) {
        let state = |[longest_hidden, revives, shots, hits]: [u32; 4]| {
            PlayerState { longest_hidden, revives: revives % 4, shots, hits, ..PlayerState::default() }
        };
        let scoreboard = scoreboard(numbers.iter().copied().map(state));
        let given = awards(&scoreboard);
        prop_assert!(given.len() <= MAX_AWARDS);
        for award in given {
            match award.kind {
                AwardKind::LongestHidden => prop_assert_eq!(Some(award.amount), numbers.iter().map(|it| it[0]).max()),
                AwardKind::MostRevives => prop_assert_eq!(Some(award.amount), numbers.iter().map(|it| it[1] % 4).max()),
                kind => prop_assert!(kind == AwardKind::BestAim && award.amount <= 100),
            }
        }
    }
}
