//! A behaviour tree for a miner who digs, banks, drinks and sleeps by priority: `cargo run --example miner`.
//!
//! Thirst and weariness interrupt lower-priority branches. The interrupted action is told, and tidies up.

use shoalfire::engine::ai::{Abort, Agent, Behaviour, BehaviourTree, NodeStatus, TreeState};
use shoalfire::engine::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Mine,
    Bank,
    Saloon,
    Home,
}

#[derive(Clone, Copy, Debug)]
enum Action {
    GoTo(Place),
    Dig,
    Deposit,
    Drink,
    Sleep,
}

#[derive(Clone, Copy, Debug)]
enum Check {
    Weary,
    Thirsty,
    Laden,
}

/// The miner is his own blackboard.
struct Miner {
    hour: u32,
    place: Place,
    thirst: u32,
    weariness: u32,
    nuggets: u32,
    savings: u32,
    holds_pick: bool,
    random: Random,
    log_lines: Vec<String>,
}

fn routine() -> BehaviourTree<Action, Check> {
    let go_and_do = |place, action| Behaviour::sequence([Action::GoTo(place), action].map(Behaviour::action));
    BehaviourTree::from(Behaviour::selector([
        go_and_do(Place::Home, Action::Sleep).when(Check::Weary, Abort::LowerPriority),
        go_and_do(Place::Saloon, Action::Drink).when(Check::Thirsty, Abort::LowerPriority),
        go_and_do(Place::Bank, Action::Deposit).when(Check::Laden, Abort::LowerPriority),
        go_and_do(Place::Mine, Action::Dig),
    ]))
}

impl Agent for Miner {
    type Action = Action;
    type Check = Check;

    fn check(&self, check: Check) -> bool {
        match check {
            Check::Weary => self.weariness >= 20,
            Check::Thirsty => self.thirst >= 14,
            Check::Laden => self.nuggets >= 4,
        }
    }

    fn act(&mut self, action: Action, hours: f32) -> NodeStatus {
        match action {
            Action::GoTo(place) if place == self.place => {}
            Action::GoTo(_) if hours < 1.0 => return NodeStatus::Running,
            Action::GoTo(place) => self.place = place,
            Action::Dig => {
                if !std::mem::replace(&mut self.holds_pick, true) {
                    self.log("takes up his pick");
                }
                self.nuggets += u32::from(self.random.chance(0.7));
                return NodeStatus::Running;
            }
            Action::Deposit => {
                self.savings += std::mem::take(&mut self.nuggets);
                self.log(&format!("has {} nuggets in the bank", self.savings));
            }
            Action::Drink => {
                self.thirst = 0;
                self.log("drinks");
            }
            Action::Sleep if hours < 6.0 => return NodeStatus::Running,
            Action::Sleep => {
                self.weariness = 0;
                self.log("wakes");
            }
        }
        NodeStatus::Success
    }

    fn interrupted(&mut self, action: Action) {
        match action {
            Action::Dig => {
                self.holds_pick = false;
                self.log("is interrupted, and puts his pick away");
            }
            _ => self.log(&format!("is interrupted, and gives up {action:?}")),
        }
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    fn log(&mut self, message: &str) {
        self.log_lines.push(format!("hour {:>2}, {:<6}  {message}", self.hour, format!("{:?}", self.place)));
    }
}

/// Runs the miner for `hours`, and calls `on_hour` at the end of each.
fn simulate(hours: u32, mut on_hour: impl FnMut(&Miner)) -> (Miner, TreeState) {
    let mut miner = Miner {
        hour: 0,
        place: Place::Home,
        thirst: 0,
        weariness: 0,
        nuggets: 0,
        savings: 0,
        holds_pick: false,
        random: Random::new(1),
        log_lines: Vec::new(),
    };
    let routine = routine();
    let mut state = TreeState::new(&routine);
    for _ in 0..hours {
        routine.tick(&mut state, &mut miner, 1.0);
        (miner.hour, miner.thirst, miner.weariness) = (miner.hour + 1, miner.thirst + 1, miner.weariness + 1);
        on_hour(&miner);
    }
    (miner, state)
}

fn main() {
    let (miner, state) = simulate(48, |_| {});
    println!("{}\n\nHis tree now:", miner.log_lines.join("\n"));
    for node in routine().node_views(&state) {
        let mark = if node.status == Some(NodeStatus::Running) { '>' } else { ' ' };
        println!("{mark} {}{node}", "  ".repeat(node.depth));
    }
}

#[test]
fn he_does_all_four_things_and_never_carries_his_pick_out_of_the_mine() {
    let (miner, _) = simulate(500, |miner| assert!(!miner.holds_pick || miner.place == Place::Mine));
    for entry in ["puts his pick away", "in the bank", "drinks", "wakes"] {
        assert!(miner.log_lines.iter().filter(|line| line.contains(entry)).count() > 10, "{entry}");
    }
}
