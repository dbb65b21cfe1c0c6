//! Hot paths must not allocate. A counting allocator checks them.

use std::cell::Cell;

use glam::Vec3;
use shoalfire::app::AssetLibrary;
use shoalfire::engine::ai::{Agent, NodeStatus, TreeState};
use shoalfire::engine::profile::heap;
use shoalfire::engine::random::Random;
use shoalfire::game::bot::BotRoster;
use shoalfire::game::content::{MachineAction, MachineCheck, MachineTree};
use shoalfire::game::messages::{Event, Snapshot};
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::fish::FishSimulation;
use shoalfire::view::frame::view_frame::ViewFrame;
use shoalfire::view::presentation::scene_state::SceneState;

use crate::scenario::{assets, REEF};
use shoalfire::game::setup::MatchSetup;

/// The number of allocations that this thread makes during `work`.
fn allocations(work: impl FnOnce()) -> u64 {
    heap::used_by(work).allocations
}

/// Answers checks and ends actions at random, and so visits every branch of a tree.
struct RandomAgent {
    answer: Cell<u64>,
    random: Random,
}

impl Agent for RandomAgent {
    type Action = MachineAction;
    type Check = MachineCheck;

    fn check(&self, _: MachineCheck) -> bool {
        self.answer.replace(self.answer.get().rotate_right(1)) & 1 == 1
    }

    fn act(&mut self, _: MachineAction, _: f32) -> NodeStatus {
        self.answer.set(self.random.bits());
        [NodeStatus::Success, NodeStatus::Failure, NodeStatus::Running][self.random.index(3)]
    }

    fn interrupted(&mut self, _: MachineAction) {}

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

#[test]
fn no_tick_of_any_tree_allocates() {
    let files = assets().nodes("trees").unwrap();
    for (name, file) in &files {
        let tree = MachineTree::read(file, &files).unwrap();
        let (mut progress, mut agent) =
            (TreeState::default(), RandomAgent { answer: Cell::new(1), random: Random::new(1) });
        assert_eq!(allocations(|| progress = TreeState::new(&tree)), 1);
        assert_eq!(allocations(|| (0..5_000).for_each(|_| _ = tree.tick(&mut progress, &mut agent, 0.3))), 0, "{name}");
    }
}

/// A new entity needs memory, and a list grows until it has reached its longest. So in this fight the weapons kill
/// nothing, and the match must settle: ten seconds in a row in which only a new body allocates.
#[test]
fn a_steady_tick_and_its_draw_list_allocate_nothing() {
    let mut assets = assets();
    for (path, text) in
        Vec::from_iter(assets.paths("weapons", "ron").map(|path| (path.to_owned(), assets.text(path).unwrap())))
    {
        assets.insert(&path, text.replace("damage: ", "damage: 0.000"));
    }
    let (library, mut sounds) = (AssetLibrary::load(&assets).unwrap(), SoundSystem::default());
    let AssetLibrary { content, art, .. } = &library;
    let mut game = MatchSetup::for_mode("survival").create_game(content, REEF.clone(), 1).unwrap();
    let (mut roster, mut commands, mut snapshot) = (BotRoster::new(1), Vec::new(), Snapshot::default());
    roster.fill(&mut game, 4);
    game.capture(&mut snapshot);
    let mut scene = SceneState::new(FishSimulation::new(2_000, &snapshot.cover, content, art, &REEF), art);

    let (mut clean_ticks, mut hits, mut culprits) = (0, 0, Vec::new());
    while clean_ticks < ticks(10.0) || hits < 30 {
        assert!(snapshot.tick < ticks(170.0), "the last ticks that allocated: {:?}", culprits.rchunks(20).next());
        game.top_up_machines(24);
        let before = Vec::from_iter(snapshot.entities.iter().map(|entity| entity.id));
        let tick_allocations = allocations(|| {
            commands.clear();
            roster.think(&game, &snapshot, &mut commands);
            game.tick(&commands);
            game.capture(&mut snapshot);
        });
        let diver = game.players().iter().find_map(|player| game.own_diver(player.id)).unwrap_or_default().body;
        let camera = Camera::new(diver.position + Vec3::Y * 1.6, [diver.yaw, diver.pitch, 0.0], 1.2, 1.8);
        let frame = ViewFrame { events: game.events(), ..library.view_frame(TICK_SECONDS, &snapshot, &REEF) };
        let view_allocations = allocations(|| {
            scene.advance(&frame, &camera, 2_000, &mut sounds);
            scene.build_draw_list(&frame, &camera, &mut sounds);
        });
        if tick_allocations + view_allocations == 0 {
            clean_ticks += 1;
            hits += game.events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        } else if snapshot.entities.iter().all(|entity| before.contains(&entity.id)) {
            (clean_ticks, hits) = (0, 0);
            culprits.push((snapshot.tick, tick_allocations, view_allocations));
        }
    }
}
