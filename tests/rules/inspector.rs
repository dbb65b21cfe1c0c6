//! What the inspector is told of an entity, and what tuning does to a match.

use glam::Vec3;
use shoalfire::engine::ai::Status;
use shoalfire::game::diver::Buttons;
use shoalfire::game::inspect::Dossier;
use shoalfire::game::snapshot::Snapshot;
use shoalfire::net::server::Server;

use crate::scenario::{game, holding, Scenario, RANGE, REEF};

fn running(dossier: &Dossier) -> Vec<&str> {
    dossier.tree.iter().filter(|branch| branch.status == Some(Status::Running)).map(|branch| &*branch.name).collect()
}

fn recalls<'a>(dossier: &'a Dossier, key: &str) -> &'a str {
    &dossier.blackboard.iter().find(|(known, _)| known == key).unwrap().1
}

#[test]
fn a_machines_dossier_follows_it_from_its_patrol_to_its_hunt() {
    let mut scene = Scenario::on(&RANGE);
    let (feet, place) = (scene.feet(), scene.feet() + Vec3::NEG_Z * 14.0);
    let id = scene.add("skitter", place, place + Vec3::NEG_Z);
    scene.play(0.1, Scenario::idle);
    let calm = scene.game.inspect(id).unwrap();
    assert_eq!((&*calm.kind, recalls(&calm, "in_sight"), recalls(&calm, "clue")), ("skitter", "false", "None"));
    assert!(["Walker", "Leap", "Health"].iter().all(|name| calm.components.iter().any(|(known, _)| known == name)));
    assert!(calm.sight.is_some_and(|(eye, facing, _)| eye.distance(place) < 2.5 && facing.dot(feet - eye) < 0.0));

    scene.tick(holding(Buttons::FIRE, scene.aiming_at(scene.figure(id).position + Vec3::Y * 0.4)));
    scene.play(0.05, Scenario::idle);
    assert_eq!(scene.game.inspect(scene.diver().id).unwrap().tags, ["Revealed"]);
    let sees = |scene: &Scenario| recalls(&scene.game.inspect(id).unwrap(), "in_sight") == "true";
    scene.play_until(5.0, Scenario::idle, sees).unwrap();
    scene.play(0.3, Scenario::idle);
    let hunting = scene.game.inspect(id).unwrap();
    assert!(!running(&hunting).is_empty() && running(&hunting) != running(&calm), "{hunting:#?}");
    assert!(hunting.path.last().is_some_and(|end| end.distance(feet) < 7.0), "{:?}", hunting.path);
    assert!(scene.game.inspect(id + 1_000).is_none());
}

#[test]
fn the_shark_and_bots_show_their_scores_and_one_choice() {
    let (mut server, mut now) = (Server::new(game(&REEF, "survival", 1), 1, 1), Snapshot::default());
    (0..60).for_each(|_| server.tick());
    server.game().capture(&mut now);
    let dossiers = Vec::from_iter(now.figures.iter().map(|figure| server.inspect(figure.id).unwrap()));
    for (kind, option) in [("shark", "Flee"), ("diver", "Fight")] {
        let options = &dossiers.iter().find(|dossier| dossier.kind == kind).unwrap().options;
        assert!(options.iter().any(|appeal| appeal.name == option), "{options:?}");
        assert_eq!(options.iter().filter(|appeal| appeal.is_chosen && appeal.score > 0.0).count(), 1, "{options:?}");
    }
}

#[test]
fn a_tuning_reaches_every_machine_of_the_kind_even_later_ones_and_keeps_within_its_limits() {
    let mut scene = Scenario::on(&RANGE);
    let (feet, place) = (scene.feet(), |x: f32, scene: &Scenario| scene.feet() + Vec3::new(x, 0.0, -16.0));
    let first = scene.add("skitter", place(-3.0, &scene), feet);
    scene.game.tune(first, "Walker.speed", -5.0).unwrap();
    let (later, other) =
        (scene.add("skitter", place(0.0, &scene), feet), scene.add("bulwark", place(5.0, &scene), feet));
    let starts = [first, later, other].map(|id| (id, scene.figure(id).position));
    scene.play(3.0, Scenario::idle);
    let [first_gone, later_gone, other_gone] = starts.map(|(id, start)| scene.figure(id).position.distance(start));
    assert!(first_gone < 0.3 && later_gone < 0.3 && other_gone > 1.0, "{first_gone} {later_gone} {other_gone}");

    scene.game.tune(first, "Senses.sight_range", f32::NAN).unwrap();
    assert_eq!(scene.game.inspect(later).unwrap().sight.unwrap().2.sight_range, 1.0);
    assert!(scene.game.tune(first, "Walker.wings", 1.0).is_none());
}
