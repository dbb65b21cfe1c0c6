//! The colour and shape that identify each player or team: on a suit, and in the marker beside a name.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{Vec2, Vec3};

use crate::game::components::{PlayerId, Team, MAX_PLAYERS};
use crate::view::draw::mesh_builder::to_linear;
use crate::view::paint::palette::DUSK;
use crate::view::paint::{Color, Painter};

/// One colour for each slot. The first few differ most, since most matches are small. None is the blue of the water.
const COLORS: [u32; MAX_PLAYERS] = [
    0xffb42c, 0x39e4c6, 0xf263bd, 0xabeb48, 0xa078ff, 0xff5a48, 0xf4f4f0, 0x3cb45a, 0xfff05a, 0xffb0c0, 0xb46e3c,
    0xc83cff, 0xb4ffd2, 0xc82864, 0x96963c, 0x828c9b,
];

/// Four colours that stay distinct for protanopes, deuteranopes and tritanopes. With four shapes they tell sixteen
/// players apart.
const COLOR_BLIND_COLORS: [u32; 4] = [0xffb000, 0x4a90ff, 0xffffff, 0xc8285a];
/// Each marker shape's number of corners, and the angle of its first corner. A disc has no corners.
const MARKER_SHAPES: [(usize, f32); 4] = [(0, 0.0), (3, -FRAC_PI_2), (4, FRAC_PI_4), (3, FRAC_PI_2)];

/// The teams' colours, which stay distinct with any kind of colour blindness.
const TEAM_COLORS: [u32; 2] = [0xffb81e, 0xd264ff];
/// The model that each team's divers wear over their helmets. Its outline is that of the team's marker.
pub const CREST_MODELS: [&str; 2] = ["crest_fin", "crest_ring"];

/// Whose colours a diver wears: their team's if they have one, and otherwise their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Livery {
    Player(PlayerId),
    Team(Team),
}

impl Livery {
    pub fn new(player: PlayerId, team: Option<Team>) -> Self {
        team.map_or(Self::Player(player), Self::Team)
    }

    fn hex(self) -> u32 {
        match self {
            Self::Player(player) => COLORS[usize::from(player.0) % COLORS.len()],
            Self::Team(team) => TEAM_COLORS[team.index()],
        }
    }

    /// The colour for menus and the HUD.
    pub fn color(self) -> Color {
        Color::hex(self.hex())
    }

    /// The colour in linear light, to tint a model.
    pub fn tint(self) -> Vec3 {
        let [_, red, green, blue] = self.hex().to_be_bytes();
        to_linear([red, green, blue])
    }

    /// Paints the marker that goes beside a name. One team's is a triangle, and the other's a ring.
    pub fn paint_marker(self, middle: Vec2, radius: f32, painter: &mut Painter) {
        let (color, (corners, start)) = match self {
            Self::Player(player) => marker(player, painter.accessibility.safe_marks),
            Self::Team(Team::First) => (self.color(), MARKER_SHAPES[1]),
            Self::Team(Team::Second) => {
                painter.ring(middle, radius * 0.9, radius * 0.55 + 2.4, DUSK.fade(0.6));
                return painter.ring(middle, radius * 0.9, radius * 0.55, self.color());
            }
        };
        // A triangle is centred on its bounding box, to sit level with the text.
        let middle = middle - Vec2::from_angle(start) * radius * 0.3 * f32::from(corners == 3);
        for (radius, color) in [(radius + 1.2, DUSK.fade(0.6)), (radius, color)] {
            let corner =
                |index: usize| middle + Vec2::from_angle(start + TAU * index as f32 / corners as f32) * radius * 1.4;
            match corners {
                0 => painter.disc(middle, radius, color),
                _ => painter.polygon(&[0, 1, 2, 3].map(corner)[..corners], color),
            }
        }
    }
}

/// The colour and shape of a player's marker. `safe` selects the set for colour-blind viewers.
fn marker(player: PlayerId, safe: bool) -> (Color, (usize, f32)) {
    let index = usize::from(player.0);
    match safe {
        true => (Color::hex(COLOR_BLIND_COLORS[index % 4]), MARKER_SHAPES[(index + index / 4) % 4]),
        false => (Livery::Player(player).color(), MARKER_SHAPES[0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A colour as each kind of dichromat sees it: the responses of the two cones that remain.
    fn seen_without_each_cone(color: Color) -> [Vec2; 3] {
        let [red, green, blue, _] = color.to_bytes();
        let light = to_linear([red, green, blue]);
        // The Hunt-Pointer-Estevez cones for sRGB, with a cube root for perceived strength.
        let cones = [[0.314, 0.640, 0.046], [0.155, 0.758, 0.087], [0.018, 0.109, 0.873]];
        let [long, middle, short] = cones.map(|cone| Vec3::from(cone).dot(light).cbrt());
        [Vec2::new(middle, short), Vec2::new(long, short), Vec2::new(long, middle)]
    }

    fn look_alike(one: Color, other: Color) -> bool {
        let mut pairs = seen_without_each_cone(one).into_iter().zip(seen_without_each_cone(other));
        pairs.any(|(one, other)| one.distance(other) < 0.15)
    }

    #[test]
    fn no_dichromat_confuses_the_teams_colors() {
        assert!(!look_alike(Livery::Team(Team::First).color(), Livery::Team(Team::Second).color()));
    }

    fn confusable_pairs(safe: bool) -> usize {
        let markers = Vec::from_iter((0..MAX_PLAYERS as u8).map(|slot| marker(PlayerId(slot), safe)));
        let pairs = (0..markers.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        pairs.filter(|&(a, b)| markers[a].1 == markers[b].1 && look_alike(markers[a].0, markers[b].0)).count()
    }

    #[test]
    fn no_two_safe_marks_look_alike_to_a_dichromat() {
        assert!(confusable_pairs(false) > 10);
        assert_eq!(confusable_pairs(true), 0);
    }
}
