//! Cosmetics: the suit colours, helmets and trails in `cosmetics/`. They change only how a diver is drawn.

use nanoserde::DeRon;

use super::models::{Model, Models, STANDARD_HELMET_MODEL};
use crate::engine::content::{Assets, ContentError, ContentHasher, FieldLimit, FromRon, RonNode};
use crate::game::components::Outfit;
use crate::game::state::PlayerState;
use crate::view::draw::mesh_instance::STANDARD_CLOTH;

pub const FOLDER: &str = "cosmetics";
const MAX_TRAIL_COLORS: usize = 8;

/// The kinds of cosmetic, in the order of an [`Outfit`]. A diver wears at most one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CosmeticKind {
    Suit,
    Helmet,
    Trail,
}

impl CosmeticKind {
    pub const ALL: [Self; 3] = [Self::Suit, Self::Helmet, Self::Trail];
}

/// The contents of `cosmetics/NAME.ron`.
#[derive(Clone, Debug, PartialEq, DeRon)]
pub enum CosmeticLook {
    /// `color` is sRGB.
    Suit {
        color: [u8; 3],
    },
    Helmet {
        model: String,
    },
    /// The sRGB `colors` follow one another along the trail.
    Trail {
        form: TrailForm,
        colors: Vec<[u8; 3]>,
    },
}

impl FromRon for CosmeticLook {
    const LIMITS: &'static [FieldLimit] = &[("color", 0.0..=255.0), ("colors", 0.0..=255.0)];
}

/// What a trail is made of. None is round and hollow, or rises, as the bubbles that give a diver away do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum TrailForm {
    Motes,
    Sparks,
    Stars,
    Flakes,
    Ribbons,
    Lightning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cosmetic {
    pub name: String,
    /// A hash of the name, so that devices with different mods agree on the cosmetics that both have. Never 0.
    pub id: u16,
    pub look: CosmeticLook,
}

impl Cosmetic {
    pub fn kind(&self) -> CosmeticKind {
        match self.look {
            CosmeticLook::Suit { .. } => CosmeticKind::Suit,
            CosmeticLook::Helmet { .. } => CosmeticKind::Helmet,
            CosmeticLook::Trail { .. } => CosmeticKind::Trail,
        }
    }

    fn read(name: String, file: &RonNode, models: &Models) -> Result<Self, ContentError> {
        let (look, fields) = (file.read()?, file.variant().map_or(file, |(_, fields)| fields));
        match &look {
            CosmeticLook::Helmet { model } if models.named(model).is_none() => {
                Err(fields.field_or_self("model").unknown_name_error("model", model, models.names()))
            }
            CosmeticLook::Trail { colors, .. } if !(1..=MAX_TRAIL_COLORS).contains(&colors.len()) => {
                Err(fields.field_or_self("colors").error(format!("a trail needs 1 to {MAX_TRAIL_COLORS} colours")))
            }
            _ => {
                let mut hasher = ContentHasher::default();
                hasher.add_text(&name);
                Ok(Self { id: (hasher.finish() % u64::from(u16::MAX)) as u16 + 1, name, look })
            }
        }
    }
}

/// How one diver is drawn. `None` is the standard suit or helmet, or no trail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dress<'a> {
    pub suit: Option<[u8; 3]>,
    /// The name of a model.
    pub helmet: Option<&'a str>,
    pub trail: Option<(TrailForm, &'a [[u8; 3]])>,
}

impl Dress<'_> {
    /// The suit's colour, in sRGB.
    pub fn cloth(&self) -> [u8; 3] {
        self.suit.unwrap_or(STANDARD_CLOTH)
    }

    pub fn helmet_model<'m>(&self, models: &'m Models) -> Option<&'m Model> {
        models.named(self.helmet.unwrap_or(STANDARD_HELMET_MODEL))
    }
}

impl<'a> FromIterator<&'a Cosmetic> for Dress<'a> {
    fn from_iter<I: IntoIterator<Item = &'a Cosmetic>>(worn: I) -> Self {
        worn.into_iter().fold(Self::default(), |dress, cosmetic| match &cosmetic.look {
            CosmeticLook::Suit { color } => Self { suit: Some(*color), ..dress },
            CosmeticLook::Helmet { model } => Self { helmet: Some(model), ..dress },
            CosmeticLook::Trail { form, colors } => Self { trail: Some((*form, colors)), ..dress },
        })
    }
}

/// Every cosmetic.
pub struct Wardrobe {
    /// By kind, in order of name.
    cosmetics: [Vec<Cosmetic>; 3],
}

impl Wardrobe {
    pub fn load(assets: &Assets, models: &Models) -> Result<Self, ContentError> {
        let mut cosmetics: [Vec<Cosmetic>; 3] = Default::default();
        for (name, file) in assets.nodes(FOLDER)? {
            let cosmetic = Cosmetic::read(name, &file, models)?;
            let alike = &mut cosmetics[cosmetic.kind() as usize];
            if let Some(Cosmetic { name, .. }) = alike.iter().find(|other| other.id == cosmetic.id) {
                return Err(file.error(format!("this name has the same id on the network as \"{name}\"; rename one")));
            }
            alike.push(cosmetic);
        }
        Ok(Self { cosmetics })
    }

    pub fn of_kind(&self, kind: CosmeticKind) -> &[Cosmetic] {
        &self.cosmetics[kind as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cosmetic> + Clone {
        self.cosmetics.iter().flatten()
    }

    pub fn named(&self, name: &str) -> Option<&Cosmetic> {
        self.iter().find(|cosmetic| cosmetic.name == name)
    }

    /// What a player is drawn in. An id that is not known here gives the standard part.
    pub fn dress(&self, &PlayerState { outfit, is_bot, .. }: &PlayerState) -> Dress<'_> {
        let worn = self.cosmetics.iter().zip(outfit.0).filter_map(|(choices, number)| match is_bot {
            true => choices.get(usize::from(number) % choices.len().max(1)),
            false => choices.iter().find(|cosmetic| cosmetic.id == number),
        });
        worn.collect()
    }
}

/// The outfit of a person who wears these. Of two of a kind, the later counts.
pub fn outfit_of<'a>(worn: impl IntoIterator<Item = &'a Cosmetic>) -> Outfit {
    let mut outfit = Outfit::default();
    for cosmetic in worn {
        outfit.0[cosmetic.kind() as usize] = cosmetic.id;
    }
    outfit
}
