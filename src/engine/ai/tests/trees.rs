//! What each kind of behaviour tree node does, and how trees are read from files.

use std::collections::BTreeMap;

use nanoserde::DeRon;

use crate::engine::ai::{Abort, Agent, Behaviour, BehaviourTree, NodeStatus, TreeState};
use crate::engine::content::{parse, ContentError, FromRon};
use crate::engine::random::Random;

/// `Dig` and `Flee` run for ever, `Blink` succeeds and `Trip` fails.
#[derive(Clone, Copy, Debug, DeRon)]
enum TestAction {
    Dig,
    Flee,
    Blink,
    Trip,
}
impl FromRon for TestAction {}

#[derive(Clone, Copy, Debug, DeRon)]
enum TestCheck {
    Afraid,
}
impl FromRon for TestCheck {}

struct TestAgent {
    afraid: bool,
    log: Vec<String>,
    random: Random,
}

impl Agent for TestAgent {
    type Action = TestAction;
    type Check = TestCheck;

    fn check(&self, TestCheck::Afraid: TestCheck) -> bool {
        self.afraid
    }

    fn act(&mut self, action: TestAction, elapsed: f32) -> NodeStatus {
        self.log.push(format!("{action:?}{elapsed}"));
        match action {
            TestAction::Dig | TestAction::Flee => NodeStatus::Running,
            TestAction::Blink => NodeStatus::Success,
            TestAction::Trip => NodeStatus::Failure,
        }
    }

    fn interrupted(&mut self, action: TestAction) {
        self.log.push(format!("stop{action:?}"));
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    fn log(&mut self, message: &str) {
        self.log.push(message.to_owned());
    }
}

fn read(text: &str) -> Result<BehaviourTree<TestAction, TestCheck>, ContentError> {
    let library = [("dig", "Action(Dig)"), ("loop", "Sequence([\nTree(\"loop\")])")];
    let library = BTreeMap::from(library.map(|(name, text)| (name.to_owned(), parse(name, text).unwrap())));
    BehaviourTree::read(&parse("main", text)?, &library)
}

fn test_agent() -> TestAgent {
    TestAgent { afraid: false, log: Vec::new(), random: Random::new(1) }
}

/// Ticks once a second, afraid at each `!` of `script` and suspended at each `z`. Returns each tick's log and status.
fn run_ticks(tree: &BehaviourTree<TestAction, TestCheck>, script: &str) -> Vec<(String, NodeStatus)> {
    let (mut state, mut agent) = (TreeState::new(tree), test_agent());
    let run_tick = |symbol| {
        agent.afraid = symbol == '!';
        let status = if symbol == 'z' {
            tree.suspend(&mut state, &mut agent, 1.0);
            NodeStatus::Failure
        } else {
            tree.tick(&mut state, &mut agent, 1.0)
        };
        (std::mem::take(&mut agent.log).join(" "), status)
    };
    script.chars().map(run_tick).collect()
}

/// The agent's log, with `|` between ticks.
fn action_log(text: &str, script: &str) -> String {
    Vec::from_iter(run_ticks(&read(text).unwrap(), script).into_iter().map(|(actions, _)| actions)).join("|")
}

/// How each tick ended: `+` for success, `-` for failure and `~` for running.
fn statuses(text: &str, script: &str) -> String {
    run_ticks(&read(text).unwrap(), script).into_iter().map(|(_, status)| ['+', '-', '~'][status as usize]).collect()
}

#[test]
fn a_sequence_resumes_where_it_was_and_stops_at_a_failure() {
    assert_eq!(
        action_log("Sequence([Action(Blink), Wait(2), Action(Trip), Action(Dig)])", "...."),
        "Blink0||Trip0|Blink0"
    );
}

#[test]
fn a_selector_takes_the_first_child_that_does_not_fail() {
    assert_eq!(action_log(r#"Selector([Action(Trip), Tree("dig"), Action(Blink)])"#, ".."), "Trip0 Dig0|Dig1");
}

#[test]
fn each_kind_of_abort_cuts_short_what_it_should() {
    let log_with = |abort: &str, script| {
        let tree = format!("Selector([Conditional(check: Afraid, abort: {abort}, then: Action(Flee)), Action(Dig)])");
        action_log(&tree, script)
    };
    assert_eq!(log_with("Never", ".!"), "Dig0|Dig1");
    assert_eq!(log_with("Never", "!."), "Flee0|Flee1");
    assert_eq!(log_with("Itself", "!.!"), "Flee0|stopFlee Dig0|Dig1");
    assert_eq!(log_with("LowerPriority", ".!."), "Dig0|stopDig Flee0|Flee1");
    assert_eq!(log_with("Both", ".!."), "Dig0|stopDig Flee0|stopFlee Dig0");
}

#[test]
fn a_branch_that_is_cooling_down_interrupts_nothing() {
    let tree = "Selector([
        Conditional(check: Afraid, abort: Both, then: Cooldown(seconds: 3, then: Action(Blink))),
        Action(Dig),
    ])";
    assert_eq!(action_log(tree, "!!!!"), "Blink0|Dig0|Dig1|stopDig Blink0");
}

#[test]
fn a_timeout_interrupts_and_fails_unless_its_parent_always_succeeds() {
    assert_eq!(
        action_log("Sequence([Timeout(seconds: 2, then: Action(Dig)), Action(Blink)])", "..."),
        "Dig0|Dig1|stopDig"
    );
    let forgiving = "Sequence([AlwaysSucceed(Timeout(seconds: 1, then: Action(Dig))), Action(Blink)])";
    assert_eq!(action_log(forgiving, ".."), "Dig0|stopDig Blink0");
}

#[test]
fn a_parallel_runs_each_child_to_its_end_and_a_failure_stops_the_rest() {
    let tree = "Parallel([Action(Blink), Wait(1), Wait(2)])";
    assert_eq!((&*action_log(tree, "...."), &*statuses(tree, "....")), ("Blink0|||Blink0", "~~+~"));
    let tree = "Parallel([Action(Dig), Inverter(Wait(1)), Action(Flee)])";
    assert_eq!((&*action_log(tree, ".."), &*statuses(tree, "..")), ("Dig0 Flee0|Dig1 stopDig stopFlee", "~-"));
}

#[test]
fn a_parallel_selector_ends_at_the_first_success_or_the_last_failure() {
    let tree = "ParallelSelector([Action(Trip), Wait(1), Action(Dig)])";
    assert_eq!((&*action_log(tree, ".."), &*statuses(tree, "..")), ("Trip0 Dig0|stopDig", "~+"));
    assert_eq!(statuses("ParallelSelector([Action(Trip), Inverter(Wait(2))])", "..."), "~~-");
}

#[test]
fn a_parallel_sequence_keeps_asking_its_conditions_and_a_parallel_does_not() {
    let tree = |kind: &str| format!("{kind}([Condition(Afraid), Action(Flee)])");
    assert_eq!(action_log(&tree("ParallelSequence"), "!!."), "Flee0|Flee1|stopFlee");
    assert_eq!(action_log(&tree("Parallel"), "!!."), "Flee0|Flee1|Flee2");
    assert_eq!(statuses("ParallelSequence([Condition(Afraid), Wait(1)])", "!!."), "~+-");
}

/// How often each line of log occurs in 600 ticks.
fn count_logs(text: &str) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::new();
    action_log(text, &".".repeat(600)).split('|').for_each(|entry| *counts.entry(entry.to_owned()).or_default() += 1);
    counts
}

