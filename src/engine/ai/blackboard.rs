//! What agents know. A blackboard is a plain struct of the user's, so the compiler checks every key; these are its
//! parts that recur: a fact that ages, and a board that a squad shares.

/// A fact, and how long ago it was learnt.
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
    /// Replaces what it holds.
    pub fn learn(&mut self, fact: T) {
        *self = Self { fact: Some(fact), age: 0.0 };
    }

    /// Takes over another's fact, with its age, if that is the newer. Says whether it was.
    pub fn hear(&mut self, other: &Self) -> bool {
        let is_news = other.fact.is_some() && (self.fact.is_none() || other.age < self.age);
        if is_news {
            *self = *other;
        }
        is_news
    }

    /// Lets `seconds` pass, and drops a fact that is then older than `lifetime`.
    pub fn fade(&mut self, seconds: f32, lifetime: f32) {
        self.age += seconds;
        self.fact.take_if(|_| self.age > lifetime);
    }

    /// Drops the fact.
    pub fn forget(&mut self) {
        self.fact = None;
    }

    /// The fact, however old.
    pub fn recall(&self) -> Option<T> {
        self.fact
    }

    /// The fact, if it was learnt less than `seconds` ago.
    pub fn within(&self, seconds: f32) -> Option<T> {
        self.fact.filter(|_| self.age < seconds)
    }

    /// Seconds since the fact was learnt.
    pub fn age(&self) -> f32 {
        self.age
    }
}

/// Names one squad for ever. The default is one that [`Squads::found`] never gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SquadId(u32);

/// One shared blackboard `B` for each squad that has members.
#[derive(Clone, Debug, Default)]
pub struct Squads<B> {
    /// In order of id, each with its number of members.
    boards: Vec<(SquadId, u32, B)>,
    last: SquadId,
}

impl<B: Default> Squads<B> {
    /// An id that no squad has had.
    pub fn found(&mut self) -> SquadId {
        self.last.0 += 1;
        self.last
    }

    /// Counts one more member. The first gets a blank board.
    pub fn join(&mut self, squad: SquadId) {
        match self.place(squad) {
            Ok(place) => self.boards[place].1 += 1,
            Err(place) => self.boards.insert(place, (squad, 1, B::default())),
        }
    }

    /// Counts one member fewer. The board goes with the last.
    pub fn leave(&mut self, squad: SquadId) {
        let Ok(place) = self.place(squad) else { return };
        self.boards[place].1 -= 1;
        if self.boards[place].1 == 0 {
            self.boards.remove(place);
        }
    }

    /// A squad's board, if it has members.
    pub fn board(&mut self, squad: SquadId) -> Option<&mut B> {
        self.place(squad).ok().map(|place| &mut self.boards[place].2)
    }

    /// Every board, oldest first.
    pub fn boards(&mut self) -> impl Iterator<Item = &mut B> {
        self.boards.iter_mut().map(|(_, _, board)| board)
    }

    fn place(&self, squad: SquadId) -> Result<usize, usize> {
        self.boards.binary_search_by_key(&squad, |&(id, ..)| id)
    }
}
