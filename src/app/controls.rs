//! Turns the mouse, the keyboard and the fingers into commands.

use glam::Vec2;

use crate::app::input::{Action, Input, Key};
use crate::app::touch::{Situation, Touch, Wish};
use crate::game::diver::{Buttons, Command};

/// How far the view turns for one pixel of the mouse at sensitivity 1, in radians.
const TURN_PER_PIXEL: f32 = 0.0022;
/// The share of the stick that is a creep.
const CREEP: f32 = 0.5;
const MOVES: [(Action, Vec2); 4] =
    [(Action::Forward, Vec2::Y), (Action::Back, Vec2::NEG_Y), (Action::Right, Vec2::X), (Action::Left, Vec2::NEG_X)];
const BUTTONS: [(Action, Buttons); 7] = [
    (Action::Fire, Buttons::FIRE),
    (Action::Zoom, Buttons::ZOOM),
    (Action::Jump, Buttons::JUMP),
    (Action::Boost, Buttons::BOOST),
    (Action::Reload, Buttons::RELOAD),
    (Action::Lure, Buttons::LURE),
    (Action::Strike, Buttons::STRIKE),
];

/// What the player is asking for.
#[derive(Default)]
pub struct Controls {
    /// Yaw and pitch. They change in the same frame as the mouse or a thumb moves.
    pub look: Vec2,
    /// The fingers.
    pub touch: Touch,
    /// Its `tapped` holds all since the last command. A fast screen has frames with no tick, and a tap in one must not be lost.
    wish: Wish,
}

impl Controls {
    /// Takes in one frame of the keyboard and mouse, and of the fingers too if `touch`.
    pub fn read(&mut self, input: &Input, situation: Situation, touch: bool) {
        let desk = read_desk(input, situation, self.wish.weapon);
        let thumbs = if touch {
            self.touch.read(input, situation, desk.weapon)
        } else {
            Wish { weapon: desk.weapon, ..Wish::default() }
        };
        let look = self.look + desk.turn + thumbs.turn;
        self.look = Vec2::new(look.x % std::f32::consts::TAU, look.y.clamp(-Command::MAX_PITCH, Command::MAX_PITCH));
        self.wish = Wish {
            stick: desk.stick + thumbs.stick,
            held: desk.held | thumbs.held,
            tapped: self.wish.tapped | desk.tapped | thumbs.tapped,
            pause: desk.pause || thumbs.pause,
            ..thumbs
        };
    }

    /// Whether the last frame asked for the menu.
    pub fn wants_pause(&self) -> bool {
        self.wish.pause
    }

    /// Releases everything, as when a menu takes over.
    pub fn let_go(&mut self) {
        self.touch.let_go();
        self.wish = Wish { weapon: self.wish.weapon, ..Wish::default() };
    }

    /// The command for the next tick.
    pub fn command(&mut self) -> Command {
        let buttons = self.wish.held | std::mem::take(&mut self.wish.tapped);
        Command { buttons, weapon: self.wish.weapon, ..Command::new(self.wish.stick, self.look.x, self.look.y) }
    }
}

fn read_desk(input: &Input, Situation { settings, rules, magnification, .. }: Situation, weapon: u8) -> Wish {
    let motion = input.motion() * TURN_PER_PIXEL * settings.sensitivity / magnification.max(1.0);
    let (held, pressed) = (|action| settings.keys.held(action, input), |action| settings.keys.pressed(action, input));
    let way: Vec2 = MOVES.iter().filter(|&&(action, _)| held(action)).map(|&(_, way)| way).sum();
    let scrolled = (i32::from(weapon) - input.wheel()).rem_euclid(rules.slots().max(1).into()) as u8;
    let mut wish = Wish {
        stick: way.normalize_or_zero() * if held(Action::Creep) { CREEP } else { 1.0 },
        turn: Vec2::new(-motion.x, if settings.invert_look { motion.y } else { -motion.y }),
        weapon: (0..rules.slots()).find(|&slot| pressed(Action::Weapon(slot))).unwrap_or(scrolled),
        pause: input.pressed(Key::Escape) || input.pressed(Key::Back),
        ..Wish::default()
    };
    for (action, button) in BUTTONS {
        (wish.held, wish.tapped) = (wish.held | button.when(held(action)), wish.tapped | button.when(pressed(action)));
    }
    wish
}
