//! What must not allocate, by an allocator that counts.

use std::cell::Cell;

use shoalfire::app::Library;
use shoalfire::engine::ai::{Agent, Progress, Status};
use shoalfire::engine::profile::heap;
use shoalfire::engine::random::Random;
use shoalfire::game::bot::Crew;
use shoalfire::game::machines::{Action, Check, MachineTree};
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::view::camera::Camera;
use shoalfire::view::fish::Shoal;
use shoalfire::view::moment::Moment;
use shoalfire::view::soundscape::Soundscape;
use shoalfire::view::stage::Stage;

use crate::scenario::{assets, game, CONTENT, REEF};

/// How often this thread allocates during `work`.
fn allocations(work: impl FnOnce()) -> u64 {
    heap::used_by(work).allocations
}

/// Answers and ends its actions at random, and so wanders through every branch.
struct Fickle {
    answer: Cell<u64>,
    random: Random,
}

impl Agent for Fickle {
    type Action = Action;
    type Check = Check;

    fn check(&self, _: Check) -> bool {
        self.answer.replace(self.answer.get().rotate_right(1)) & 1 == 1
    }

    fn act(&mut self, _: Action, _: f32) -> Status {
        self.answer.set(self.random.bits());
        [Status::Success, Status::Failure, Status::Running][self.random.index(3)]
    }

    fn interrupted(&mut self, _: Action) {}

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

#[test]
fn no_tick_of_any_tree_allocates() {
    let files = assets().nodes("trees").unwrap();
    for (name, file) in &files {
        let tree = MachineTree::read(file, &files).unwrap();
        let (mut progress, mut agent) = (Progress::default(), Fickle { answer: Cell::new(1), random: Random::new(1) });
        assert_eq!(allocations(|| progress = Progress::new(&tree)), 1);
        assert_eq!(allocations(|| (0..5_000).for_each(|_| _ = tree.tick(&mut progress, &mut agent, 0.3))), 0, "{name}");
    }
}

/// Bots fight a crowd of machines. Whatever appears needs room, and so does a record for the size of any list,
/// so a steady tick is one in which nothing appears, late in the fight.
#[test]
fn a_steady_tick_and_the_picture_of_it_allocate_nothing() {
    let (mut game, mut crew, mut now) = (game(&REEF, "survival", 1), Crew::new(1), Snapshot::default());
    crew.fill(&mut game, 4);
    game.capture(&mut now);
    let (library, mut sounds) = (Library::read(&assets()).unwrap(), Soundscape::default());
    let art = &library.art;
    let (mut stage, mut commands) = (Stage::new(Shoal::new(2_000, &now.cover, &CONTENT, art, &REEF), art), Vec::new());
    let (mut steady, mut shots, mut culprits) = (0, 0, Vec::new());
    for tick in 0..ticks(70.0) {
        game.sustain(30);
        let before = Vec::from_iter(now.figures.iter().map(|figure| figure.id));
        let by_the_tick = allocations(|| {
            commands.clear();
            crew.think(&game, &now, &mut commands);
            game.tick(&commands);
            game.capture(&mut now);
        });
        let diver = game.players().iter().find_map(|player| game.own_diver(player.id)).unwrap_or_default().body;
        let camera = Camera::new(diver.position + glam::Vec3::Y * 1.6, [diver.yaw, diver.pitch, 0.0], 1.2, 1.8);
        let moment = Moment { events: game.events(), ..library.moment(TICK_SECONDS, &now, &REEF) };
        let by_the_picture = allocations(|| {
            stage.advance(&moment, &camera, 2_000, &mut sounds);
            stage.compose(&moment, &camera, &mut sounds);
        });
        if tick > ticks(50.0) && now.figures.iter().all(|figure| before.contains(&figure.id)) {
            (steady, shots) = (steady + 1, shots + game.events().len());
            culprits.extend((by_the_tick + by_the_picture > 0).then_some((tick, by_the_tick, by_the_picture)));
        }
    }
    assert!(steady > ticks(15.0) && shots > 200, "{steady} steady ticks with {shots} events");
    assert_eq!(culprits, []);
}
