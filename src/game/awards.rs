//! Awards: a few feats of a finished match, spread over as many people as have earned one.

use super::scoreboard::{ScoreLine, Scoreboard};
use super::state::PlayerState;

/// The most awards of one match.
pub const MAX_AWARDS: usize = 3;
/// Accuracy counts from this many shots.
const MIN_SHOTS: u32 = 10;

/// What an award is for, the best story first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AwardKind {
    /// In seconds.
    LongestHidden,
    /// In metres.
    BestAmbush,
    MostRevives,
    /// In percent.
    BestAim,
    MostKills,
    MostDeaths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Award<'a> {
    pub kind: AwardKind,
    pub winner: &'a ScoreLine,
    /// In the unit of its kind.
    pub amount: u32,
}

impl AwardKind {
    pub const ALL: [Self; 6] =
        [Self::LongestHidden, Self::BestAmbush, Self::MostRevives, Self::BestAim, Self::MostKills, Self::MostDeaths];

    /// A player's amount of the feat, if it is worth telling.
    fn amount(self, state: &PlayerState) -> Option<u32> {
        let (amount, least) = match self {
            Self::LongestHidden => (state.longest_hidden, 5),
            Self::BestAmbush => (state.longest_ambush, 1),
            Self::MostRevives => (state.revives, 1),
            Self::BestAim if state.shots < MIN_SHOTS => return None,
            Self::BestAim => ((u64::from(state.hits.min(state.shots)) * 100 / u64::from(state.shots)) as u32, 30),
            Self::MostKills => (state.kills, 3),
            Self::MostDeaths => (state.deaths, 3),
        };
        (amount >= least).then_some(amount)
    }

    /// The feat's award, unless a bot did better than every person. A tie goes to the lower rank, who is further from
    /// the podium.
    fn award(self, scoreboard: &Scoreboard) -> Option<Award<'_>> {
        let entries = scoreboard.lines.iter().filter(|line| !line.has_left);
        let entries =
            entries.filter_map(|winner| Some(Award { kind: self, winner, amount: self.amount(&winner.state)? }));
        entries.max_by_key(|award| (award.amount, !award.winner.state.is_bot)).filter(|it| !it.winner.state.is_bot)
    }
}

/// The awards of a match. Nobody gets a second while somebody else could get a first.
pub fn awards(scoreboard: &Scoreboard) -> Vec<Award<'_>> {
    let earned = Vec::from_iter(AwardKind::ALL.into_iter().filter_map(|kind| kind.award(scoreboard)));
    let earlier_awards = |index: usize| earned[..index].iter().filter(|it| it.winner == earned[index].winner).count();
    let mut order = Vec::from_iter(0..earned.len());
    order.sort_by_key(|&index| earlier_awards(index));
    order.into_iter().take(MAX_AWARDS).map(|index| earned[index]).collect()
}
