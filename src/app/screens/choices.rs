//! The pickers that set up a match, for the menu and the lobby.

use crate::app::widgets::Ui;
use crate::game::content::Content;
use crate::game::difficulty::Difficulty;
use crate::game::modes::{Limits, ModeKind, ModePlan};
use crate::net::room::Setup;
use crate::view::paint::Rect;
use crate::view::scores::clock;

const SCORE_LIMITS: [u32; 8] = [1, 2, 3, 5, 10, 15, 25, 50];
const TIME_LIMITS: [u32; 7] = [60, 120, 180, 300, 600, 900, 1200];

/// A set-up, and what it can be changed to.
pub struct Choices<'a> {
    pub setup: &'a mut Setup,
    pub content: &'a Content,
    /// How many people will play.
    pub people: usize,
    /// If not, each picker only shows its value.
    pub may_change: bool,
}

impl Choices<'_> {
    /// The rules as they are set up.
    pub fn plan(&self) -> Option<ModePlan> {
        self.setup.plan(self.content, 0).ok()
    }

    /// Offers the modes that have room for everyone. A new mode brings its own limits, and bots to suit it.
    pub fn mode(&mut self, ui: &mut Ui, area: Rect) {
        let fitting = self.content.mode_names().filter_map(|name| {
            self.content
                .mode(name)
                .ok()
                .filter(|plan| self.people <= *plan.divers().end())
                .map(|plan| (plan.kind(), name))
        });
        let mut modes = Vec::from_iter(fitting);
        modes.sort_by_key(|&(kind, _)| kind as u8);
        let (names, shown) =
            (Vec::from_iter(modes.iter().map(|(_, name)| name.to_string())), ui.strings.title(&self.setup.mode));
        let mode = self.pick(ui, "setup-mode", area, self.setup.mode.clone(), &names, &shown);
        if let Some(&(kind, _)) = modes.iter().find(|&&(_, name)| name == mode && mode != self.setup.mode) {
            let bots = usual_divers(kind).saturating_sub(self.people);
            *self.setup = Setup { mode, bots, limits: Limits::default(), ..self.setup.clone() };
        }
    }

    /// Returns whether the player wants to see the levels.
    pub fn level(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let shown = ui.strings.title(&self.setup.level);
        if !self.may_change {
            ui.fact("setup-level", area, &shown);
        }
        self.may_change && ui.opener("setup-level", area, &shown)
    }

    pub fn difficulty(&mut self, ui: &mut Ui, area: Rect) {
        let shown = ui.strings.difficulty(self.setup.difficulty);
        self.setup.difficulty =
            self.pick(ui, "setup-difficulty", area, self.setup.difficulty, &Difficulty::ALL, &shown);
    }

    pub fn bots(&mut self, ui: &mut Ui, area: Rect) {
        let (least, most) = self.plan().map_or((0, 0), |plan| plan.divers().into_inner());
        let (least, most) = (least.saturating_sub(self.people), most.saturating_sub(self.people));
        let bots = self.setup.bots.clamp(least, most);
        let picked = self.pick(ui, "setup-bots", area, bots, &Vec::from_iter(least..=most), &bots.to_string());
        if picked != bots {
            self.setup.bots = picked;
        }
    }

    /// One picker for each limit that the mode has, in the places that `cell` gives.
    pub fn limits(&mut self, ui: &mut Ui, cell: &mut impl FnMut() -> Rect) {
        let Limits { score, seconds } = self.plan().map(|plan| plan.limits()).unwrap_or_default();
        if let Some(score) = score {
            let picked = self.pick(ui, "setup-score", cell(), score, &SCORE_LIMITS, &score.to_string());
            self.setup.limits.score = Some(picked).filter(|&picked| picked != score).or(self.setup.limits.score);
        }
        if let Some(seconds) = seconds {
            let picked = self.pick(ui, "setup-time", cell(), seconds, &TIME_LIMITS, &clock(seconds));
            self.setup.limits.seconds = Some(picked).filter(|&picked| picked != seconds).or(self.setup.limits.seconds);
        }
    }

    fn pick<T: Clone + PartialEq>(
        &self,
        ui: &mut Ui,
        key: &'static str,
        area: Rect,
        mut value: T,
        options: &[T],
        shown: &str,
    ) -> T {
        ui.picker(key, area, &mut value, if self.may_change { options } else { &[] }, shown);
        value
    }
}

/// How many divers make a good match of it.
fn usual_divers(kind: ModeKind) -> usize {
    match kind {
        ModeKind::Survival => 1,
        ModeKind::Salvage => 4,
        ModeKind::Deathmatch => 6,
        ModeKind::Duel => 2,
    }
}
