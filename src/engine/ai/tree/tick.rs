//! One tick of a behaviour tree for one agent: what each kind of node does.

use super::agent::NodeStatus::{Failure, Running, Success};
use super::agent::{Agent, NodeStatus};
use super::node::{children, Abort, NodeKind, NodeState, TreeNode};

/// A tree, an agent and its state, borrowed for one tick. Nodes are named by their index.
pub(super) struct TreeTick<'a, T: Agent> {
    pub nodes: &'a [TreeNode<T::Action, T::Check>],
    pub messages: &'a [(usize, String)],
    pub states: &'a mut [NodeState],
    pub now: f32,
    pub agent: &'a mut T,
}

impl<T: Agent> TreeTick<'_, T> {
    pub fn run(&mut self, index: usize) -> NodeStatus {
        let resumed = self.states[index].is_running();
        if !resumed {
            if !self.gate_is_open(index) {
                self.states[index].status = Some(Failure);
                return Failure;
            }
            self.states[index] = NodeState { time: self.now, cursor: 0, status: Some(Running) };
        }
        let (elapsed, child) = (self.now - self.states[index].time, index + 1);
        let status = match self.nodes[index].kind {
            NodeKind::Sequence => self.run_in_order(index, Success),
            NodeKind::Selector => {
                self.abort_lower_priority(index);
                self.run_in_order(index, Failure)
            }
            NodeKind::RandomSequence => self.run_in_random_order(index, resumed, Success),
            NodeKind::RandomSelector => self.run_in_random_order(index, resumed, Failure),
            NodeKind::Parallel => self.run_parallel(index, !resumed, Success),
            NodeKind::ParallelSelector => self.run_parallel(index, !resumed, Failure),
            NodeKind::ParallelSequence => self.run_parallel(index, true, Success),

            NodeKind::Conditional(check, Abort::Itself | Abort::Both) if resumed && !self.agent.check(check) => {
                self.interrupt(child)
            }
            NodeKind::Timeout(seconds) if elapsed >= seconds => self.interrupt(child),
            NodeKind::Conditional(..) | NodeKind::Cooldown(_) | NodeKind::Timeout(_) => self.run(child),
            NodeKind::AlwaysFail => self.run_and_map(child, Failure, Failure),
            NodeKind::AlwaysSucceed => self.run_and_map(child, Success, Success),
            NodeKind::Inverter => self.run_and_map(child, Failure, Success),
            NodeKind::UntilFail => self.run_and_map(child, Running, Success),
            NodeKind::UntilSuccess => self.run_and_map(child, Success, Running),
            NodeKind::Repeater(times) => self.repeat(index, times),

            NodeKind::Action(action) => self.agent.act(action, elapsed),
            NodeKind::Condition(check) => NodeStatus::from_bool(self.agent.check(check)),
            NodeKind::RandomProbability(probability) => NodeStatus::from_bool(self.agent.random().chance(probability)),
            NodeKind::Wait(seconds) => NodeStatus::running_until(elapsed >= seconds),
            NodeKind::Log => self.log(index),
        };
        if status != Running {
            self.finish(index, status);
        }
        status
    }

    /// Interrupts every running node at or below `root`, deepest first. An interruption counts as a failure.
    pub fn interrupt(&mut self, root: usize) -> NodeStatus {
        if self.states[root].is_running() {
            children(self.nodes, root).for_each(|child| _ = self.interrupt(child));
            if let NodeKind::Action(action) = self.nodes[root].kind {
                self.agent.interrupted(action);
            }
            self.finish(root, Failure);
        }
        Failure
    }

    /// Resumes at the running child, and goes on to the next for as long as children end in `continue_on`.
    fn run_in_order(&mut self, parent: usize, continue_on: NodeStatus) -> NodeStatus {
        let mut child = (self.states[parent].cursor as usize).max(parent + 1);
        while child < self.nodes[parent].end {
            let status = self.run(child);
            if status != continue_on {
                self.states[parent].cursor = child as u32;
                return status;
            }
            child = self.nodes[child].end;
        }
        continue_on
    }

    /// Like `run_in_order`, but each next child is drawn from those not yet tried, so no order need be stored.
    fn run_in_random_order(&mut self, parent: usize, resumed: bool, continue_on: NodeStatus) -> NodeStatus {
        if !resumed {
            children(self.nodes, parent).for_each(|child| self.states[child].status = None);
        }
        let mut next =
            if resumed { Some(self.states[parent].cursor as usize) } else { self.pick_untried_child(parent) };
        while let Some(child) = next {
            let status = self.run(child);
            if status != continue_on {
                self.states[parent].cursor = child as u32;
                return status;
            }
            next = self.pick_untried_child(parent);
        }
        continue_on
    }

    fn pick_untried_child(&mut self, parent: usize) -> Option<usize> {
        let untried = || children(self.nodes, parent).filter(|&child| self.states[child].status.is_none());
        untried().nth(self.agent.random().index(untried().count()))
    }

    /// Runs the running children, and with `start_all` the others too, until one ends in a status other than
    /// `continue_on`.
    fn run_parallel(&mut self, parent: usize, start_all: bool, continue_on: NodeStatus) -> NodeStatus {
        let mut outcome = continue_on;
        for child in children(self.nodes, parent) {
            if !start_all && !self.states[child].is_running() {
                continue;
            }
            match self.run(child) {
                Running => outcome = Running,
                status if status == continue_on => {}
                decisive => {
                    children(self.nodes, parent).for_each(|sibling| _ = self.interrupt(sibling));
                    return decisive;
                }
            }
        }
        outcome
    }

    fn run_and_map(&mut self, child: usize, on_success: NodeStatus, on_failure: NodeStatus) -> NodeStatus {
        match self.run(child) {
            Success => on_success,
            Failure => on_failure,
            Running => Running,
        }
    }

    fn repeat(&mut self, repeater: usize, times: Option<u32>) -> NodeStatus {
        if times != Some(0) && self.run(repeater + 1) != Running {
            self.states[repeater].cursor = self.states[repeater].cursor.saturating_add(1);
        }
        NodeStatus::running_until(times == Some(self.states[repeater].cursor))
    }

    fn log(&mut self, leaf: usize) -> NodeStatus {
        let messages = self.messages.iter().filter(|(index, _)| *index == leaf);
        messages.for_each(|(_, message)| self.agent.log(message));
        Success
    }

    /// Interrupts a selector's running child if an earlier one may abort it and could start now.
    fn abort_lower_priority(&mut self, selector: usize) {
        let (mut earlier, running) = (selector + 1, self.states[selector].cursor as usize);
        while earlier < running {
            let may_abort =
                matches!(self.nodes[earlier].kind, NodeKind::Conditional(_, Abort::LowerPriority | Abort::Both));
            if may_abort && self.could_start(earlier) {
                self.interrupt(running);
                self.states[selector].cursor = 0;
                return;
            }
            earlier = self.nodes[earlier].end;
        }
    }

    /// Whether a chain of conditionals and cooldowns is open all the way down. Without this check, a branch that is
    /// cooling down would interrupt lower-priority branches on every tick, only to fail.
    fn could_start(&self, root: usize) -> bool {
        let is_gate =
            |&index: &usize| matches!(self.nodes[index].kind, NodeKind::Conditional(..) | NodeKind::Cooldown(_));
        (root..).take_while(is_gate).all(|gate| self.gate_is_open(gate))
    }

    fn gate_is_open(&self, index: usize) -> bool {
        match self.nodes[index].kind {
            NodeKind::Conditional(check, _) => self.agent.check(check),
            NodeKind::Cooldown(_) => self.now >= self.states[index].time,
            _ => true,
        }
    }

    fn finish(&mut self, index: usize, status: NodeStatus) {
        let cooldown = if let NodeKind::Cooldown(seconds) = self.nodes[index].kind { seconds } else { 0.0 };
        self.states[index] = NodeState { time: self.now + cooldown, cursor: 0, status: Some(status) };
    }
}
