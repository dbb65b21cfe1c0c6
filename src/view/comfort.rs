//! What a player asks of the view, to see and hear the game in comfort.

/// The settings for accessibility that change what is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comfort {
    /// The view moves only as the player moves it, and menus fade without sliding.
    pub reduced_motion: bool,
    /// Shots, blows and blasts are dimmed.
    pub reduced_flashes: bool,
    /// Marks differ in shape, and in colours that stay apart with any kind of colour blindness.
    pub safe_marks: bool,
    /// Sounds that matter are also shown, with their direction.
    pub sound_cues: bool,
}

impl Comfort {
    /// The factor on any movement that the player did not make.
    pub fn motion(self) -> f32 {
        f32::from(!self.reduced_motion)
    }

    /// The factor on the strength of a flash.
    pub fn flash(self) -> f32 {
        if self.reduced_flashes {
            0.25
        } else {
            1.0
        }
    }
}
