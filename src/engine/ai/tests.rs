use std::collections::BTreeMap;

use glam::Vec3;
use nanoserde::DeRon;

use super::*;
use crate::engine::content::{parse, Fault, Record};

/// `Dig` and `Flee` run for ever, `Blink` succeeds and `Trip` fails.
#[derive(Clone, Copy, Debug, DeRon)]
enum Deed {
    Dig,
    Flee,
    Blink,
    Trip,
}
impl Record for Deed {}

#[derive(Clone, Copy, Debug, DeRon)]
enum Question {
    Afraid,
}
impl Record for Question {}

struct Puppet {
    afraid: bool,
    log: Vec<String>,
}

impl Agent for Puppet {
    type Action = Deed;
    type Check = Question;

    fn check(&self, Question::Afraid: Question) -> bool {
        self.afraid
    }

    fn act(&mut self, deed: Deed, elapsed: f32) -> Status {
        self.log.push(format!("{deed:?}{elapsed}"));
        match deed {
            Deed::Dig | Deed::Flee => Status::Running,
            Deed::Blink => Status::Success,
            Deed::Trip => Status::Failure,
        }
    }

    fn interrupted(&mut self, deed: Deed) {
        self.log.push(format!("stop{deed:?}"));
    }
}

fn read(text: &str) -> Result<Tree<Deed, Question>, Fault> {
    let library = [("dig", "Action(Dig)"), ("loop", "Sequence([\nTree(\"loop\")])")];
    let library = BTreeMap::from(library.map(|(name, text)| (name.to_owned(), parse(name, text).unwrap())));
    Tree::read(&parse("main", text)?, &library)
}

/// Ticks once a second, afraid at each `!` of `moods`, and tells what happened with `|` between ticks.
fn story(text: &str, moods: &str) -> String {
    let (tree, mut progress) = (read(text).unwrap(), Progress::default());
    let turns = moods.chars().map(|mood| {
        let mut puppet = Puppet { afraid: mood == '!', log: Vec::new() };
        tree.tick(&mut progress, &mut puppet, 1.0);
        puppet.log.join(" ")
    });
    Vec::from_iter(turns).join("|")
}

#[test]
fn a_sequence_resumes_where_it_was_and_stops_at_a_failure() {
    assert_eq!(story("Sequence([Action(Blink), Wait(2), Action(Trip), Action(Dig)])", "...."), "Blink0||Trip0|Blink0");
}

#[test]
fn a_selector_takes_the_first_child_that_does_not_fail() {
    assert_eq!(story(r#"Selector([Action(Trip), Tree("dig"), Action(Blink)])"#, ".."), "Trip0 Dig0|Dig1");
}

#[test]
fn each_kind_of_abort_cuts_short_what_it_should() {
    let story = |abort: &str, moods| {
        let tree = format!("Selector([Conditional(check: Afraid, abort: {abort}, then: Action(Flee)), Action(Dig)])");
        story(&tree, moods)
    };
    assert_eq!(story("Never", ".!"), "Dig0|Dig1");
    assert_eq!(story("Never", "!."), "Flee0|Flee1");
    assert_eq!(story("Itself", "!.!"), "Flee0|stopFlee Dig0|Dig1");
    assert_eq!(story("LowerPriority", ".!."), "Dig0|stopDig Flee0|Flee1");
    assert_eq!(story("Both", ".!."), "Dig0|stopDig Flee0|stopFlee Dig0");
}

#[test]
fn a_branch_that_is_cooling_down_interrupts_nothing() {
    let tree = "Selector([
        Conditional(check: Afraid, abort: Both, then: Cooldown(seconds: 3, then: Action(Blink))),
        Action(Dig),
    ])";
    assert_eq!(story(tree, "!!!!"), "Blink0|Dig0|Dig1|stopDig Blink0");
}

#[test]
fn a_timeout_interrupts_and_fails_unless_its_parent_always_succeeds() {
    assert_eq!(story("Sequence([Timeout(seconds: 2, then: Action(Dig)), Action(Blink)])", "..."), "Dig0|Dig1|stopDig");
    let forgiving = "Sequence([AlwaysSucceed(Timeout(seconds: 1, then: Action(Dig))), Action(Blink)])";
    assert_eq!(story(forgiving, ".."), "Dig0|stopDig Blink0");
}

#[test]
fn a_faulty_tree_is_refused_with_its_file_and_line() {
    let fault = |text| read(text).unwrap_err().to_string();
    assert_eq!(fault("Sequence([\nAction(Fly)])"), "main:2: `Fly` is not one of the choices here");
    assert_eq!(fault("Selector([\nCooldown(seconds: 1)])"), "main:2: the field `then` is missing");
    assert_eq!(fault("Sequence([])"), "main:1: `Sequence` needs a list of at least one child");
    assert_eq!(fault(r#"Tree("loop")"#), "loop:2: trees refer to each other in a circle: loop → loop");
    assert_eq!(fault(r#"Tree("nap")"#), "main:1: there is no tree called \"nap\"");
}

const SENSES: Senses = Senses {
    sight_range: 20.0,
    field_of_view: 90.0,
    near_range: 2.0,
    faintest: 0.1,
    notice_seconds: 1.0,
    forget_seconds: 2.0,
    hearing: 1.0,
};

#[test]
fn sight_needs_the_cone_or_closeness_and_enough_light() {
    let sight = |target, light| SENSES.sight(Vec3::ZERO, Vec3::X, target, || light);
    assert_eq!(sight(Vec3::X * 10.0, 1.0), 0.5);
    assert_eq!(sight(Vec3::X * 10.0, 0.1), 0.0);
    assert_eq!(sight(Vec3::new(5.0, 0.0, 6.0), 1.0), 0.0);
    assert_eq!(sight(Vec3::X * -1.0, 1.0), 0.95);
}

#[test]
fn certainty_takes_time_to_build_and_outlasts_the_sight() {
    let mut awareness = Awareness::default();
    let sure = [0.5, 0.5, 0.0, 0.0].map(|plainness| {
        awareness.observe(&SENSES, plainness, 1.0);
        awareness.is_sure()
    });
    assert_eq!(sure, [false, true, true, false]);
}
