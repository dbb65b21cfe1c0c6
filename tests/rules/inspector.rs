//! What the inspector reports about an entity, and what tuning does to a match.

use glam::Vec3;
use shoalfire::engine::ai::NodeStatus;
use shoalfire::game::components::Buttons;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::tools::Inspection;
use shoalfire::net::server::Server;

use crate::scenario::{holding, new_game, Scenario, RANGE, REEF};

fn running_nodes(inspection: &Inspection) -> Vec<&str> {
    inspection.tree.iter().filter(|node| node.status == Some(NodeStatus::Running)).map(|node| &*node.name).collect()
}

fn blackboard_value<'a>(inspection: &'a Inspection, key: &str) -> &'a str {
    &inspection.blackboard.iter().find(|(known, _)| known == key).unwrap().1
}

#[test]
fn inspecting_a_machine_follows_it_from_its_patrol_to_its_hunt() {
    let mut scene = Scenario::on(&RANGE);
    let (feet, place) = (scene.feet(), scene.feet() + Vec3::NEG_Z * 14.0);
    let id = scene.add_machine("skitter", place, place + Vec3::NEG_Z);
    scene.play(0.1, Scenario::idle);
    let calm = scene.game.inspect(id).unwrap();
    assert_eq!(
        (&*calm.blueprint, blackboard_value(&calm, "in_sight"), blackboard_value(&calm, "clue")),
        ("skitter", "false", "None")
    );
    assert!(["Walker", "Leap", "Health"].iter().all(|name| calm.components.iter().any(|(known, _)| known == name)));
    assert!(calm.sight.is_some_and(|(eye, facing, _)| eye.distance(place) < 2.5 && facing.dot(feet - eye) < 0.0));

    scene.tick(holding(Buttons::FIRE, scene.aiming_at(scene.entity(id).position + Vec3::Y * 0.4)));
    scene.play(0.05, Scenario::idle);
    assert_eq!(scene.game.inspect(scene.diver().id).unwrap().tags, ["Revealed"]);
    let sees = |scene: &Scenario| blackboard_value(&scene.game.inspect(id).unwrap(), "in_sight") == "true";
    scene.play_until(5.0, Scenario::idle, sees).unwrap();
    scene.play(0.3, Scenario::idle);
    let hunting = scene.game.inspect(id).unwrap();
    assert!(!running_nodes(&hunting).is_empty() && running_nodes(&hunting) != running_nodes(&calm), "{hunting:#?}");
    assert!(hunting.path.last().is_some_and(|end| end.distance(feet) < 7.0), "{:?}", hunting.path);
    assert!(scene.game.inspect(id + 1_000).is_none());
}

#[test]
fn the_shark_and_bots_show_their_scores_and_one_choice() {
    let (mut server, mut snapshot) = (Server::new(new_game(&REEF, "survival", 1), 1, 1), Snapshot::default());
    (0..60).for_each(|_| server.tick());
    server.game().capture(&mut snapshot);
    let inspections = Vec::from_iter(snapshot.entities.iter().map(|entity| server.inspect(entity.id).unwrap()));
    for (kind, option) in [("shark", "Flee"), ("diver", "Fight")] {
        let options = &inspections.iter().find(|inspection| inspection.blueprint == kind).unwrap().options;
        assert!(options.iter().any(|scored| scored.name == option), "{options:?}");
        assert_eq!(options.iter().filter(|scored| scored.is_chosen && scored.score > 0.0).count(), 1, "{options:?}");
    }
}

#[test]
fn a_tuning_reaches_every_machine_of_the_kind_even_later_ones_and_keeps_within_its_limits() {
    let mut scene = Scenario::on(&RANGE);
    let (feet, place) = (scene.feet(), |x: f32, scene: &Scenario| scene.feet() + Vec3::new(x, 0.0, -16.0));
    let first = scene.add_machine("skitter", place(-3.0, &scene), feet);
    scene.game.tune(first, "Walker.speed", -5.0).unwrap();
    let (later, other) = (
        scene.add_machine("skitter", place(0.0, &scene), feet),
        scene.add_machine("bulwark", place(5.0, &scene), feet),
    );
    let starts = [first, later, other].map(|id| (id, scene.entity(id).position));
    scene.play(3.0, Scenario::idle);
    let [first_gone, later_gone, other_gone] = starts.map(|(id, start)| scene.entity(id).position.distance(start));
    assert!(first_gone < 0.3 && later_gone < 0.3 && other_gone > 1.0, "{first_gone} {later_gone} {other_gone}");

    scene.game.tune(first, "Senses.sight_range", f32::NAN).unwrap();
    assert_eq!(scene.game.inspect(later).unwrap().sight.unwrap().2.sight_range, 1.0);
    assert!(scene.game.tune(first, "Walker.wings", 1.0).is_none());
}
