//! The two sides of a match that is played in teams.

/// The component that says which team an entity is on. A diver keeps theirs for life, so a change of team takes a
/// new body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allegiance(pub Option<Team>);

/// One of the two teams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Team {
    #[default]
    First,
    Second,
}

impl Team {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// The sides of a hunt.
    pub const HIDERS: Self = Self::First;
    pub const HUNTERS: Self = Self::Second;

    /// The team's number in reports, and its place in a list by team: 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::ALL[1 - self.index()]
    }
}
