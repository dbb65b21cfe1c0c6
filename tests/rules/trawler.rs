//! The Trawler: it hoists a diver's cover away.

use glam::Vec3;
use shoalfire::game::components::{Buttons, Stance};

use crate::scenario::{holding, Scenario, CONTENT, LAGOON};

fn follow_school(lagoon: &mut Scenario, seconds: f32, is_done: impl Fn(&Scenario) -> bool) -> Option<()> {
    (0..(seconds * 10.0) as u32).find_map(|_| {
        lagoon.move_diver(lagoon.snapshot.cover.schools[0].centre().with_y(0.0));
        lagoon.play_until(0.1, Scenario::idle, &is_done).map(drop)
    })
}

#[test]
fn it_lifts_the_school_off_a_hidden_diver_after_a_warning_and_drops_it_when_it_dies() {
    let mut lagoon = Scenario::on(&LAGOON);
    let is_hidden = |it: &Scenario| it.snapshot.cover.conceals(CONTENT.diver.frame.chest_above(it.feet()));
    let trawler = lagoon.add_machine("trawler", Vec3::new(10.0, 0.0, -20.0), Vec3::NEG_Z * 99.0);
    follow_school(&mut lagoon, 1.0, is_hidden).unwrap();
    lagoon.game.alert_machines(lagoon.feet());
    follow_school(&mut lagoon, 12.0, |it| it.entity(trawler).stance == Stance::WindingUp).expect("it casts");
    assert!(follow_school(&mut lagoon, 1.2, |it| !is_hidden(it)).is_none(), "the diver has time to shoot or to leave");
    lagoon.play(3.0, Scenario::idle);
    let underside = |it: &Scenario| it.snapshot.cover.schools[0].centre().y - it.snapshot.cover.schools[0].radius;
    assert!(!is_hidden(&lagoon) && underside(&lagoon) > CONTENT.diver.frame.height, "{}", underside(&lagoon));

    let fire = |it: &Scenario| holding(Buttons::FIRE, it.aiming_at(it.entity(trawler).position + Vec3::Y * 0.35));
    lagoon.play_until(8.0, fire, |it| it.entity(trawler).health == 0.0).expect("it can be shot from below");
    lagoon.play_until(14.0, Scenario::idle, |it| underside(it) < -1.0).expect("the school comes back down");
}

#[test]
fn with_no_school_in_reach_it_shells_the_diver() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.move_diver(Vec3::new(25.0, 0.0, -25.0));
    lagoon.add_machine("trawler", Vec3::new(25.0, 0.0, -5.0), lagoon.feet());
    lagoon.play_until(8.0, Scenario::idle, |it| it.hits_taken() > 0).expect("a charge lands");
    assert!(lagoon.snapshot.cover.schools.iter().all(|school| school.ball == 0.0));
}
