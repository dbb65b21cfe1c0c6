//! Key bindings: which keys and mouse buttons do what in a match, and how they are saved.

use std::str::Chars;

use nanoserde::{DeRon, DeRonErr, DeRonState, SerRon, SerRonState};

use super::{Input, Key, KeyOrButton, KeyboardLayout, MouseButton};
use crate::view::strings::Strings;

/// An action in a match that can be bound to a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputAction {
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
    /// A tap marks, and a hold opens the wheel of quick chat.
    Mark,
    Scores,
    /// Only on a gamepad. A mouse has its wheel for this.
    NextWeapon,
    /// Selects the weapon in this slot, counted from 0.
    Weapon(u8),
}

/// How many keys or buttons can be bound to one action.
pub const SLOTS: usize = 2;

/// For each action: its name in a save and in `KEY("…")`, the message key of its label, and its default bindings.
const ACTIONS: [(InputAction, &str, &str, &[KeyOrButton]); 20] = [
    (InputAction::Forward, "forward", "action-forward", &[KeyOrButton::Key(Key::W), KeyOrButton::Key(Key::Up)]),
    (InputAction::Back, "back", "action-back", &[KeyOrButton::Key(Key::S), KeyOrButton::Key(Key::Down)]),
    (InputAction::Left, "left", "action-left", &[KeyOrButton::Key(Key::A), KeyOrButton::Key(Key::Left)]),
    (InputAction::Right, "right", "action-right", &[KeyOrButton::Key(Key::D), KeyOrButton::Key(Key::Right)]),
    (InputAction::Fire, "fire", "action-fire", &[KeyOrButton::Mouse(MouseButton::Left)]),
    (InputAction::Zoom, "zoom", "action-zoom", &[KeyOrButton::Mouse(MouseButton::Right)]),
    (InputAction::Jump, "jump", "action-jump", &[KeyOrButton::Key(Key::Space)]),
    (InputAction::Boost, "boost", "action-boost", &[KeyOrButton::Key(Key::LeftShift)]),
    (InputAction::Creep, "creep", "action-creep", &[KeyOrButton::Key(Key::C), KeyOrButton::Key(Key::LeftControl)]),
    (InputAction::Reload, "reload", "action-reload", &[KeyOrButton::Key(Key::R)]),
    (InputAction::Lure, "lure", "action-lure", &[KeyOrButton::Key(Key::Q), KeyOrButton::Key(Key::G)]),
    (InputAction::Strike, "strike", "action-strike", &[KeyOrButton::Key(Key::F)]),
    (InputAction::Mark, "mark", "action-mark", &[KeyOrButton::Key(Key::E), KeyOrButton::Mouse(MouseButton::Middle)]),
    (InputAction::Scores, "scores", "action-scores", &[KeyOrButton::Key(Key::Tab)]),
    (InputAction::Weapon(0), "weapon1", "action-weapon", &[KeyOrButton::Key(Key::Key1)]),
    (InputAction::Weapon(1), "weapon2", "action-weapon", &[KeyOrButton::Key(Key::Key2)]),
    (InputAction::Weapon(2), "weapon3", "action-weapon", &[KeyOrButton::Key(Key::Key3)]),
    (InputAction::Weapon(3), "weapon4", "action-weapon", &[KeyOrButton::Key(Key::Key4)]),
    (InputAction::Weapon(4), "weapon5", "action-weapon", &[KeyOrButton::Key(Key::Key5)]),
    (InputAction::Weapon(5), "weapon6", "action-weapon", &[KeyOrButton::Key(Key::Key6)]),
];

/// Marking gets the first of these that is free, if a save from before it has its default key for something else.
const SPARE_MARK_KEYS: [Key; 5] = [Key::E, Key::V, Key::X, Key::T, Key::B];

impl InputAction {
    /// Every action of a diver who carries this many `weapons`.
    pub fn all(weapons: u8) -> impl Iterator<Item = Self> {
        ACTIONS.into_iter().map(|(action, ..)| action).filter(move |action| action.is_available(weapons))
    }

    /// Whether a diver who carries this many `weapons` has any use for the action.
    pub fn is_available(self, weapons: u8) -> bool {
        !matches!(self, Self::Weapon(slot) if slot >= weapons)
    }

    /// The action's label in the player's language.
    pub fn title(self, strings: &Strings) -> String {
        if self == Self::NextWeapon {
            return strings.get("action-next-weapon");
        }
        let number = if let Self::Weapon(slot) = self { u32::from(slot) + 1 } else { 0 };
        self.row().map_or_else(String::new, |row| strings.format(ACTIONS[row].2, &[("number", number.into())]))
    }

    fn row(self) -> Option<usize> {
        ACTIONS.iter().position(|&(action, ..)| action == self)
    }
}

/// The keys and buttons bound to every action. None is bound to two actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings([[Option<KeyOrButton>; SLOTS]; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(.., defaults)| std::array::from_fn(|slot| defaults.get(slot).copied())))
    }
}

impl Bindings {
    /// The binding in each of an action's slots.
    pub fn slots(&self, action: InputAction) -> [Option<KeyOrButton>; SLOTS] {
        action.row().map_or([None; SLOTS], |row| self.0[row])
    }

