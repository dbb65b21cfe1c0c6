//! The pickers that set up a match, shared by the main menu and the lobby.

use std::collections::BTreeSet;

use crate::app::widgets::{Ui, GAP};
use crate::game::content::modes::{MatchLimits, ModeConfig, TeamPlay};
use crate::game::content::{Content, Difficulty};
use crate::game::setup::MatchSetup;
use crate::view::hud::score_columns::format_clock;
use crate::view::paint::Rect;

const SCORE_LIMITS: [u32; 8] = [1, 2, 3, 5, 10, 15, 25, 50];
const TIME_LIMITS: [u32; 7] = [60, 120, 180, 300, 600, 900, 1200];
/// The width of the switch for teams, in dp.
const TEAMS_WIDTH: f32 = 78.0;

/// The pickers for one match set-up, which they edit in place.
pub struct SetupPickers<'a> {
    pub setup: &'a mut MatchSetup,
    pub content: &'a Content,
    /// How many human players there will be.
    pub humans: usize,
    /// Whether picking a mode asks for bots up to its usual number of players. A room gets only those that it asks for.
    pub suggests_bots: bool,
    /// If false, each picker only shows its value.
    pub is_editable: bool,
}

impl SetupPickers<'_> {
    /// The selected mode's rules, with the set-up applied. `None` if the set-up is invalid.
    pub fn mode_config(&self) -> Option<ModeConfig> {
        self.setup.resolve_mode(self.content).ok()
    }

    /// The mode picker. A change resets the limits, and switches off any mutator that the new mode cannot have.
    pub fn mode(&mut self, ui: &mut Ui, area: Rect) {
        let kind_and_name = |name| Some((self.content.mode(name).ok()?.kind(), name));
        let mut modes = Vec::from_iter(self.content.mode_names().filter_map(kind_and_name));
        modes.sort_by_key(|&(kind, _)| kind as u8);
        let (names, shown) =
            (Vec::from_iter(modes.iter().map(|(_, name)| name.to_string())), ui.strings.title(&self.setup.mode));
        let mode = self.pick(ui, "setup-mode", area, self.setup.mode.clone(), &names, &shown);
        if let Some(&(kind, _)) = modes.iter().find(|&&(_, name)| name == mode && mode != self.setup.mode) {
            let usual_bots = kind.properties().usual_players.saturating_sub(self.humans);
            let bots = if self.suggests_bots { usual_bots } else { self.setup.bots };
            let teams = self.setup.teams && kind.properties().teams == TeamPlay::Optional;
            let setup = MatchSetup { mode, bots, teams, limits: MatchLimits::default(), ..self.setup.clone() };
            *self.setup = setup.without_unsuited_mutators(self.content);
        }
    }

    /// If the mode can be played with or without teams, cuts the room for their switch from the right of `row`.
    pub fn cut_teams(&self, row: &mut Rect) -> Option<Rect> {
        let is_optional = self.mode_config()?.kind().properties().teams == TeamPlay::Optional;
        is_optional.then(|| row.cut_right(TEAMS_WIDTH + GAP).cut_right(TEAMS_WIDTH))
    }

    /// The switch for teams. A change resets the score limit, since a team scores faster than one diver.
    pub fn teams(&mut self, ui: &mut Ui, area: Option<Rect>) {
        let (Some(area), had_teams) = (area, self.setup.teams) else { return };
        ui.small_toggle("setup-teams", area, &mut self.setup.teams, self.is_editable);
        self.setup.limits.score.take_if(|_| self.setup.teams != had_teams);
    }

    /// The level picker. Returns whether the player wants to open the level screen.
    pub fn level(&mut self, ui: &mut Ui, area: Rect) -> bool {
        let shown = ui.strings.title(&self.setup.level);
        if !self.is_editable {
            ui.read_only_value("setup-level", area, &shown);
        }
        self.is_editable && ui.screen_picker("setup-level", area, &shown)
    }

    pub fn difficulty(&mut self, ui: &mut Ui, area: Rect) {
        let shown = ui.strings.difficulty(self.setup.difficulty);
        self.setup.difficulty =
            self.pick(ui, "setup-difficulty", area, self.setup.difficulty, &Difficulty::ALL, &shown);
    }

    pub fn bots(&mut self, ui: &mut Ui, area: Rect) {
        let (least, most) = self.mode_config().map_or((0, 0), |config| config.player_range().into_inner());
        let (least, most) = (least.saturating_sub(self.humans), most.saturating_sub(self.humans));
        let bots = self.setup.bots.clamp(least, most);
        let picked = self.pick(ui, "setup-bots", area, bots, &Vec::from_iter(least..=most), &bots.to_string());
        if picked != bots {
            self.setup.bots = picked;
        }
    }

    /// One picker for each limit that the mode has, in the areas that `cell` gives.
    pub fn limits(&mut self, ui: &mut Ui, cell: &mut impl FnMut() -> Rect) {
        let MatchLimits { score, seconds } = self.mode_config().map(|config| config.limits()).unwrap_or_default();
        let unchanged = MatchSetup { limits: MatchLimits::default(), ..self.setup.clone() };
        let usual = unchanged.mode_config(self.content).map(|config| config.limits()).unwrap_or_default();
        // The mode's own limit is always on offer, so that a player can come back to it.
        let offered = |round_numbers: &[u32], usual: Option<u32>| {
            Vec::from_iter(BTreeSet::from_iter(round_numbers.iter().copied().chain(usual)))
        };
        if let Some(score) = score {
            let picked =
                self.pick(ui, "setup-score", cell(), score, &offered(&SCORE_LIMITS, usual.score), &score.to_string());
            self.setup.limits.score = Some(picked).filter(|&picked| picked != score).or(self.setup.limits.score);
        }
        if let Some(seconds) = seconds {
            let picked = self.pick(
                ui,
                "setup-time",
                cell(),
                seconds,
                &offered(&TIME_LIMITS, usual.seconds),
                &format_clock(seconds),
            );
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
        ui.picker(key, area, &mut value, if self.is_editable { options } else { &[] }, shown);
        value
    }
}
