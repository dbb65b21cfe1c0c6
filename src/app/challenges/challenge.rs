//! A challenge, as its file in `challenges/` describes it.

use nanoserde::DeRon;

use crate::engine::content::{Assets, ContentError, FieldLimit, FromRon, RonNode};
use crate::game::content::modes::ModeKind;
use crate::game::content::{Content, Difficulty};
use crate::game::messages::FeatKind;
use crate::view::art::wardrobe::Wardrobe;

pub const FOLDER: &str = "challenges";

/// Reach `goal` in a kind of feat. Each optional field narrows which feats count.
#[derive(Clone, Debug, DeRon)]
pub struct Challenge {
    #[nserde(skip)]
    pub name: String,
    /// Whether a mod has added the challenge. Only such a one counts under changed rules.
    #[nserde(skip)]
    pub is_from_mod: bool,
    /// Its place in the locker, the lowest first.
    #[nserde(default)]
    pub order: u32,
    pub feat: FeatKind,
    pub goal: u32,
    /// The name of the cosmetic that it unlocks.
    pub reward: String,
    /// The blueprint of what is hit or killed.
    pub victim: Option<String>,
    /// The name of a kind of mode.
    pub mode: Option<String>,
    pub level: Option<String>,
    /// The least difficulty.
    pub difficulty: Option<Difficulty>,
    /// Whether the match must have mutators, or must have none.
    pub mutators: Option<bool>,
    /// Whether the match must be the dive of the day, or must not.
    pub daily: Option<bool>,
    /// A run in the records that cleared this wave has done the feat once.
    pub proved_by_wave: Option<u32>,
}

impl FromRon for Challenge {
    const LIMITS: &'static [FieldLimit] = &[("goal", 1.0..=1e6), ("order", 0.0..=1e6), ("proved_by_wave", 1.0..=1e4)];
}

/// The kind of match in which a feat was done.
#[derive(Clone, Debug, Default)]
pub struct Venue {
    /// The name of the mode's kind.
    pub mode: String,
    pub level: String,
    pub difficulty: Difficulty,
    pub has_mutators: bool,
    pub is_daily: bool,
    /// Whether a mod has changed the rules.
    pub is_modded: bool,
}

impl Challenge {
    /// Reads every challenge, in the order of the locker.
    pub fn read_all(assets: &Assets, content: &Content, wardrobe: &Wardrobe) -> Result<Vec<Self>, ContentError> {
        let (built_in, mut challenges) = (assets.without_folder(), Vec::<Self>::new());
        for (name, file) in assets.nodes(FOLDER)? {
            let is_from_mod = !built_in.contains(&format!("{FOLDER}/{name}.ron"));
            let challenge = Self { name, is_from_mod, ..file.read()? };
            challenge.check_names(&file, assets, content, wardrobe)?;
            challenges.push(challenge);
        }
        challenges.sort_by_key(|challenge| (challenge.is_from_mod, challenge.order));
        Ok(challenges)
    }

    /// Whether feats count towards this challenge in such a match.
    pub fn is_open_at(&self, venue: &Venue) -> bool {
        (self.is_from_mod || !venue.is_modded)
            && self.mode.as_ref().is_none_or(|mode| *mode == venue.mode)
            && self.level.as_ref().is_none_or(|level| *level == venue.level)
            && self.difficulty.is_none_or(|least| venue.difficulty as u8 >= least as u8)
            && self.mutators.is_none_or(|wanted| wanted == venue.has_mutators)
            && self.daily.is_none_or(|wanted| wanted == venue.is_daily)
    }

    fn check_names(
        &self,
        file: &RonNode,
        assets: &Assets,
        content: &Content,
        wardrobe: &Wardrobe,
    ) -> Result<(), ContentError> {
        let check = |field: &str, kind: &str, name: Option<&String>, known: Vec<&str>| match name {
            Some(name) if !known.contains(&name.as_str()) => {
                Err(file.field_or_self(field).unknown_name_error(kind, name, known))
            }
            _ => Ok(()),
        };
        check("reward", "cosmetic", Some(&self.reward), wardrobe.iter().map(|it| it.name.as_str()).collect())?;
        // A template passes: a mod may make one of a built-in machine, and knows nothing of its challenge.
        check("victim", "blueprint", self.victim.as_ref(), assets.names("blueprints").collect())?;
        check("mode", "kind of mode", self.mode.as_ref(), ModeKind::ALL.map(|kind| kind.properties().name).into())?;
        check("level", "level", self.level.as_ref(), content.level_names().collect())
    }
}
