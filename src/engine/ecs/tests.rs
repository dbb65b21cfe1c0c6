//! Blueprints, deferred changes, ordered queries and signals, on a toy world.

use nanoserde::DeRon;

use super::*;
use crate::engine::content::{parse, ContentError, FromRon};

#[derive(Clone, Copy, Debug, PartialEq, DeRon)]
struct Legs {
    count: u32,
    speed: f32,
}
impl FromRon for Legs {}

#[derive(Clone, Copy, Debug, PartialEq, DeRon)]
struct Rust {
    rate: f32,
}
impl FromRon for Rust {}

struct Stunned;

const WALKER: (&str, &str) =
    ("walker", "(template: true, components: (Legs: (speed: 2)), dormant: (death: (Rust: (rate: 3))))");
const CRAB: (&str, &str) = ("crab", r#"(extends: "walker", components: (Legs: (count: 6)))"#);

fn read(files: &[(&str, &str)]) -> Result<Blueprints, ContentError> {
    let nodes = files.iter().map(|&(name, text)| (name.to_owned(), parse(name, text).unwrap())).collect();
    Blueprints::read(&nodes, &ComponentTypes::default().with::<Legs>("Legs").with::<Rust>("Rust"))
}

struct Fixture {
    blueprints: Blueprints,
    world: World,
    changes: DeferredChanges,
    walkers: OrderedQuery,
}

impl Fixture {
    fn new() -> Self {
        let blueprints = read(&[WALKER, CRAB]).unwrap();
        Self {
            blueprints,
            world: World::default(),
            changes: DeferredChanges::default(),
            walkers: OrderedQuery::of::<&Legs>(),
        }
    }

    fn apply(&mut self) {
        self.changes.apply(&mut self.world);
        self.walkers.update(&self.world);
    }

    fn crab(&mut self) -> Handle {
        self.changes.spawn(self.blueprints.named("crab").unwrap(), ());
        self.apply();
        self.walkers.entered()[0]
    }
}

#[test]
fn a_blueprint_merges_with_its_parent_field_by_field() {
    let mut fixture = Fixture::new();
    let crab = fixture.crab();
    assert_eq!(fixture.world.copied(crab), Some(Legs { count: 6, speed: 2.0 }));
    assert!(fixture.blueprints.named("walker").is_none(), "a template cannot be spawned");
}

#[test]
fn errors_name_the_file_that_holds_them() {
    let error = |files: &[(&str, &str)]| read(files).err().unwrap().to_string();
    assert_eq!(error(&[CRAB]), "crab:1: there is no blueprint called \"walker\"");
    assert_eq!(
        error(&[CRAB, ("walker", "(\nextends: \"crab\")")]),
        "walker:2: blueprints extend each other in a circle: crab → walker → crab"
    );
    assert_eq!(
        error(&[CRAB, ("walker", "(template: true,\ncomponents: (Legs: (\nspeed: \"fast\")))")]),
        "walker:3: expected a number"
    );
    assert_eq!(error(&[("crab", "(components: (\nWings: ()))")]), "crab:2: there is no component called `Wings`");
}

#[test]
fn a_batch_spawns_in_order_with_its_own_components() {
    let mut fixture = Fixture::new();
    let legs = (1..=3).map(|count| (Legs { count, speed: 0.0 },));
    fixture.changes.spawn_batch(fixture.blueprints.named("crab").unwrap(), legs);
    assert_eq!(fixture.world.query::<&Legs>().count(), 0, "nothing exists before the changes are applied");
    fixture.apply();
    let counts = fixture.walkers.members().iter().map(|&crab| fixture.world.copied::<Legs>(crab).unwrap().count);
    assert_eq!(Vec::from_iter(counts), [1, 2, 3]);
}

#[test]
fn dormant_components_activate_as_configured() {
    let mut fixture = Fixture::new();
    let crab = fixture.crab();
    fixture.changes.activate(crab, "death");
    assert!(!fixture.world.has::<Rust>(crab));
    fixture.apply();
    assert_eq!(fixture.world.copied(crab), Some(Rust { rate: 3.0 }));
}

#[test]
fn a_tag_lasts_until_its_last_holder_lets_go() {
    let mut fixture = Fixture::new();
    let crab = fixture.crab();
    fixture.changes.hold_tag::<Stunned>(crab, 4);
    fixture.changes.hold_tag::<Stunned>(crab, 2);
    let held = [(); 6].map(|()| {
        fixture.apply();
        fixture.world.has::<Tag<Stunned>>(crab)
    });
    assert_eq!(held, [true, true, true, true, false, false]);
}

#[test]
fn an_ordered_query_reports_each_arrival_and_departure_once() {
    let mut fixture = Fixture::new();
    let [first, second, third] = [(); 3].map(|()| fixture.crab());
    fixture.changes.remove::<Legs>(second);
    fixture.changes.despawn(first);
    fixture.changes.despawn(first);
    fixture.changes.activate(third, "death");
    fixture.apply();
    assert_eq!((fixture.walkers.left(), fixture.walkers.entered()), (&[first, second][..], &[][..]));
    fixture.apply();
    assert_eq!((fixture.walkers.left(), fixture.walkers.members()), (&[][..], &[third][..]));
}

#[test]
fn a_stale_handle_misses_the_entity_that_took_its_slot() {
    let mut fixture = Fixture::new();
    let old = fixture.crab();
    fixture.changes.despawn(old);
    let new = fixture.crab();
    assert_eq!(old.entity.id(), new.entity.id(), "the test needs the slot to be reused");
    fixture.changes.hold_tag::<Stunned>(old, 5);
    fixture.changes.despawn(old);
    fixture.apply();
    assert!(!fixture.world.has::<Legs>(old));
    assert!(fixture.world.has::<Legs>(new) && !fixture.world.has::<Tag<Stunned>>(new));
}

#[test]
fn signals_keep_their_order_and_their_types_apart() {
    let mut signals = Signals::default();
    signals.send(1_u8);
    signals.send("ping");
    signals.send(2_u8);
    assert_eq!([(); 3].map(|()| signals.receive::<u8>()), [Some(1), Some(2), None]);
    assert_eq!(signals.receive(), Some("ping"));
}

#[test]
fn pending_signals_can_be_changed_and_relayed_without_being_taken() {
    let mut signals = Signals::default();
    (1..=3_u8).for_each(|number| signals.send(number));
    signals.pending::<u8>().for_each(|number| *number *= 10);
    signals.relay(|&number: &u8| (number != 20).then(|| number.to_string()));
    assert_eq!(Vec::from_iter(signals.pending::<String>().map(|text| text.as_str())), ["10", "30"]);
    assert_eq!(signals.receive::<u8>(), Some(10));
    signals.clear::<u8>();
    assert_eq!((signals.receive::<u8>(), signals.pending::<String>().count()), (None, 2));
}

#[test]
fn a_query_can_ask_for_the_handle_of_each_entity() {
    let mut fixture = Fixture::new();
    let crabs = [(); 3].map(|()| fixture.crab());
    let mut found = Vec::from_iter(fixture.world.query::<&Handle>().copied());
    found.sort();
    assert_eq!(found, crabs);
    assert!(found.iter().all(|&crab| fixture.world.has::<Legs>(crab)));
}
