//! The limits of a match.

/// The score limit and time limit of a match, which its host may choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchLimits {
    /// The score that wins the match.
    pub score: Option<u32>,
    /// The match's time limit.
    pub seconds: Option<u32>,
}

impl MatchLimits {
    /// The highest score limit. The lowest is 1.
    pub const MAX_SCORE: u32 = 1_000;

    /// The longest match: a day. The shortest is a second.
    pub const MAX_SECONDS: u32 = 86_400;
}
