//! Quick chat. Only a phrase's number travels, so everyone reads it in their own language, and nobody can abuse it.

/// Something to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it says")]
pub enum Phrase {
    Hello,
    LetsGo,
    OneMoment,
    GoodLuck,
    FollowMe,
    Help,
    NiceShot,
    Thanks,
    Sorry,
    GoodGame,
    Rematch,
    Goodbye,
}

impl Phrase {
    /// In the order of their numbers.
    pub const ALL: [Self; 12] = [
        Self::Hello,
        Self::LetsGo,
        Self::OneMoment,
        Self::GoodLuck,
        Self::FollowMe,
        Self::Help,
        Self::NiceShot,
        Self::Thanks,
        Self::Sorry,
        Self::GoodGame,
        Self::Rematch,
        Self::Goodbye,
    ];
}
