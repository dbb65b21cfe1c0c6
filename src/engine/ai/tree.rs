//! Behaviour trees. One [`Tree`] serves every agent of a kind; each keeps only its own [`Progress`].

use nanoserde::DeRon;

use crate::engine::content::Record;

/// How a node's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
    /// It wants another turn.
    Running,
}

impl Status {
    /// `Success` once `done`, and `Running` until then.
    pub fn until(done: bool) -> Self {
        if done {
            Self::Success
        } else {
            Self::Running
        }
    }
}

/// What a tree steers. It gives the leaves their meaning.
pub trait Agent {
    /// Something that the agent can do.
    type Action: Copy;
    /// Something that the agent can ask.
    type Check: Copy;

    /// Answers a question.
    fn check(&self, check: Self::Check) -> bool;
    /// Does one turn of an action that began `elapsed` seconds ago; that is 0 on its first turn.
    fn act(&mut self, action: Self::Action, elapsed: f32) -> Status;
    /// Hears that a running action will get no more turns, before any other action starts.
    fn interrupted(&mut self, action: Self::Action);
}

/// When a `Conditional` is asked again, and what it may then cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Abort {
    /// It is asked only on the way in.
    Never,
    /// Its own child, once the answer turns false.
    Itself,
    /// A later child of the selector above it, once the answer turns true.
    LowerPriority,
    Both,
}

impl Record for Abort {}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<A, C> {
    /// Runs its children in order until one fails.
    Sequence,
    /// Tries its children in order until one succeeds.
    Selector,
    /// Runs its child if the check holds, and fails otherwise.
    Conditional(C, Abort),
    /// Fails for this many seconds after its child ends or is interrupted.
    Cooldown(f32),
    /// Interrupts its child and fails after this many seconds.
    Timeout(f32),
    AlwaysSucceed,
    Action(A),
    /// Succeeds after this many seconds.
    Wait(f32),
}

/// Nodes lie in one array, each followed by all its descendants.
#[derive(Clone, Copy, Debug)]
pub(super) struct TreeNode<A, C> {
    pub kind: Kind<A, C>,
    /// The index after its last descendant, which is that of its next sibling.
    pub end: usize,
}

/// A behaviour tree with actions `A` and checks `C`.
#[derive(Clone, Debug)]
pub struct Tree<A, C> {
    pub(super) nodes: Vec<TreeNode<A, C>>,
}

/// How far one agent has got in a tree.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Seconds of ticks so far.
    clock: f32,
    nodes: Vec<NodeState>,
}

#[derive(Clone, Copy, Debug, Default)]
struct NodeState {
    running: bool,
    /// When a running node began; when a resting cooldown is over.
    time: f32,
}

impl<A: Copy, C: Copy> Tree<A, C> {
    /// Gives the agent one turn that lasts `seconds`. Only an agent's first turn allocates.
    pub fn tick(&self, progress: &mut Progress, agent: &mut impl Agent<Action = A, Check = C>, seconds: f32) -> Status {
        progress.nodes.resize(self.nodes.len(), NodeState::default());
        let status = Turn { nodes: &self.nodes, states: &mut progress.nodes, now: progress.clock, agent }.run(0);
        progress.clock += seconds;
        status
    }
}

struct Turn<'a, T: Agent> {
    nodes: &'a [TreeNode<T::Action, T::Check>],
    states: &'a mut [NodeState],
    now: f32,
    agent: &'a mut T,
}

impl<'a, T: Agent> Turn<'a, T> {
    fn run(&mut self, index: usize) -> Status {
        let resumed = self.states[index].running;
        if !resumed {
            if !self.admits(index) {
                return Status::Failure;
            }
            self.states[index] = NodeState { running: true, time: self.now };
        }
        let elapsed = self.now - self.states[index].time;
        let child = index + 1;
        let status = match self.nodes[index].kind {
            Kind::Sequence => self.run_children(index, Status::Success),
            Kind::Selector => {
                self.yield_to_higher_priority(index);
                self.run_children(index, Status::Failure)
            }
            Kind::Conditional(check, Abort::Itself | Abort::Both) if resumed && !self.agent.check(check) => {
                self.interrupt(child)
            }
            Kind::Timeout(seconds) if elapsed >= seconds => self.interrupt(child),
            Kind::Conditional(..) | Kind::Cooldown(_) | Kind::Timeout(_) => self.run(child),
            Kind::AlwaysSucceed => Status::until(self.run(child) != Status::Running),
            Kind::Action(action) => self.agent.act(action, elapsed),
            Kind::Wait(seconds) => Status::until(elapsed >= seconds),
        };
        if status != Status::Running {
            self.finish(index);
        }
        status
    }

    /// Resumes at the running child, and goes on to the next for as long as they end in `carry_on`.
    fn run_children(&mut self, parent: usize, carry_on: Status) -> Status {
        let first = self.running_child(parent).unwrap_or(parent + 1);
        let mut statuses = self.children(parent).skip_while(|&child| child < first).map(|child| self.run(child));
        statuses.find(|&status| status != carry_on).unwrap_or(carry_on)
    }

    /// Interrupts a selector's running child if an earlier one may abort it and could start now.
    fn yield_to_higher_priority(&mut self, selector: usize) {
        let Some(running) = self.running_child(selector) else { return };
        let outranked = self.children(selector).take_while(|&child| child < running).any(|child| {
            matches!(self.nodes[child].kind, Kind::Conditional(_, Abort::LowerPriority | Abort::Both))
                && self.could_start(child)
        });
        if outranked {
            self.interrupt(running);
        }
    }

    /// Whether a chain of conditionals and cooldowns is open all the way down. Without this, a
    /// branch that is cooling down would interrupt its rivals on every tick, only to fail.
    fn could_start(&self, index: usize) -> bool {
        let is_gate = matches!(self.nodes[index].kind, Kind::Conditional(..) | Kind::Cooldown(_));
        !is_gate || (self.admits(index) && self.could_start(index + 1))
    }

    fn admits(&self, index: usize) -> bool {
        match self.nodes[index].kind {
            Kind::Conditional(check, _) => self.agent.check(check),
            Kind::Cooldown(_) => self.now >= self.states[index].time,
            _ => true,
        }
    }

    /// Stops everything that runs at or below `top`, deepest first. That counts as a failure.
    fn interrupt(&mut self, top: usize) -> Status {
        for index in (top..self.nodes[top].end).rev() {
            if self.states[index].running {
                if let Kind::Action(action) = self.nodes[index].kind {
                    self.agent.interrupted(action);
                }
                self.finish(index);
            }
        }
        Status::Failure
    }

    fn finish(&mut self, index: usize) {
        let rest = if let Kind::Cooldown(seconds) = self.nodes[index].kind { seconds } else { 0.0 };
        self.states[index] = NodeState { running: false, time: self.now + rest };
    }

    fn running_child(&self, parent: usize) -> Option<usize> {
        self.children(parent).find(|&child| self.states[child].running)
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> + 'a {
        let nodes = self.nodes;
        let within = move |child: usize| (child < nodes[parent].end).then_some(child);
        std::iter::successors(within(parent + 1), move |&child| within(nodes[child].end))
    }
}
