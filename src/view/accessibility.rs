//! The accessibility settings, as the view reads them.

/// The accessibility settings that change what is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accessibility {
    /// The camera moves only as the player moves it, and menus fade without sliding.
    pub reduced_motion: bool,
    /// The flashes of shots, hits and blasts are dimmed.
    pub reduced_flashes: bool,
    /// Players' markers differ in shape, and use colours that stay distinct with any kind of colour blindness.
    pub safe_marks: bool,
    /// Important sounds are also shown on the HUD, with their direction.
    pub sound_cues: bool,
}

impl Accessibility {
    /// The multiplier for any movement that the player did not make: 0 with reduced motion, and otherwise 1.
    pub fn motion_scale(self) -> f32 {
        f32::from(!self.reduced_motion)
    }

    /// The multiplier for the brightness of a flash.
    pub fn flash_scale(self) -> f32 {
        if self.reduced_flashes {
            0.25
        } else {
            1.0
        }
    }
}
