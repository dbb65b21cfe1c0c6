//! Which gamepad button does what in a match, and how that is saved.

use std::str::Chars;

use nanoserde::{DeRon, DeRonErr, DeRonState, SerRon, SerRonState};

use super::bindings::InputAction;
use super::gamepad::{PadButton, PadStyle};
use super::state::Input;
use crate::view::strings::Strings;

/// For each action: its name in a save and in `KEY("…")`, and its default button.
const ACTIONS: [(InputAction, &str, Option<PadButton>); 17] = [
    (InputAction::Fire, "fire", Some(PadButton::RightTrigger)),
    (InputAction::Zoom, "zoom", Some(PadButton::LeftTrigger)),
    (InputAction::Jump, "jump", Some(PadButton::South)),
    (InputAction::Boost, "boost", Some(PadButton::East)),
    (InputAction::Creep, "creep", Some(PadButton::LeftBumper)),
    (InputAction::Reload, "reload", Some(PadButton::West)),
    (InputAction::Lure, "lure", Some(PadButton::RightBumper)),
    (InputAction::Strike, "strike", Some(PadButton::RightStick)),
    (InputAction::Mark, "mark", Some(PadButton::LeftStick)),
    (InputAction::Scores, "scores", Some(PadButton::Select)),
    (InputAction::NextWeapon, "next_weapon", Some(PadButton::North)),
    (InputAction::Weapon(0), "weapon1", Some(PadButton::Left)),
    (InputAction::Weapon(1), "weapon2", Some(PadButton::Up)),
    (InputAction::Weapon(2), "weapon3", Some(PadButton::Right)),
    (InputAction::Weapon(3), "weapon4", Some(PadButton::Down)),
    (InputAction::Weapon(4), "weapon5", None),
    (InputAction::Weapon(5), "weapon6", None),
];

/// The button of every action. None is bound to two, and Start, which pauses, to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadBindings([Option<PadButton>; ACTIONS.len()]);

impl Default for PadBindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(.., default)| default))
    }
}

impl PadBindings {
    /// The actions that a diver who carries this many `weapons` can bind.
    pub fn actions(weapons: u8) -> impl Iterator<Item = InputAction> {
        ACTIONS.into_iter().map(|(action, ..)| action).filter(move |action| action.is_available(weapons))
    }

    pub fn button(&self, action: InputAction) -> Option<PadButton> {
        self.0[row(action)?]
    }

    /// Binds or unbinds an action. If another had that button, it gets this one's old button instead, and is returned.
    pub fn bind(&mut self, action: InputAction, button: Option<PadButton>) -> Option<InputAction> {
        let own = row(action).filter(|_| button != Some(PadButton::Start))?;
        let other = self.0.iter().position(|&bound| bound.is_some() && bound == button).filter(|&other| other != own);
        if let Some(other) = other {
            self.0[other] = self.0[own];
        }
        self.0[own] = button;
        other.map(|other| ACTIONS[other].0)
    }

    pub fn held(&self, action: InputAction, input: &Input) -> bool {
        self.button(action).is_some_and(|button| input.pad_held(button))
    }

    /// Whether the action's button went down in this frame.
    pub fn pressed(&self, action: InputAction, input: &Input) -> bool {
        self.button(action).is_some_and(|button| input.pad_pressed(button))
    }

    /// What is printed on the action's button.
    pub fn title(&self, action: InputAction, style: PadStyle, strings: &Strings) -> String {
        self.button(action).map_or_else(|| strings.get("keys-none"), |button| button.label(style).to_owned())
    }

    /// The [`title`](Self::title) of every action, by the action's name in `KEY("…")`.
    pub fn titles(&self, style: PadStyle, strings: &Strings) -> Vec<(&'static str, String)> {
        ACTIONS.iter().map(|&(action, name, _)| (name, self.title(action, style, strings))).collect()
    }
}

fn row(action: InputAction) -> Option<usize> {
    ACTIONS.iter().position(|&(known, ..)| known == action)
}

/// Saved as `(action, button)` for each action that differs from its default. No button has an empty name.
impl SerRon for PadBindings {
    fn ser_ron(&self, depth: usize, state: &mut SerRonState) {
        let changed = ACTIONS.iter().zip(self.0).filter(|((.., default), bound)| default != bound);
        let pairs =
            changed.map(|(&(_, name, _), bound)| (name.to_owned(), bound.map_or("", PadButton::name).to_owned()));
        Vec::from_iter(pairs).ser_ron(depth, state);
    }
}

/// An unknown action is skipped, and an unknown button leaves its action unbound.
impl DeRon for PadBindings {
    fn de_ron(state: &mut DeRonState, input: &mut Chars) -> Result<Self, DeRonErr> {
        let mut bindings = Self::default();
        for (action, button) in Vec::<(String, String)>::de_ron(state, input)? {
            if let Some(&(action, ..)) = ACTIONS.iter().find(|(_, name, _)| *name == action) {
                bindings.bind(action, PadButton::all().find(|known| known.name() == button));
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    #[test]
    fn after_any_rebinding_no_button_does_two_things_and_the_save_reads_back_the_same() {
        let (mut random, mut bindings) = (Random::new(15), PadBindings::default());
        for _ in 0..500 {
            bindings.bind(ACTIONS[random.index(ACTIONS.len())].0, PadButton::all().nth(random.index(18)));
            for button in PadButton::all() {
                let uses = bindings.0.iter().filter(|&&bound| bound == Some(button)).count();
                assert!(uses <= usize::from(button != PadButton::Start), "{bindings:?}");
            }
            assert_eq!(PadBindings::deserialize_ron(&bindings.serialize_ron()).unwrap(), bindings);
        }
    }
}