    /// The keys and buttons that are bound to `action`.
    pub fn of(&self, action: InputAction) -> impl Iterator<Item = KeyOrButton> {
        self.slots(action).into_iter().flatten()
    }

    /// Fills or empties a slot. If another action had that key, it gets the slot's old key instead, and is returned.
    pub fn bind(&mut self, action: InputAction, slot: usize, bound_key: Option<KeyOrButton>) -> Option<InputAction> {
        let row = action.row()?;
        let old = *self.0[row].get(slot)?;
        let taken = self.0.as_flattened().iter().position(|&bound| bound.is_some() && bound == bound_key);
        if let Some(place) = taken {
            self.0.as_flattened_mut()[place] = old;
        }
        self.0[row][slot] = bound_key;
        taken.map(|place| ACTIONS[place / SLOTS].0).filter(|&other| other != action)
    }

    /// Takes each key to have been named by the character that it types in `layout`, and gives its position instead.
    /// One that the layout lacks, as the French lacks unshifted digits, stays where it is, if that place is free.
    pub fn by_position(mut self, layout: &KeyboardLayout) -> Self {
        // Keys were named by character only before there was a key to mark with.
        self.unbind_mark();
        let place = |bound| match bound {
            KeyOrButton::Key(key) => layout.key_with_us_character_of(key).map(KeyOrButton::Key),
            KeyOrButton::Mouse(_) => Some(bound),
        };
        let placed = self.0.map(|slots| slots.map(|slot| slot.and_then(place)));
        let is_free = |bound: &KeyOrButton| !placed.as_flattened().contains(&Some(*bound));
        Self(self.0.map(|slots| slots.map(|slot| slot.and_then(place).or(slot.filter(is_free))))).with_free_mark_keys()
    }

    fn unbind_mark(&mut self) {
        (0..SLOTS).for_each(|slot| _ = self.bind(InputAction::Mark, slot, None));
    }

    /// Binds marking anew, to keys that no other action has.
    fn with_free_mark_keys(mut self) -> Self {
        self.unbind_mark();
        let is_free = |key: &KeyOrButton| !self.0.as_flattened().contains(&Some(*key));
        let key = SPARE_MARK_KEYS.map(KeyOrButton::Key).into_iter().find(is_free);
        let button = Self::default().slots(InputAction::Mark)[1].filter(is_free);
        self.bind(InputAction::Mark, 0, key);
        self.bind(InputAction::Mark, 1, button);
        self
    }

    /// Whether any of the action's keys is down now.
    pub fn held(&self, action: InputAction, input: &Input) -> bool {
        self.of(action).any(|bound_key| bound_key.is_held(input))
    }

    /// Whether any of the action's keys went down in this frame.
    pub fn pressed(&self, action: InputAction, input: &Input) -> bool {
        self.of(action).any(|bound_key| bound_key.was_pressed(input))
    }

    /// The name of the action's first key, for hints.
    pub fn title(&self, action: InputAction, layout: &KeyboardLayout, strings: &Strings) -> String {
        self.of(action).next().map_or_else(|| strings.get("keys-none"), |bound_key| bound_key.title(layout, strings))
    }

    /// The [`title`](Self::title) of every action, by the action's name in `KEY("…")`.
    pub fn titles(&self, layout: &KeyboardLayout, strings: &Strings) -> Vec<(&'static str, String)> {
        ACTIONS.iter().map(|&(action, name, ..)| (name, self.title(action, layout, strings))).collect()
    }
}

/// An action whose bindings differ from the defaults, as it is saved. An empty slot has an empty name.
#[derive(DeRon, SerRon)]
struct SavedBinding {
    action: String,
    keys: Vec<String>,
}

impl SerRon for Bindings {
    fn ser_ron(&self, depth: usize, state: &mut SerRonState) {
        let name = |slot: Option<KeyOrButton>| slot.and_then(KeyOrButton::name).unwrap_or_default().to_owned();
        // Marking's default depends on which keys the other actions leave free.
        let default = |action| if action == InputAction::Mark { self.with_free_mark_keys() } else { Self::default() };
        let changed = ACTIONS.iter().filter(|&&(action, ..)| self.slots(action) != default(action).slots(action));
        let changes = changed.map(|&(action, called, ..)| SavedBinding {
            action: called.to_owned(),
            keys: self.slots(action).map(name).into(),
        });
        Vec::from_iter(changes).ser_ron(depth, state);
    }
}

/// An unknown action is skipped, and an unknown key leaves its slot empty, so that neither invalidates the whole
/// settings file.
impl DeRon for Bindings {
    fn de_ron(state: &mut DeRonState, input: &mut Chars) -> Result<Self, DeRonErr> {
        let (mut bindings, mut has_mark) = (Self::default(), false);
        for SavedBinding { action, keys } in Vec::de_ron(state, input)? {
            let Some(&(action, ..)) = ACTIONS.iter().find(|(_, name, ..)| *name == action) else { continue };
            has_mark |= action == InputAction::Mark;
            for slot in 0..SLOTS {
                bindings.bind(action, slot, keys.get(slot).and_then(|name| KeyOrButton::from_name(name)));
            }
        }
        Ok(if has_mark { bindings } else { bindings.with_free_mark_keys() })
    }
}
