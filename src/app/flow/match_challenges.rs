//! The challenges of the match on the screen: counts the dive's feats, tells the player of a completion, and saves.

use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::challenges::{Advance, ChallengeTracker, Venue};
use crate::app::dive::Dive;
use crate::app::store::{MatchOutcome, MatchRecord};
use crate::app::viewport::FrameIo;
use crate::game::messages::{Feat, FeatKind};
use crate::game::setup::MatchSetup;
use crate::game::state::MatchPhase;
use crate::net::version::Version;

pub struct MatchChallenges {
    pub tracker: ChallengeTracker,
    library: AssetLibrary,
    /// The names of the completed challenges and their rewards, until the player has been told.
    untold: Vec<(String, String)>,
    /// Whether the player was in the thick of the match in the last frame.
    was_busy: bool,
}

impl MatchChallenges {
    pub fn start(setup: &MatchSetup, library: &AssetLibrary, user: &User) -> Self {
        let venue = Venue {
            mode: library.content.mode(&setup.mode).map_or("", |mode| mode.kind().properties().name).to_owned(),
            level: setup.level.clone(),
            difficulty: setup.difficulty,
            has_mutators: !setup.mutators.is_empty(),
            is_daily: setup.day.is_some(),
            is_modded: Version::of(&library.content).has_mod(),
        };
        let tracker = ChallengeTracker::start(library.challenges.clone(), venue, &user.identity, &user.store);
        Self { tracker, library: library.clone(), untold: Vec::new(), was_busy: false }
    }

    /// Call once a frame. A save can cost a frame, so it waits for a completion, a lull, or the game's going out of sight.
    pub fn update(&mut self, dive: &mut Dive, user: &mut User, io: &mut FrameIo) {
        dive.take_feats().into_iter().for_each(|feat| self.count(feat));
        let is_busy = dive.is_playing() && dive.client().interpolated().match_state.phase == MatchPhase::Playing;
        let is_lull = std::mem::replace(&mut self.was_busy, is_busy) && !is_busy;
        if is_lull || io.input.focus_lost() || !self.untold.is_empty() {
            self.tracker.save(&mut user.store);
        }
        for (challenge, reward) in self.untold.drain(..) {
            let strings = &io.ui.strings;
            let titles = [("challenge", strings.title(&challenge).into()), ("reward", strings.title(&reward).into())];
            io.ui.celebrate(strings.format("challenge-completed", &titles));
            io.presenter.sounds.play("challenge");
        }
    }

    /// Counts the last feats and any win, and saves. Call it before the match's `record` is added to the records.
    pub fn finish(&mut self, dive: &mut Dive, record: Option<&MatchRecord>, user: &mut User) {
        let win = record.filter(|record| record.outcome == MatchOutcome::Won).map(|_| Feat::new(FeatKind::Win));
        dive.take_feats().into_iter().chain(win).for_each(|feat| self.count(feat));
        self.tracker.save(&mut user.store);
    }

    pub fn advances(&self) -> Vec<Advance<'_>> {
        self.tracker.advances()
    }

    fn count(&mut self, feat: Feat) {
        let completed = self.tracker.count(feat, &self.library.content);
        self.untold.extend(completed.into_iter().map(|it| (it.name.clone(), it.reward.clone())));
    }
}
