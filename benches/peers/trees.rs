//! 10,000 guards, each with a reactive behaviour tree of 22 nodes: ours against `bonsai-bt`.
//!
//! A guard has five needs in order of priority. Each sends him to a place to work it off, and interrupts any
//! lower-priority branch on the tick that it arises. Both sides run the same leaves, and must leave every guard in the
//! same state.

use bonsai_bt::{ActionArgs, Behavior, Event, UpdateArgs, BT};
use shoalfire::engine::ai::{Abort, Agent, Behaviour, BehaviourTree, NodeStatus, TreeState};
use shoalfire::engine::random::Random;

use crate::time_both;

const GUARDS: u64 = 10_000;
const NEEDS: u8 = 5;
const TICKS: usize = 200;
/// Guards are timed in batches this small, so that the slower side is not also preempted more often.
const BATCH: usize = 250;
const TICK_SECONDS: f32 = 1.0 / 60.0;
/// The chance in each tick that a need arises.
const NEED_CHANCE: f32 = 0.025;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Has(u8),
    /// Runs for as long as this is his most pressing need, and then fails. `NEEDS` stands for none.
    WhileMostUrgent(u8),
    Walk(u8),
    Work(u8),
    Idle,
}

#[derive(Clone, Debug)]
struct Guard {
    /// Ticks of work left for each need.
    needs: [u8; NEEDS as usize],
    position: u8,
    idled: u32,
    random: Random,
}

impl Guard {
    fn raise_needs(&mut self) {
        if self.random.chance(NEED_CHANCE) {
            self.needs[self.random.index(NEEDS.into())] = 20;
        }
    }

    fn run(&mut self, leaf: Leaf) -> NodeStatus {
        match leaf {
            Leaf::Has(need) => NodeStatus::from_bool(self.check(need)),
            Leaf::WhileMostUrgent(need) if (0..NEEDS).find(|&need| self.check(need)).unwrap_or(NEEDS) == need => {
                NodeStatus::Running
            }
            Leaf::WhileMostUrgent(_) => NodeStatus::Failure,
            Leaf::Walk(need) if self.position == need * 4 => NodeStatus::Success,
            Leaf::Walk(need) => {
                self.position = if self.position < need * 4 { self.position + 1 } else { self.position - 1 };
                NodeStatus::Running
            }
            Leaf::Work(need) => {
                self.needs[usize::from(need)] -= 1;
                NodeStatus::Running
            }
            Leaf::Idle => {
                self.idled += 1;
                NodeStatus::Running
            }
        }
    }

    fn state(&self) -> ([u8; NEEDS as usize], u8, u32) {
        (self.needs, self.position, self.idled)
    }
}

impl Agent for Guard {
    type Action = Leaf;
    type Check = u8;

    fn check(&self, need: u8) -> bool {
        self.needs[usize::from(need)] > 0
    }

    fn act(&mut self, leaf: Leaf, _: f32) -> NodeStatus {
        self.run(leaf)
    }

    fn interrupted(&mut self, _: Leaf) {}

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

/// The peer's time over ours, in whichever of two forms the peer is faster.
pub fn ratio() -> f64 {
    against("without memory", &reactive()).min(against("with loops", &tuned()))
}

/// The peer's tree as its manual says to write a reactive one: without memory.
fn reactive() -> Behavior<Leaf> {
    let branch = |need| [Leaf::Has(need), Leaf::Walk(need), Leaf::Work(need)].map(Behavior::Action).to_vec();
    let branches = (0..NEEDS).map(|need| Behavior::Sequence(branch(need)).memory(false));
    Behavior::Select(branches.chain([Behavior::Action(Leaf::Idle)]).collect()).memory(false)
}

/// The fastest form that we found for the peer: it keeps its place, and the priorities move out of the tree into a
/// leaf.
fn tuned() -> Behavior<Leaf> {
    let while_most_urgent = |need, leaves: &[Leaf]| {
        let body = leaves.iter().copied().map(Behavior::Action).collect();
        Behavior::While(Box::new(Behavior::Action(Leaf::WhileMostUrgent(need))), body)
    };
    let branches = (0..NEEDS).map(|need| while_most_urgent(need, &[Leaf::Walk(need), Leaf::Work(need)]));
    let choice = Behavior::Select(branches.chain([while_most_urgent(NEEDS, &[Leaf::Idle])]).collect());
    Behavior::While(Box::new(Behavior::WaitForever), vec![Behavior::AlwaysSucceed(Box::new(choice))])
}

fn ours() -> BehaviourTree<Leaf, u8> {
    let branch = |need| Behaviour::sequence([Leaf::Walk(need), Leaf::Work(need)].map(Behaviour::action));
    let branches = (0..NEEDS).map(|need| branch(need).when(need, Abort::Both));
    BehaviourTree::from(Behaviour::selector(branches.chain([Behaviour::action(Leaf::Idle)])))
}

fn against(form: &str, behavior: &Behavior<Leaf>) -> f64 {
    let guards = || (0..GUARDS).map(|seed| Guard { needs: [0; 5], position: 0, idled: 0, random: Random::new(seed) });
    let tree = ours();
    let mut peers = Vec::from_iter(guards().map(|guard| BT::new(behavior.clone(), guard)));
    let mut own = Vec::from_iter(guards().map(|guard| (TreeState::new(&tree), guard)));

    let update = Event::from(UpdateArgs { dt: TICK_SECONDS.into() });
    let mut run_leaf = |leaf: ActionArgs<Event, Leaf>, guard: &mut Guard| match guard.run(*leaf.action) {
        NodeStatus::Success => (bonsai_bt::Success, leaf.dt),
        NodeStatus::Failure => (bonsai_bt::Failure, leaf.dt),
        NodeStatus::Running => bonsai_bt::RUNNING,
    };
    let mut tick_theirs = |peer: &mut BT<Leaf, Guard>| {
        peer.blackboard_mut().raise_needs();
        peer.tick(&update, &mut run_leaf);
    };
    let tick_ours = |(state, guard): &mut (TreeState, Guard)| {
        guard.raise_needs();
        tree.tick(state, guard, TICK_SECONDS);
    };
    // Every guard in turn, tick after tick, as a game would run them: so neither side finds its guards in the cache.
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TICKS {
        for (peers, own) in peers.chunks_mut(BATCH).zip(own.chunks_mut(BATCH)) {
            let pair =
                time_both(1, || peers.iter_mut().for_each(&mut tick_theirs), || own.iter_mut().for_each(tick_ours));
            times.iter_mut().zip(pair).for_each(|(times, seconds)| times.push(seconds));
        }
    }
    assert!(peers.iter().zip(&own).all(|(peer, (_, guard))| peer.blackboard().state() == guard.state()));

    let [theirs, ours] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2] * 1e9 / BATCH as f64
    });
    println!("trees, {form}: bonsai-bt {theirs:.0} ns a tick, ours {ours:.1} ns, {:.1} times", theirs / ours);
    theirs / ours
}
