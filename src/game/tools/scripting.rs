//! Scripted changes to a match, for the aquarium, the benchmark and test scenarios.

use glam::Vec3;

use crate::game::components::{Body, DiverState, PlayerId, UpgradeOffer};
use crate::game::messages::Scare;
use crate::game::systems::damage::kill;
use crate::game::systems::machines::{self, MachineSpawner};
use crate::game::Game;

impl Game {
    /// Teleports a player's diver. Returns `None` if they have no body yet.
    pub fn place_diver(&mut self, player: PlayerId, body: Body) -> Option<()> {
        *self.world.query_one::<&mut Body>(self.players.get(player)?.body?)? = body;
        Some(())
    }

    /// Gives a player a new body in the next tick, in place of any that they have.
    pub fn force_respawn(&mut self, player: PlayerId) {
        if let Some(player) = self.players.get_mut(player) {
            player.state.respawn_tick = Some(self.tick);
        }
    }

    /// Kills a player's diver in the next tick, with no killer. Returns `None` if they have no body.
    pub fn kill_diver(&mut self, player: PlayerId) -> Option<()> {
        kill(&mut self.changes, self.players.get(player)?.body?);
        Some(())
    }

    /// Offers upgrades to a player. Returns `None` if they have no living diver.
    pub fn offer_upgrades(&mut self, player: PlayerId, offer: UpgradeOffer) -> Option<()> {
        self.world.query_one::<&mut DiverState>(self.players.get(player)?.body?)?.offer = offer;
        Some(())
    }

    /// Spawns a diver's lure that has no thrower.
    pub fn drop_lure(&mut self, body: Body) {
        if let Some(lure) = self.content.blueprints.named(&self.content.diver.abilities.lure) {
            self.changes.spawn(lure, (body,));
        }
    }

    /// Frightens any fish within `radius` metres of a point, in the next tick.
    pub fn scare_fish(&mut self, at: Vec3, radius: f32) {
        self.signals.send(Scare::burst(at, radius));
    }

    /// Gives every machine a place to search.
    pub fn alert_machines(&mut self, place: Vec3) {
        machines::alert_all(&mut self.world, place);
    }

    /// Spawns a machine in a squad of its own, in the next tick. Returns `None` if there is no such machine.
    pub fn add_machine(&mut self, blueprint: &str, body: Body) -> Option<()> {
        self.add_squad(&[(blueprint, body)])
    }

    /// Spawns several machines as one squad, in the next tick. Returns `None` if a blueprint is not a machine.
    pub fn add_squad(&mut self, members: &[(&str, Body)]) -> Option<()> {
        MachineSpawner { content: &self.content, squads: &mut self.squads, changes: &mut self.changes }
            .spawn_squad(members)
    }
}
