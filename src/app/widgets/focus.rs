//! Which widget has the keyboard.

use glam::Vec2;

use super::steps::Command;
use super::Id;
use crate::view::paint::Rect;

struct Stop {
    id: Id,
    area: Rect,
    /// The part of `area` that has not scrolled out of view.
    showing: Rect,
    takes_text: bool,
}

/// The focus moves only between frames, so that a frame's keys all reach one widget.
#[derive(Default)]
pub(super) struct Focus {
    current: Option<Id>,
    requested: Option<Id>,
    /// This frame's widgets, in order.
    stops: Vec<Stop>,
    /// The last frame's.
    shown: Vec<Stop>,
    typing: bool,
    /// A player who uses the mouse has no use for a focus ring.
    visible: bool,
    /// Whether it came to another widget at the end of the last frame.
    arrived: bool,
}

impl Focus {
    /// Leaves the focus to the first widget that is visited.
    pub fn reset(&mut self) {
        *self = Self { visible: self.visible, ..Self::default() };
    }

    /// Notes a widget, and says whether it has the focus.
    pub fn visit(&mut self, id: Id, area: Rect, showing: Rect, takes_text: bool) -> bool {
        self.stops.push(Stop { id, area, showing, takes_text });
        *self.current.get_or_insert(id) == id
    }

    pub fn request(&mut self, id: Id) {
        self.requested = Some(id);
    }

    /// Where the widget is that has just been given the focus, if it has been visited in this frame.
    pub fn newcomer(&self) -> Option<Rect> {
        self.stops.iter().find(|stop| self.arrived && Some(stop.id) == self.current).map(|stop| stop.area)
    }

    pub fn shown(&self) -> impl Iterator<Item = (&'static str, Rect, Rect)> + '_ {
        self.shown.iter().map(|stop| (stop.id.0, stop.area, stop.showing))
    }

    pub fn place(&self) -> Option<usize> {
        self.shown.iter().position(|stop| Some(stop.id) == self.current)
    }

    /// How many widgets have been visited in this frame so far.
    pub fn visited(&self) -> usize {
        self.stops.len()
    }

    /// Treats the widget in focus as if it had just arrived, so that it is scrolled into view.
    pub fn reveal(&mut self) {
        self.arrived = true;
    }

    pub fn is_typing(&self) -> bool {
        self.typing
    }

    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Acts on a command that no widget took, and says whether that moved the focus.
    pub fn finish(&mut self, command: Option<Command>, clicked: bool) -> bool {
        self.visible = command.is_some() || (self.visible && !clicked);
        let moved = command.and_then(|command| self.destination(command));
        let wanted = self.requested.take().or(moved).or(self.current);
        let stop = self.stops.iter().find(|stop| Some(stop.id) == wanted).or(self.stops.first());
        self.arrived = !clicked && stop.map(|stop| stop.id) != self.current;
        (self.current, self.typing) = (stop.map(|stop| stop.id), stop.is_some_and(|stop| stop.takes_text));
        std::mem::swap(&mut self.stops, &mut self.shown);
        self.stops.clear();
        moved.is_some()
    }

    fn destination(&self, command: Command) -> Option<Id> {
        let here = self.stops.iter().position(|stop| Some(stop.id) == self.current)?;
        let ahead = |steps: usize| self.stops[(here + steps) % self.stops.len()].id;
        let (next, previous) = (ahead(1), ahead(self.stops.len() - 1));
        match command {
            Command::Next => Some(next),
            Command::Previous => Some(previous),
            Command::Towards(direction) => self.nearest(self.stops[here].area, direction).or(match direction {
                Vec2::Y => Some(next),
                Vec2::NEG_Y => Some(previous),
                _ => None,
            }),
            Command::Confirm | Command::Back => None,
        }
    }

    /// The closest widget wholly beyond `from` in `direction`, with a preference for straight ahead.
    fn nearest(&self, from: Rect, direction: Vec2) -> Option<Id> {
        let scored = self.stops.iter().filter_map(|stop| {
            let apart = stop.area.center() - from.center();
            let reach = (stop.area.size() + from.size()) / 2.0;
            let gap = apart.dot(direction) - reach.dot(direction.abs());
            let aside = (apart.abs() - reach).max(Vec2::ZERO).dot(direction.perp().abs());
            (gap > -1.0).then_some((stop.id, gap + 20.0 * aside + 0.01 * apart.length()))
        });
        scored.min_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(id, _)| id)
    }
}
