//! Setting a scene by hand, outside the rules of any mode, for scenarios and the aquarium.

use glam::Vec3;

use super::body::Body;
use super::health::make_wreck;
use super::machines::enlist;
use super::players::PlayerId;
use super::schools::Scare;
use super::Game;

impl Game {
    /// Moves a player's diver. Gives `None` if they have no body yet.
    pub fn place_diver(&mut self, player: PlayerId, body: Body) -> Option<()> {
        *self.world.fetch::<&mut Body>(self.players.get(player)?.body?)? = body;
        Some(())
    }

    /// Gives a player a new body in the next tick, in place of any that they have.
    pub fn revive(&mut self, player: PlayerId) {
        if let Some(player) = self.players.get_mut(player) {
            player.tally.returns_at = Some(self.tick);
        }
    }

    /// Lets a player's diver die in the next tick, by nobody's hand. Gives `None` if they have no body.
    pub fn fell(&mut self, player: PlayerId) -> Option<()> {
        make_wreck(self, self.players.get(player)?.body?);
        Some(())
    }

    /// Lets a diver's lure loose, from nobody's hand.
    pub fn drop_lure(&mut self, body: Body) {
        if let Some(lure) = self.content.blueprints.named(&self.content.diver.abilities.lure) {
            self.changes.spawn(lure, (body,));
        }
    }

    /// Frightens any fish within `radius` metres of a point, in the next tick.
    pub fn scare_fish(&mut self, at: Vec3, radius: f32) {
        self.signals.send(Scare { at, radius, by_diver: false });
    }

    /// Adds a machine on its own, which appears in the next tick. Gives `None` if there is no such machine.
    pub fn add_machine(&mut self, blueprint: &str, body: Body) -> Option<()> {
        self.add_squad(&[(blueprint, body)])
    }

    /// The same, for several that share a squad.
    pub fn add_squad(&mut self, members: &[(&str, Body)]) -> Option<()> {
        let squad = self.squads.found();
        members.iter().try_for_each(|&(blueprint, body)| enlist(self, blueprint, &[body], squad, 1.0))
    }
}
