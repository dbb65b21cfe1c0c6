//! What must not allocate, by an allocator that counts.

use std::cell::Cell;

use glam::Vec3;
use shoalfire::app::Library;
use shoalfire::engine::ai::{Agent, Progress, Status};
use shoalfire::engine::profile::heap;
use shoalfire::engine::random::Random;
use shoalfire::game::bot::Crew;
use shoalfire::game::events::Event;
use shoalfire::game::machines::{Action, Check, MachineTree};
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::view::camera::Camera;
use shoalfire::view::fish::Shoal;
use shoalfire::view::moment::Moment;
use shoalfire::view::soundscape::Soundscape;
use shoalfire::view::stage::Stage;

use crate::scenario::{assets, REEF};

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

/// Whatever appears needs room, and a list grows until it has been as long as it gets. So in this fight the weapons
/// kill nothing, and it must settle: ten seconds on end in which nothing allocates but a new body.
#[test]
fn a_steady_tick_and_the_picture_of_it_allocate_nothing() {
    let mut assets = assets();
    for (path, text) in
        Vec::from_iter(assets.paths("weapons", "ron").map(|path| (path.to_owned(), assets.text(path).unwrap())))
    {
        assets.insert(&path, text.replace("damage: ", "damage: 0.000"));
    }
    let (library, mut sounds) = (Library::read(&assets).unwrap(), Soundscape::default());
    let Library { content, art } = &library;
    let mut game = Game::new(content.clone(), REEF.clone(), content.mode("survival").unwrap(), 1);
    let (mut crew, mut commands, mut now) = (Crew::new(1), Vec::new(), Snapshot::default());
    crew.fill(&mut game, 4);
    game.capture(&mut now);
    let mut stage = Stage::new(Shoal::new(2_000, &now.cover, content, art, &REEF), art);

    let (mut clean_ticks, mut hits, mut culprits) = (0, 0, Vec::new());
    while clean_ticks < ticks(10.0) || hits < 30 {
        assert!(now.tick < ticks(170.0), "the last ticks that allocated: {:?}", culprits.rchunks(20).next());
        game.sustain(24);
        let before = Vec::from_iter(now.figures.iter().map(|figure| figure.id));
        let by_the_tick = allocations(|| {
            commands.clear();
            crew.think(&game, &now, &mut commands);
            game.tick(&commands);
            game.capture(&mut now);
        });
        let diver = game.players().iter().find_map(|player| game.own_diver(player.id)).unwrap_or_default().body;
        let camera = Camera::new(diver.position + Vec3::Y * 1.6, [diver.yaw, diver.pitch, 0.0], 1.2, 1.8);
        let moment = Moment { events: game.events(), ..library.moment(TICK_SECONDS, &now, &REEF) };
        let by_the_picture = allocations(|| {
            stage.advance(&moment, &camera, 2_000, &mut sounds);
            stage.compose(&moment, &camera, &mut sounds);
        });
        if by_the_tick + by_the_picture == 0 {
            clean_ticks += 1;
            hits += game.events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        } else if now.figures.iter().all(|figure| before.contains(&figure.id)) {
            (clean_ticks, hits) = (0, 0);
            culprits.push((now.tick, by_the_tick, by_the_picture));
        }
    }
}
