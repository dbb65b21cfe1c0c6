//! A miner who digs, banks, drinks and sleeps by priority: `cargo run --example miner`.
//!
//! Thirst and weariness cut short whatever matters less. The action that is cut short is told, and tidies up.

use shoalfire::engine::ai::{Abort, Agent, Behaviour, Progress, Status, Tree};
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
    diary: Vec<String>,
}

fn routine() -> Tree<Action, Check> {
    let errand = |place, action| Behaviour::sequence([Action::GoTo(place), action].map(Behaviour::action));
    Tree::from(Behaviour::selector([
        errand(Place::Home, Action::Sleep).when(Check::Weary, Abort::LowerPriority),
        errand(Place::Saloon, Action::Drink).when(Check::Thirsty, Abort::LowerPriority),
        errand(Place::Bank, Action::Deposit).when(Check::Laden, Abort::LowerPriority),
        errand(Place::Mine, Action::Dig),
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

    fn act(&mut self, action: Action, hours: f32) -> Status {
        match action {
            Action::GoTo(place) if place == self.place => {}
            Action::GoTo(_) if hours < 1.0 => return Status::Running,
            Action::GoTo(place) => self.place = place,
            Action::Dig => {
                if !std::mem::replace(&mut self.holds_pick, true) {
                    self.log("takes up his pick");
                }
                self.nuggets += u32::from(self.random.chance(0.7));
                return Status::Running;
            }
            Action::Deposit => {
                self.savings += std::mem::take(&mut self.nuggets);
                self.log(&format!("has {} nuggets in the bank", self.savings));
            }
            Action::Drink => {
                self.thirst = 0;
                self.log("drinks");
            }
            Action::Sleep if hours < 6.0 => return Status::Running,
            Action::Sleep => {
                self.weariness = 0;
                self.log("wakes");
            }
        }
        Status::Success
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
        self.diary.push(format!("hour {:>2}, {:<6}  {message}", self.hour, format!("{:?}", self.place)));
    }
}

/// Lives for `hours`, and shows each hour's end to `watch`.
fn live(hours: u32, mut watch: impl FnMut(&Miner)) -> (Miner, Progress) {
    let mut miner = Miner {
        hour: 0,
        place: Place::Home,
        thirst: 0,
        weariness: 0,
        nuggets: 0,
        savings: 0,
        holds_pick: false,
        random: Random::new(1),
        diary: Vec::new(),
    };
    let routine = routine();
    let mut progress = Progress::new(&routine);
    for _ in 0..hours {
        routine.tick(&mut progress, &mut miner, 1.0);
        (miner.hour, miner.thirst, miner.weariness) = (miner.hour + 1, miner.thirst + 1, miner.weariness + 1);
        watch(&miner);
    }
    (miner, progress)
}

fn main() {
    let (miner, progress) = live(48, |_| {});
    println!("{}\n\nHis tree now:", miner.diary.join("\n"));
    for node in routine().outline(&progress) {
        let mark = if node.status == Some(Status::Running) { '>' } else { ' ' };
        println!("{mark} {}{node}", "  ".repeat(node.depth));
    }
}

#[test]
fn he_does_all_four_things_and_never_carries_his_pick_out_of_the_mine() {
    let (miner, _) = live(500, |miner| assert!(!miner.holds_pick || miner.place == Place::Mine));
    for deed in ["puts his pick away", "in the bank", "drinks", "wakes"] {
        assert!(miner.diary.iter().filter(|line| line.contains(deed)).count() > 10, "{deed}");
    }
}
