//! Portraits of a dressed diver, for the podium and the locker.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{Affine3A, Vec2, Vec3};

use super::models::{Model, Models, Pose, PoseWeights};
use super::player_colors::{Livery, CREST_MODELS};
use super::portrait::{lit_triangles, rasterise_within, standing_parts, Paintwork};
use super::wardrobe::Dress;
use crate::game::content::Content;
use crate::view::draw::mesh_builder::to_linear;
use crate::view::paint::Painter;

/// The armour's colour where it is nobody's: a grey that leaves the eye to the suit.
const PLAIN_ARMOUR: Vec3 = Vec3::new(0.2, 0.25, 0.3);

/// How much of a diver a portrait shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DiverShot {
    Helmet,
    /// Unarmed, and filling the picture.
    Suit,
    /// With the feet at the picture's bottom, and room for any crest.
    Standing,
}

#[derive(Clone, Copy)]
pub struct DiverPortrait<'a> {
    pub dress: Dress<'a>,
    /// Without one, the armour is grey.
    pub livery: Option<Livery>,
    pub shot: DiverShot,
}

impl DiverPortrait<'_> {
    /// Paints the portrait in a square of `side` dp.
    pub fn paint(&self, middle: Vec2, side: f32, models: &Models, content: &Content, painter: &mut Painter) {
        let Some(diver) = models.for_blueprint(content.diver_blueprint().id, content) else { return };
        let (helmet, colors) =
            (self.dress.helmet_model(models), (self.dress.cloth(), self.livery.map(|it| it.color().to_bytes())));
        let subject = (diver.digest, helmet.map(|model| model.digest), colors, self.shot);
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(subject);
        painter.picture(key, middle, side, |side_px| self.render(diver, side_px, models, content));
    }

    fn render(&self, diver: &Model, side_px: usize, models: &Models, content: &Content) -> Vec<[u8; 4]> {
        let mut weights = PoseWeights::default();
        weights[Pose::Aim] = -0.25;
        let transforms = diver.pose(Affine3A::IDENTITY, &weights);
        let crest = match self.livery {
            Some(Livery::Team(team)) => models.named(CREST_MODELS[team.index()]),
            _ => None,
        };
        let weapon = models.weapon(0, content).filter(|_| self.shot != DiverShot::Suit);
        let worn = [diver.helmet.zip(self.dress.helmet_model(models)), diver.crest.zip(crest), diver.grip.zip(weapon)];
        let mut parts = standing_parts(diver, &transforms);
        for (socket, model) in worn.into_iter().flatten() {
            parts.extend(model.posed_meshes(&model.pose(socket.transform(&transforms), &PoseWeights::default())));
        }
        if let Some(helmet) = self.dress.helmet_model(models).filter(|_| self.shot == DiverShot::Helmet) {
            parts = standing_parts(helmet, &helmet.pose(Affine3A::IDENTITY, &PoseWeights::default()));
        }
        // The height of the picture's middle and half its side, in metres, and the view's turn and tilt.
        let (height, reach, angles) = match self.shot {
            DiverShot::Helmet => (0.02, 0.31, (3.6, 0.1)),
            DiverShot::Suit => (0.96, 0.94, (3.35, 0.05)),
            DiverShot::Standing if crest.is_some() => (1.14, 1.1, (3.55, 0.05)),
            DiverShot::Standing => (1.02, 0.98, (3.55, 0.05)),
        };
        let paintwork =
            Paintwork { dye: self.livery.map_or(PLAIN_ARMOUR, Livery::tint), cloth: to_linear(self.dress.cloth()) };
        let bounds = (Vec2::new(-reach, height - reach), Vec2::new(reach, height + reach));
        rasterise_within(lit_triangles(models, &parts, angles, paintwork), bounds, side_px)
    }
}
