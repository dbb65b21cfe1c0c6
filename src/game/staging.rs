//! Setting a scene by hand: for the lesson, the sonar, the aquarium, the benchmark and the tests' scenarios.

use glam::Vec3;

use super::body::Body;
use super::diver::Suit;
use super::health::make_wreck;
use super::machines::{enlist, Blackboard};
use super::players::PlayerId;
use super::schools::Scare;
use super::upgrades::Offer;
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

    /// Puts upgrades before a player's diver. Gives `None` if they have no living diver.
    pub fn offer(&mut self, player: PlayerId, offer: Offer) -> Option<()> {
        self.world.fetch::<&mut Suit>(self.players.get(player)?.body?)?.offer = offer;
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

    /// Gives every machine a place to search.
    pub fn tip_off(&mut self, place: Vec3) {
        self.world.each::<&mut Blackboard>().for_each(|board| board.tip_off(place));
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
