//! Quick chat. Only a phrase's number travels, so everyone reads it in their own language, and nobody can abuse it.

/// A quick-chat phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChatPhrase {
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

impl ChatPhrase {
    /// Every phrase, in the order of declaration.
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