#[test]
fn a_random_sequence_runs_every_child_once_in_each_order_alike() {
    let orders = count_logs(r#"RandomSequence([Log("a"), Log("b"), Log("c")])"#);
    assert_eq!(Vec::from_iter(orders.keys()), ["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"]);
    assert!(orders.values().all(|count| (70..130).contains(count)), "{orders:?}");
    assert_eq!(statuses("RandomSequence([Wait(1), Wait(1), Wait(1)])", "........"), "~~~+~~~+");
    assert_eq!(Vec::from_iter(count_logs(r#"RandomSequence([Log("a"), Action(Trip)])"#).keys()), ["Trip0", "a Trip0"]);
}

#[test]
fn a_random_selector_tries_children_in_any_order_until_one_succeeds() {
    assert_eq!(Vec::from_iter(count_logs(r#"RandomSelector([Log("a"), Action(Trip)])"#).keys()), ["Trip0 a", "a"]);
    let gates = "RandomSelector([Conditional(check: Afraid, then: Action(Dig)), Action(Trip)])";
    assert_eq!(statuses(gates, "..!.."), "--~~~");
}

#[test]
fn a_random_probability_succeeds_as_often_as_it_says() {
    let wins = |chance: f32| statuses(&format!("RandomProbability({chance})"), &".".repeat(1_000)).matches('+').count();
    assert_eq!([wins(0.0), wins(1.0)], [0, 1_000]);
    assert!((250..350).contains(&wins(0.3)));
}

#[test]
fn decorators_map_how_their_child_ends_and_let_it_run() {
    for (decorator, expected) in [
        ("AlwaysFail", "~--"),
        ("AlwaysSucceed", "~++"),
        ("Inverter", "~-+"),
        ("UntilFail", "~~+"),
        ("UntilSuccess", "~+~"),
    ] {
        let tree = format!("{decorator}(Conditional(check: Afraid, then: Wait(1)))");
        assert_eq!(statuses(&tree, "!!."), expected, "{decorator}");
    }
}

#[test]
fn a_repeater_starts_its_child_once_a_tick_however_it_ends() {
    assert_eq!(statuses("Repeater(times: 3, then: Action(Trip))", "......"), "~~+~~+");
    assert_eq!(statuses("Repeater(times: 2, then: Wait(1))", "...."), "~~~+");
    assert_eq!(action_log("Repeater(times: 0, then: Action(Dig))", ".."), "|");
    let endless = "Repeater(then: Action(Blink))";
    assert_eq!((&*action_log(endless, "..."), &*statuses(endless, "...")), ("Blink0|Blink0|Blink0", "~~~"));
}

#[test]
fn an_abort_reaches_every_running_action_below_and_the_branch_starts_afresh() {
    let tree = "Selector([
        Conditional(check: Afraid, abort: LowerPriority, then: Log(\"eek\")),
        Sequence([Action(Blink), Parallel([Action(Dig), Repeater(then: Action(Flee))])]),
    ])";
    assert_eq!(action_log(tree, ".!."), "Blink0 Dig0 Flee0|stopDig stopFlee eek|Blink0 Dig0 Flee0");
}

#[test]
fn a_suspended_tree_tells_its_action_once_and_its_cooldowns_run_on() {
    assert_eq!(action_log("Cooldown(seconds: 3, then: Action(Dig))", ".zz.."), "Dig0|stopDig|||Dig0");
}

#[test]
fn waits_and_cooldowns_keep_their_length_for_days() {
    let tree = read("Cooldown(seconds: 0.5, then: Sequence([Wait(0.25), Action(Blink)]))").unwrap();
    let (mut state, mut agent) = (TreeState::new(&tree), test_agent());
    tree.suspend(&mut state, &mut agent, 0.0);
    (0..1_000).for_each(|_| tree.suspend(&mut state, &mut agent, 1_000.0));
    (0..64 * 1_500).for_each(|_| _ = tree.tick(&mut state, &mut agent, 1.0 / 64.0));
    assert_eq!(agent.log.len(), 2_000);
}

#[test]
fn the_builder_makes_the_same_tree_as_a_file_and_each_use_of_a_tree_has_its_own_state() {
    let nap = BehaviourTree::from(Behaviour::sequence([Behaviour::wait(1.0), Behaviour::log("up")]));
    let built = BehaviourTree::from(Behaviour::selector([
        Behaviour::action(TestAction::Flee).when(TestCheck::Afraid, Abort::Both),
        Behaviour::parallel([Behaviour::tree(&nap), Behaviour::tree(&nap).repeated(Some(2))]),
    ]));
    let nap = r#"Sequence([Wait(1), Log("up")])"#;
    let text = format!(
        "Selector([Conditional(check: Afraid, abort: Both, then: Action(Flee)),
        Parallel([{nap}, Repeater(times: 2, then: {nap})])])"
    );
    assert_eq!(run_ticks(&built, ".!...."), run_ticks(&read(&text).unwrap(), ".!...."));
    assert_eq!(action_log(&text, ".!...."), "|Flee0|stopFlee|up up||up");
}

#[test]
fn node_views_show_each_node_with_its_depth_and_status() {
    let tree = read("Selector([Inverter(Action(Blink)), Action(Dig), Wait(2)])").unwrap();
    let mut state = TreeState::new(&tree);
    tree.tick(&mut state, &mut test_agent(), 1.0);
    let lines = tree.node_views(&state).map(|node| format!("{} {node} {:?}", node.depth, node.status));
    assert_eq!(
        Vec::from_iter(lines).join(", "),
        "0 Selector Some(Running), 1 Inverter Some(Failure), 2 Action(Blink) Some(Success), \
        1 Action(Dig) Some(Running), 1 Wait(2.0) None"
    );
}

#[test]
fn a_faulty_tree_is_refused_with_its_file_and_line() {
    let error = |text: &str| read(text).unwrap_err().to_string();
    assert_eq!(error("Sequence([\nAction(Fly)])"), "main:2: `Fly` is not one of the choices here");
    assert_eq!(error("Selector([\nCooldown(seconds: 1)])"), "main:2: the field `then` is missing");
    assert_eq!(error("Sequence([])"), "main:1: `Sequence` needs a list of at least one child");
    assert_eq!(error(r#"Tree("loop")"#), "loop:2: trees refer to each other in a circle: loop → loop");
    assert_eq!(error(r#"Tree("nap")"#), "main:1: there is no tree called \"nap\"");
    assert_eq!(error("Parallel([\n\nDance(1)])"), "main:3: there is no node called `Dance`");
    assert_eq!(error("Parallel([\nInverter()])"), "main:2: `Inverter` takes exactly one value");
    assert_eq!(error("UntilFail(\nRandomProbability(2))"), "main:2: a probability must be from 0 to 1");
    assert_eq!(error("Repeater(\ntimes: -1, then: Wait(1))"), "main:2: expected a whole number, 0 or more");
    assert!(error(&format!("Sequence([{}])", "Wait(1),".repeat(1_000))).contains("1000 nodes"));
}
