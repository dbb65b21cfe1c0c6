//! Where the rest of the game asks for sounds. It is silent until they have been synthesised.

use glam::Vec3;

use super::audio::{Ambience, Audio, Cues, Listener, Silencer, SoundBank, Volumes};
use super::camera::Camera;

/// The game's sound.
#[derive(Default)]
pub struct Soundscape {
    audio: Option<Audio>,
    /// What the loops should do. Whoever fills the screen sets it in each frame.
    pub ambience: Ambience,
    /// What has been heard, for a player who wants to see it.
    pub cues: Cues,
    ears: (Vec3, Vec3),
    /// The last name that was put together. It is kept for its memory.
    name: String,
}

impl Soundscape {
    /// Opens the sound device, unless that has been done. Returns the switch that silences it.
    pub fn start(&mut self, bank: SoundBank) -> Silencer {
        self.audio.get_or_insert_with(|| Audio::open(bank)).silencer()
    }

    /// Plays other samples from now on, if the device has been opened.
    pub fn replace(&mut self, bank: SoundBank) {
        if let Some(audio) = &mut self.audio {
            audio.replace(bank);
        }
    }

    /// Plays a sound in the player's head. An unknown name is ignored.
    pub fn play(&mut self, name: &str) {
        self.audio.iter_mut().for_each(|audio| audio.play(name));
    }

    /// Plays a sound at a place in the world. An unknown name is ignored.
    pub fn play_at(&mut self, name: &str, position: Vec3) {
        self.cues.hear(name, position, self.ears.0);
        self.audio.iter_mut().for_each(|audio| audio.play_at(name, position));
    }

    /// The same for the sound called `owner_sound`.
    pub fn play_voice(&mut self, owner: &str, sound: &str, position: Vec3) {
        let mut name = std::mem::take(&mut self.name);
        name.clear();
        name.extend([owner, "_", sound]);
        self.play_at(&name, position);
        self.name = name;
    }

    /// Puts the ears where the camera is.
    pub fn listen_from(&mut self, camera: &Camera) {
        self.ears = (camera.eye, camera.right());
    }

    /// Ends a frame that lasted `seconds`, and showed `level`.
    pub fn update(&mut self, seconds: f32, level: &str, volumes: Volumes) {
        self.cues.advance(seconds);
        let listener = Listener { position: self.ears.0, right: self.ears.1.normalize_or(Vec3::X) };
        if let Some(audio) = &mut self.audio {
            audio.enter(level);
            audio.update(seconds, listener, self.ambience, volumes);
        }
    }
}
