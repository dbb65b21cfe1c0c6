//! The order in which a state machine enters, updates and leaves its states.

use crate::engine::ai::{State, StateMachine};

#[derive(Debug, PartialEq)]
enum Lamp {
    Lit { seconds: f32 },
    Dark,
}

impl State<Vec<String>> for Lamp {
    fn enter(&mut self, log: &mut Vec<String>) {
        log.push(format!("enter {self:?}"));
    }

    fn update(&mut self, log: &mut Vec<String>, elapsed: f32) -> Option<Self> {
        log.push(format!("{elapsed}"));
        matches!(*self, Self::Lit { seconds } if elapsed >= seconds).then_some(Self::Dark)
    }

    fn exit(&mut self, log: &mut Vec<String>) {
        log.push("exit".to_owned());
    }
}

#[test]
fn a_state_is_entered_updated_with_its_age_and_left_before_the_next_is_entered() {
    let (mut lamp, mut log) = (StateMachine::new(Lamp::Lit { seconds: 1.0 }), Vec::new());
    (0..5).for_each(|_| lamp.update(&mut log, 0.5));
    assert_eq!(log.join(", "), "enter Lit { seconds: 1.0 }, 0, 0.5, 1, exit, enter Dark, 0, 0.5");
    assert_eq!((lamp.state(), lamp.elapsed()), (&Lamp::Dark, 1.0));
}

#[test]
fn a_change_from_outside_leaves_only_a_state_that_was_entered() {
    let (mut lamp, mut log) = (StateMachine::new(Lamp::Lit { seconds: 1.0 }), Vec::new());
    lamp.change(Lamp::Dark, &mut log);
    lamp.update(&mut log, 1.0);
    lamp.change(Lamp::Dark, &mut log);
    lamp.update(&mut log, 1.0);
    assert_eq!(log.join(", "), "enter Dark, 0, exit, enter Dark, 0");
}
