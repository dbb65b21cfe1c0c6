//! Which keys and mouse buttons do what in a match.

use std::str::Chars;

use nanoserde::{DeRon, DeRonErr, DeRonState, SerRon, SerRonState};

use super::{Input, Key, MouseButton, Switch};
use crate::view::strings::Strings;

/// Something that a diver does at the press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is named as the settings name it")]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Fire,
    Zoom,
    Jump,
    Boost,
    Creep,
    Reload,
    Lure,
    Strike,
    Scores,
    /// Takes up the weapon in this slot, from 0.
    Weapon(u8),
}

/// How many switches an action can have.
pub const SLOTS: usize = 2;

/// Each action, its name in a save and in `KEY("…")`, its label's message, and the switches that it starts with.
const ACTIONS: [(Action, &str, &str, &[Switch]); 19] = [
    (Action::Forward, "forward", "action-forward", &[Switch::Key(Key::W), Switch::Key(Key::Up)]),
    (Action::Back, "back", "action-back", &[Switch::Key(Key::S), Switch::Key(Key::Down)]),
    (Action::Left, "left", "action-left", &[Switch::Key(Key::A), Switch::Key(Key::Left)]),
    (Action::Right, "right", "action-right", &[Switch::Key(Key::D), Switch::Key(Key::Right)]),
    (Action::Fire, "fire", "action-fire", &[Switch::Mouse(MouseButton::Left)]),
    (Action::Zoom, "zoom", "action-zoom", &[Switch::Mouse(MouseButton::Right)]),
    (Action::Jump, "jump", "action-jump", &[Switch::Key(Key::Space)]),
    (Action::Boost, "boost", "action-boost", &[Switch::Key(Key::LeftShift)]),
    (Action::Creep, "creep", "action-creep", &[Switch::Key(Key::C), Switch::Key(Key::LeftControl)]),
    (Action::Reload, "reload", "action-reload", &[Switch::Key(Key::R)]),
    (Action::Lure, "lure", "action-lure", &[Switch::Key(Key::Q), Switch::Key(Key::G)]),
    (Action::Strike, "strike", "action-strike", &[Switch::Key(Key::F)]),
    (Action::Scores, "scores", "action-scores", &[Switch::Key(Key::Tab)]),
    (Action::Weapon(0), "weapon1", "action-weapon", &[Switch::Key(Key::Key1)]),
    (Action::Weapon(1), "weapon2", "action-weapon", &[Switch::Key(Key::Key2)]),
    (Action::Weapon(2), "weapon3", "action-weapon", &[Switch::Key(Key::Key3)]),
    (Action::Weapon(3), "weapon4", "action-weapon", &[Switch::Key(Key::Key4)]),
    (Action::Weapon(4), "weapon5", "action-weapon", &[Switch::Key(Key::Key5)]),
    (Action::Weapon(5), "weapon6", "action-weapon", &[Switch::Key(Key::Key6)]),
];

impl Action {
    /// Those of a diver who carries so many `weapons`.
    pub fn all(weapons: u8) -> impl Iterator<Item = Self> {
        let actions = ACTIONS.into_iter().map(|(action, ..)| action);
        actions.filter(move |action| !matches!(action, Self::Weapon(slot) if *slot >= weapons))
    }

    /// Its name in the player's language.
    pub fn title(self, strings: &Strings) -> String {
        let number = if let Self::Weapon(slot) = self { u32::from(slot) + 1 } else { 0 };
        self.row().map_or_else(String::new, |row| strings.with(ACTIONS[row].2, &[("number", number.into())]))
    }

    fn row(self) -> Option<usize> {
        ACTIONS.iter().position(|&(action, ..)| action == self)
    }
}

/// The switches of every action. No switch has two actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<Switch>; SLOTS]; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(.., usual)| std::array::from_fn(|slot| usual.get(slot).copied())))
    }
}

impl Bindings {
    /// What is in each of an action's slots.
    pub fn slots(&self, action: Action) -> [Option<Switch>; SLOTS] {
        action.row().map_or([None; SLOTS], |row| self.0[row])
    }

    /// An action's switches.
    pub fn of(&self, action: Action) -> impl Iterator<Item = Switch> {
        self.slots(action).into_iter().flatten()
    }

    /// Fills or empties a slot. Any other action that had the switch gets the slot's old one instead, and is returned.
    pub fn bind(&mut self, action: Action, slot: usize, switch: Option<Switch>) -> Option<Action> {
        let row = action.row()?;
        let old = *self.0[row].get(slot)?;
        let taken = self.0.as_flattened().iter().position(|&bound| bound.is_some() && bound == switch);
        taken.into_iter().for_each(|place| self.0.as_flattened_mut()[place] = old);
        self.0[row][slot] = switch;
        taken.map(|place| ACTIONS[place / SLOTS].0).filter(|&other| other != action)
    }

    /// Whether any of an action's switches is down now.
    pub fn held(&self, action: Action, input: &Input) -> bool {
        self.of(action).any(|switch| switch.is_held(input))
    }

    /// Whether any went down in this frame.
    pub fn pressed(&self, action: Action, input: &Input) -> bool {
        self.of(action).any(|switch| switch.was_pressed(input))
    }

    /// What a hint calls an action's key.
    pub fn title(&self, action: Action, strings: &Strings) -> String {
        self.of(action).next().map_or_else(|| strings.get("keys-none"), |switch| switch.title(strings))
    }

    /// That for every action, as [`Strings::name_keys`] takes them.
    pub fn titles(&self, strings: &Strings) -> Vec<(&'static str, String)> {
        ACTIONS.iter().map(|&(action, name, ..)| (name, self.title(action, strings))).collect()
    }
}

/// An action that differs from the usual, as it is saved. An empty slot has an empty name.
#[derive(DeRon, SerRon)]
struct Change {
    action: String,
    keys: Vec<String>,
}

impl SerRon for Bindings {
    fn ser_ron(&self, depth: usize, state: &mut SerRonState) {
        let name = |slot: Option<Switch>| slot.and_then(Switch::name).unwrap_or_default().to_owned();
        let changed = ACTIONS.iter().filter(|&&(action, ..)| self.slots(action) != Self::default().slots(action));
        let changes = changed.map(|&(action, called, ..)| Change {
            action: called.to_owned(),
            keys: self.slots(action).map(name).into(),
        });
        Vec::from_iter(changes).ser_ron(depth, state);
    }
}

/// An unknown action is skipped, and an unknown key leaves its slot empty: neither is worth all the other settings.
impl DeRon for Bindings {
    fn de_ron(state: &mut DeRonState, input: &mut Chars) -> Result<Self, DeRonErr> {
        let mut bindings = Self::default();
        for Change { action, keys } in Vec::de_ron(state, input)? {
            let Some(&(action, ..)) = ACTIONS.iter().find(|(_, name, ..)| *name == action) else { continue };
            for slot in 0..SLOTS {
                bindings.bind(action, slot, keys.get(slot).and_then(|name| Switch::named(name)));
            }
        }
        Ok(bindings)
    }
}
