use nanoserde::DeRon;

use super::*;
use crate::engine::content::{parse, Fault, Record};

#[derive(Clone, Copy, Debug, PartialEq, DeRon)]
struct Legs {
    count: u32,
    speed: f32,
}
impl Record for Legs {}

#[derive(Clone, Copy, Debug, PartialEq, DeRon)]
struct Rust {
    rate: f32,
}
impl Record for Rust {}

struct Stunned;

const WALKER: (&str, &str) =
    ("walker", "(template: true, components: (Legs: (speed: 2)), dormant: (death: (Rust: (rate: 3))))");
const CRAB: (&str, &str) = ("crab", r#"(extends: "walker", components: (Legs: (count: 6)))"#);

fn read(files: &[(&str, &str)]) -> Result<Blueprints, Fault> {
    let nodes = files.iter().map(|&(name, text)| (name.to_owned(), parse(name, text).unwrap())).collect();
    Blueprints::read(&nodes, &ComponentTypes::default().with::<Legs>("Legs").with::<Rust>("Rust"))
}

struct Bench {
    blueprints: Blueprints,
    world: World,
    changes: Changes,
    walkers: Watch,
}

impl Bench {
    fn new() -> Self {
        let blueprints = read(&[WALKER, CRAB]).unwrap();
        Self { blueprints, world: World::default(), changes: Changes::default(), walkers: Watch::of::<&Legs>() }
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
    let mut bench = Bench::new();
    let crab = bench.crab();
    assert_eq!(bench.world.copied(crab), Some(Legs { count: 6, speed: 2.0 }));
    assert!(bench.blueprints.named("walker").is_none(), "a template cannot be spawned");
}

#[test]
fn faults_name_the_file_that_holds_them() {
    let fault = |files: &[(&str, &str)]| read(files).err().unwrap().to_string();
    assert_eq!(fault(&[CRAB]), "crab:1: there is no blueprint called \"walker\"");
    assert_eq!(
        fault(&[CRAB, ("walker", "(\nextends: \"crab\")")]),
        "walker:2: blueprints extend each other in a circle: crab → walker → crab"
    );
    assert_eq!(
        fault(&[CRAB, ("walker", "(template: true,\ncomponents: (Legs: (\nspeed: \"fast\")))")]),
        "walker:3: expected a number"
    );
    assert_eq!(fault(&[("crab", "(components: (\nWings: ()))")]), "crab:2: there is no component called `Wings`");
}

#[test]
fn a_batch_spawns_in_order_with_its_own_components() {
    let mut bench = Bench::new();
    let legs = (1..=3).map(|count| (Legs { count, speed: 0.0 },));
    bench.changes.spawn_batch(bench.blueprints.named("crab").unwrap(), legs);
    assert_eq!(bench.world.each::<&Legs>().count(), 0, "nothing exists before the changes are applied");
    bench.apply();
    let counts = bench.walkers.members().iter().map(|&crab| bench.world.copied::<Legs>(crab).unwrap().count);
    assert_eq!(Vec::from_iter(counts), [1, 2, 3]);
}

#[test]
fn dormant_components_wake_as_configured() {
    let mut bench = Bench::new();
    let crab = bench.crab();
    bench.changes.wake(crab, "death");
    assert!(!bench.world.has::<Rust>(crab));
    bench.apply();
    assert_eq!(bench.world.copied(crab), Some(Rust { rate: 3.0 }));
}

#[test]
fn a_tag_lasts_until_its_last_holder_lets_go() {
    let mut bench = Bench::new();
    let crab = bench.crab();
    bench.changes.hold::<Stunned>(crab, 4);
    bench.changes.hold::<Stunned>(crab, 2);
    let held = [(); 6].map(|()| {
        bench.apply();
        bench.world.has::<Tag<Stunned>>(crab)
    });
    assert_eq!(held, [true, true, true, true, false, false]);
}

#[test]
fn a_watch_reports_each_arrival_and_departure_once() {
    let mut bench = Bench::new();
    let [first, second, third] = [(); 3].map(|()| bench.crab());
    bench.changes.remove::<Legs>(second);
    bench.changes.despawn(first);
    bench.changes.despawn(first);
    bench.changes.wake(third, "death");
    bench.apply();
    assert_eq!((bench.walkers.left(), bench.walkers.entered()), (&[first, second][..], &[][..]));
    bench.apply();
    assert_eq!((bench.walkers.left(), bench.walkers.members()), (&[][..], &[third][..]));
}

#[test]
fn a_stale_handle_misses_the_entity_that_took_its_slot() {
    let mut bench = Bench::new();
    let old = bench.crab();
    bench.changes.despawn(old);
    let new = bench.crab();
    assert_eq!(old.entity.id(), new.entity.id(), "the test needs the slot to be reused");
    bench.changes.hold::<Stunned>(old, 5);
    bench.changes.despawn(old);
    bench.apply();
    assert!(!bench.world.has::<Legs>(old));
    assert!(bench.world.has::<Legs>(new) && !bench.world.has::<Tag<Stunned>>(new));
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
