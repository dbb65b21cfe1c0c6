//! One agent's turn in a tree: what each kind of node does.

use super::Status::{Failure, Running, Success};
use super::{Abort, Agent, Kind, NodeState, Status, TreeNode};

pub(super) struct Turn<'a, T: Agent> {
    pub nodes: &'a [TreeNode<T::Action, T::Check>],
    pub messages: &'a [(usize, String)],
    pub states: &'a mut [NodeState],
    pub now: f32,
    pub agent: &'a mut T,
}

pub(super) fn children<A, C>(nodes: &[TreeNode<A, C>], parent: usize) -> impl Iterator<Item = usize> + '_ {
    let end = nodes[parent].end;
    let within = move |child: usize| (child < end).then_some(child);
    std::iter::successors(within(parent + 1), move |&child| within(nodes[child].end))
}

impl<T: Agent> Turn<'_, T> {
    pub fn run(&mut self, index: usize) -> Status {
        let resumed = self.states[index].is_running();
        if !resumed {
            if !self.admits(index) {
                self.states[index].status = Some(Failure);
                return Failure;
            }
            self.states[index] = NodeState { time: self.now, cursor: 0, status: Some(Running) };
        }
        let (elapsed, child) = (self.now - self.states[index].time, index + 1);
        let status = match self.nodes[index].kind {
            Kind::Sequence => self.run_in_order(index, Success),
            Kind::Selector => {
                self.yield_to_higher_priority(index);
                self.run_in_order(index, Failure)
            }
            Kind::RandomSequence => self.run_in_any_order(index, resumed, Success),
            Kind::RandomSelector => self.run_in_any_order(index, resumed, Failure),
            Kind::Parallel => self.run_side_by_side(index, !resumed, Success),
            Kind::ParallelSelector => self.run_side_by_side(index, !resumed, Failure),
            Kind::ParallelSequence => self.run_side_by_side(index, true, Success),

            Kind::Conditional(check, Abort::Itself | Abort::Both) if resumed && !self.agent.check(check) => {
                self.interrupt(child)
            }
            Kind::Timeout(seconds) if elapsed >= seconds => self.interrupt(child),
            Kind::Conditional(..) | Kind::Cooldown(_) | Kind::Timeout(_) => self.run(child),
            Kind::AlwaysFail => self.run_and_map(child, Failure, Failure),
            Kind::AlwaysSucceed => self.run_and_map(child, Success, Success),
            Kind::Inverter => self.run_and_map(child, Failure, Success),
            Kind::UntilFail => self.run_and_map(child, Running, Success),
            Kind::UntilSuccess => self.run_and_map(child, Success, Running),
            Kind::Repeater(times) => self.repeat(index, times),

            Kind::Action(action) => self.agent.act(action, elapsed),
            Kind::Condition(check) => Status::of(self.agent.check(check)),
            Kind::RandomProbability(probability) => Status::of(self.agent.random().chance(probability)),
            Kind::Wait(seconds) => Status::until(elapsed >= seconds),
            Kind::Log => self.log(index),
        };
        if status != Running {
            self.finish(index, status);
        }
        status
    }

    /// Stops everything that runs at or below `top`, deepest first. That counts as a failure.
    pub fn interrupt(&mut self, top: usize) -> Status {
        if self.states[top].is_running() {
            children(self.nodes, top).for_each(|child| _ = self.interrupt(child));
            if let Kind::Action(action) = self.nodes[top].kind {
                self.agent.interrupted(action);
            }
            self.finish(top, Failure);
        }
        Failure
    }

    /// Resumes at the running child, and goes on to the next for as long as they end in `carry_on`.
    fn run_in_order(&mut self, parent: usize, carry_on: Status) -> Status {
        let mut child = (self.states[parent].cursor as usize).max(parent + 1);
        while child < self.nodes[parent].end {
            let status = self.run(child);
            if status != carry_on {
                self.states[parent].cursor = child as u32;
                return status;
            }
            child = self.nodes[child].end;
        }
        carry_on
    }

    /// The same, but each next child is drawn from those that have yet to run. So no order need be stored.
    fn run_in_any_order(&mut self, parent: usize, resumed: bool, carry_on: Status) -> Status {
        if !resumed {
            children(self.nodes, parent).for_each(|child| self.states[child].status = None);
        }
        let mut next = if resumed { Some(self.states[parent].cursor as usize) } else { self.draw_child(parent) };
        while let Some(child) = next {
            let status = self.run(child);
            if status != carry_on {
                self.states[parent].cursor = child as u32;
                return status;
            }
            next = self.draw_child(parent);
        }
        carry_on
    }

    fn draw_child(&mut self, parent: usize) -> Option<usize> {
        let untried = || children(self.nodes, parent).filter(|&child| self.states[child].status.is_none());
        untried().nth(self.agent.random().index(untried().count()))
    }

    /// Runs the children that are running, and with `start_all` the others too, until one ends but not in `carry_on`.
    fn run_side_by_side(&mut self, parent: usize, start_all: bool, carry_on: Status) -> Status {
        let mut outcome = carry_on;
        for child in children(self.nodes, parent) {
            if !start_all && !self.states[child].is_running() {
                continue;
            }
            match self.run(child) {
                Running => outcome = Running,
                status if status == carry_on => {}
                decisive => {
                    children(self.nodes, parent).for_each(|sibling| _ = self.interrupt(sibling));
                    return decisive;
                }
            }
        }
        outcome
    }

    fn run_and_map(&mut self, child: usize, on_success: Status, on_failure: Status) -> Status {
        match self.run(child) {
            Success => on_success,
            Failure => on_failure,
            Running => Running,
        }
    }

    fn repeat(&mut self, repeater: usize, times: Option<u32>) -> Status {
        if times != Some(0) && self.run(repeater + 1) != Running {
            self.states[repeater].cursor = self.states[repeater].cursor.saturating_add(1);
        }
        Status::until(times == Some(self.states[repeater].cursor))
    }

    fn log(&mut self, leaf: usize) -> Status {
        let messages = self.messages.iter().filter(|(index, _)| *index == leaf);
        messages.for_each(|(_, message)| self.agent.log(message));
        Success
    }

    /// Interrupts a selector's running child if an earlier one may abort it and could start now.
    fn yield_to_higher_priority(&mut self, selector: usize) {
        let (mut rival, running) = (selector + 1, self.states[selector].cursor as usize);
        while rival < running {
            let may_abort = matches!(self.nodes[rival].kind, Kind::Conditional(_, Abort::LowerPriority | Abort::Both));
            if may_abort && self.could_start(rival) {
                self.interrupt(running);
                self.states[selector].cursor = 0;
                return;
            }
            rival = self.nodes[rival].end;
        }
    }

    /// Whether a chain of conditionals and cooldowns is open all the way down. Without this, a
    /// branch that is cooling down would interrupt its rivals on every tick, only to fail.
    fn could_start(&self, top: usize) -> bool {
        let is_gate = |&index: &usize| matches!(self.nodes[index].kind, Kind::Conditional(..) | Kind::Cooldown(_));
        (top..).take_while(is_gate).all(|gate| self.admits(gate))
    }

    fn admits(&self, index: usize) -> bool {
        match self.nodes[index].kind {
            Kind::Conditional(check, _) => self.agent.check(check),
            Kind::Cooldown(_) => self.now >= self.states[index].time,
            _ => true,
        }
    }

    fn finish(&mut self, index: usize, status: Status) {
        let rest = if let Kind::Cooldown(seconds) = self.nodes[index].kind { seconds } else { 0.0 };
        self.states[index] = NodeState { time: self.now + rest, cursor: 0, status: Some(status) };
    }
}
