//! Parts for blackboards. A blackboard is a plain struct of the caller's, so the compiler checks every key. This file
//! has the two recurring parts: a fact that ages, and a blackboard that a squad shares.

/// A remembered fact and its age in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Memory<T> {
    fact: Option<T>,
    age: f32,
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self { fact: None, age: 0.0 }
    }
}

impl<T: Copy> Memory<T> {
    /// Stores `fact` with an age of zero, replacing any older one.
    pub fn learn(&mut self, fact: T) {
        *self = Self { fact: Some(fact), age: 0.0 };
    }

    /// Copies `other`'s fact and its age if that fact is the newer. Returns whether it was copied.
    pub fn adopt_if_newer(&mut self, other: &Self) -> bool {
        let is_newer = other.fact.is_some() && (self.fact.is_none() || other.age < self.age);
        if is_newer {
            *self = *other;
        }
        is_newer
    }

    /// Ages the fact by `seconds`, and drops it once it is older than `lifetime` seconds.
    pub fn advance(&mut self, seconds: f32, lifetime: f32) {
        self.age += seconds;
        self.fact.take_if(|_| self.age > lifetime);
    }

    pub fn forget(&mut self) {
        self.fact = None;
    }

    /// The fact, however old.
    pub fn recall(&self) -> Option<T> {
        self.fact
    }

    /// The fact, if it was learnt less than `seconds` ago.
    pub fn recall_within(&self, seconds: f32) -> Option<T> {
        self.fact.filter(|_| self.age < seconds)
    }

    /// Seconds since the fact was learnt.
    pub fn age(&self) -> f32 {
        self.age
    }
}

/// Identifies one squad, and is never reused. [`Squads::new_id`] never returns the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SquadId(u32);

/// One shared blackboard `B` for each squad that has members.
#[derive(Clone, Debug, Default)]
pub struct Squads<B> {
    /// Sorted by id, each with its number of members.
    blackboards: Vec<(SquadId, u32, B)>,
    last: SquadId,
}

impl<B: Default> Squads<B> {
    /// Returns an id that no squad has had.
    pub fn new_id(&mut self) -> SquadId {
        self.last.0 += 1;
        self.last
    }

    /// Adds a member to `squad`. The first member creates a default blackboard.
    pub fn join(&mut self, squad: SquadId) {
        match self.index_of(squad) {
            Ok(index) => self.blackboards[index].1 += 1,
            Err(index) => self.blackboards.insert(index, (squad, 1, B::default())),
        }
    }

    /// Removes a member from `squad`. The last member to leave drops the blackboard.
    pub fn leave(&mut self, squad: SquadId) {
        let Ok(index) = self.index_of(squad) else { return };
        self.blackboards[index].1 -= 1;
        if self.blackboards[index].1 == 0 {
            self.blackboards.remove(index);
        }
    }

    /// A squad's blackboard, if the squad has members.
    pub fn blackboard(&mut self, squad: SquadId) -> Option<&mut B> {
        self.index_of(squad).ok().map(|index| &mut self.blackboards[index].2)
    }

    /// Every squad's blackboard, oldest squad first.
    pub fn blackboards(&mut self) -> impl Iterator<Item = &mut B> {
        self.blackboards.iter_mut().map(|(_, _, blackboard)| blackboard)
    }

    fn index_of(&self, squad: SquadId) -> Result<usize, usize> {
        self.blackboards.binary_search_by_key(&squad, |&(id, ..)| id)
    }
}
