//! How the twist of an elite machine is shown.

use crate::game::components::Twist;
use crate::view::paint::Color;

impl Twist {
    /// The colour of the elite's aura and tag. None is near the red and amber of a machine's lamp.
    pub fn color(self) -> Color {
        Color::hex(match self {
            Self::Swift => 0xff_ff_ff,
            Self::Volatile => 0xff_5c_e1,
            Self::Shielded => 0x5c_b8_ff,
            Self::Mending => 0x6b_ff_7a,
        })
    }

    /// The message that names the twist.
    pub fn title_key(self) -> &'static str {
        match self {
            Self::Swift => "twist-swift",
            Self::Volatile => "twist-volatile",
            Self::Shielded => "twist-shielded",
            Self::Mending => "twist-mending",
        }
    }
}
