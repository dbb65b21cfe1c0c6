//! What the HUD shows of each mode. The rest of the HUD goes through [`ModeHud`], and names no mode.

mod crate_marks;
mod deathmatch;
mod duel;
mod haul;
mod hunt;
mod mode_hud;
mod salvage;
mod survival;

pub use mode_hud::ModePrimer;
pub(super) use mode_hud::{Announcement, Hint, Milestone, ModeHud, PanelText};

use crate::game::components::Team;
use crate::game::content::modes::ModeKind;
use crate::view::strings::Strings;

pub(super) fn hud_for(kind: ModeKind) -> &'static dyn ModeHud {
    match kind {
        ModeKind::Survival => &survival::SurvivalHud,
        ModeKind::Salvage => &salvage::SalvageHud,
        ModeKind::Deathmatch => &deathmatch::DeathmatchHud,
        ModeKind::Duel => &duel::DuelHud,
        ModeKind::Hunt => &hunt::HuntHud,
        ModeKind::Haul => &haul::HaulHud,
    }
}

/// A mode's objective, in one sentence.
pub fn mode_goal(kind: ModeKind, has_teams: bool, strings: &Strings) -> String {
    strings.get(if has_teams { hud_for(kind).team_goal_key() } else { hud_for(kind).goal_key() })
}

/// What a mode calls a team.
pub fn team_name(kind: ModeKind, team: Team, strings: &Strings) -> String {
    strings.get(hud_for(kind).team_keys()[team.index()])
}

/// What the loading screen shows of a mode, if it needs explaining.
pub fn mode_primer(kind: ModeKind) -> Option<ModePrimer> {
    hud_for(kind).primer()
}
