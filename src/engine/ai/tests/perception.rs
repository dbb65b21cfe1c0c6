//! Sight, awareness, memories and squad blackboards.

use glam::Vec3;

use crate::engine::ai::{Awareness, Memory, Senses, Squads};

const SENSES: Senses = Senses {
    sight_range: 20.0,
    field_of_view: 90.0,
    near_range: 2.0,
    faintest: 0.1,
    notice_seconds: 1.0,
    forget_seconds: 2.0,
    hearing: 1.0,
};

#[test]
fn sight_needs_the_cone_or_closeness_and_enough_light() {
    let sight = |target, light| SENSES.visibility(Vec3::ZERO, Vec3::X, target, || light);
    assert_eq!(sight(Vec3::X * 10.0, 1.0), 0.5);
    assert_eq!(sight(Vec3::X * 10.0, 0.1), 0.0);
    assert_eq!(sight(Vec3::new(5.0, 0.0, 6.0), 1.0), 0.0);
    assert_eq!(sight(Vec3::X * -1.0, 1.0), 0.95);
}

#[test]
fn certainty_takes_time_to_build_and_outlasts_the_sight() {
    let mut awareness = Awareness::default();
    let certain = [0.5, 0.5, 0.0, 0.0].map(|visibility| {
        awareness.observe(&SENSES, visibility, 1.0);
        awareness.is_certain()
    });
    assert_eq!(certain, [false, true, true, false]);
}

#[test]
fn a_memory_ages_is_replaced_only_by_a_newer_fact_and_expires() {
    let (mut own, mut reported) = (Memory::default(), Memory::default());
    assert!(!own.adopt_if_newer(&reported));
    reported.learn("at the well");
    reported.advance(2.0, 5.0);
    assert!(own.adopt_if_newer(&reported));
    assert_eq!((own.recall_within(1.0), own.recall_within(3.0)), (None, Some("at the well")));
    own.learn("at the mill");
    assert!(!own.adopt_if_newer(&reported));
    own.advance(5.0, 5.0);
    assert_eq!(own.recall(), Some("at the mill"));
    own.advance(0.1, 5.0);
    assert_eq!(own.recall(), None);
}

#[test]
fn a_squad_shares_one_board_for_as_long_as_it_has_members() {
    let mut squads = Squads::<u8>::default();
    let [red, blue] = [(); 2].map(|()| squads.new_id());
    [blue, red, red].into_iter().for_each(|squad| squads.join(squad));
    *squads.blackboard(red).unwrap() = 7;
    squads.leave(red);
    assert_eq!([red, blue].map(|squad| *squads.blackboard(squad).unwrap()), [7, 0]);
    squads.leave(red);
    squads.leave(red);
    assert!(squads.blackboard(red).is_none() && squads.new_id() != red);
}
