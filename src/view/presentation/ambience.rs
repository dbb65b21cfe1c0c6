//! The levels of the looping sounds in a match, and the hush that closes round a diver whom the fish hide.

use crate::engine::geometry::smoothstep;
use crate::game::components::Mood;
use crate::game::messages::EntityState;
use crate::game::rules::visibility::HIDDEN_CONCEALMENT;
use crate::game::state::MatchPhase;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::audio::LoopLevels;
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::view_frame::ViewFrame;

/// The hush begins at this concealment. A diver must come out this far before hiding is heard again.
const HUSH_CONCEALMENT: f32 = 0.35;

#[derive(Default)]
pub struct Ambience {
    is_hidden: bool,
}

impl Ambience {
    /// Sets the loops' levels. Inside a school the sea and the music fall away, and leave the fins and the diver's breath.
    pub fn update(&mut self, frame: &ViewFrame, own: &OwnPlayer, sounds: &mut SoundSystem) {
        let chest = frame.rules.frame.chest_above(own.feet);
        let is_among_fish = own.diver.is_some() && frame.snapshot.cover.is_among_fish(chest);
        let concealment = if is_among_fish { frame.snapshot.cover.concealment(chest) } else { 0.0 };
        if concealment > HIDDEN_CONCEALMENT && !self.is_hidden {
            sounds.play("hide");
        }
        self.is_hidden = concealment > if self.is_hidden { HUSH_CONCEALMENT } else { HIDDEN_CONCEALMENT };

        let hush = smoothstep(HUSH_CONCEALMENT, HIDDEN_CONCEALMENT, concealment);
        let alive = f32::from(own.diver.is_some());
        sounds.ambience = LoopLevels {
            sea: 1.0 - 0.75 * hush,
            breathing: alive,
            school: sounds.ambience.school.max(hush),
            calm_music: 0.8 - 0.6 * hush,
            fight_music: fight_level(frame) * alive * (1.0 - 0.6 * hush),
            heartbeat: smoothstep(0.4, 0.15, own.health_fraction(frame)) * alive,
            aquarium_music: 0.0,
        };
    }
}

/// The fight music rises with the number of enemies that are hunting or shooting.
fn fight_level(frame: &ViewFrame) -> f32 {
    let is_threat = |entity: &&EntityState| match entity.player {
        // Counting a rival who has just fired gives nothing away, since firing reveals them.
        Some(_) => entity.revealed && frame.snapshot.is_enemy(entity, frame.own_body),
        None => entity.health > 0.0 && entity.mood == Mood::Hunting,
    };
    let threats = frame.snapshot.entities.iter().filter(is_threat).count();
    f32::from(frame.snapshot.match_state.phase == MatchPhase::Playing) * (0.2 + threats as f32 * 0.4).min(1.0)
}
