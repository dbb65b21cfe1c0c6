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
    let sight = |target, light| SENSES.sight(Vec3::ZERO, Vec3::X, target, || light);
    assert_eq!(sight(Vec3::X * 10.0, 1.0), 0.5);
    assert_eq!(sight(Vec3::X * 10.0, 0.1), 0.0);
    assert_eq!(sight(Vec3::new(5.0, 0.0, 6.0), 1.0), 0.0);
    assert_eq!(sight(Vec3::X * -1.0, 1.0), 0.95);
}

#[test]
fn certainty_takes_time_to_build_and_outlasts_the_sight() {
    let mut awareness = Awareness::default();
    let sure = [0.5, 0.5, 0.0, 0.0].map(|plainness| {
        awareness.observe(&SENSES, plainness, 1.0);
        awareness.is_sure()
    });
    assert_eq!(sure, [false, true, true, false]);
}

#[test]
fn a_memory_ages_yields_only_to_newer_news_and_fades_away() {
    let (mut own, mut rumour) = (Memory::default(), Memory::default());
    assert!(!own.hear(&rumour));
    rumour.learn("at the well");
    rumour.fade(2.0, 5.0);
    assert!(own.hear(&rumour));
    assert_eq!((own.within(1.0), own.within(3.0)), (None, Some("at the well")));
    own.learn("at the mill");
    assert!(!own.hear(&rumour));
    own.fade(5.0, 5.0);
    assert_eq!(own.recall(), Some("at the mill"));
    own.fade(0.1, 5.0);
    assert_eq!(own.recall(), None);
}

#[test]
fn a_squad_shares_one_board_for_as_long_as_it_has_members() {
    let mut squads = Squads::<u8>::default();
    let [red, blue] = [(); 2].map(|()| squads.found());
    [blue, red, red].into_iter().for_each(|squad| squads.join(squad));
    *squads.board(red).unwrap() = 7;
    squads.leave(red);
    assert_eq!([red, blue].map(|squad| *squads.board(squad).unwrap()), [7, 0]);
    squads.leave(red);
    squads.leave(red);
    assert!(squads.board(red).is_none() && squads.found() != red);
}
