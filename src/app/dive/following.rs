//! Whom the camera is on while the player has no living diver: first their killer, and then a player whom they follow.

use glam::Vec3;

use crate::game::components::{PlayerId, MAX_PLAYERS};
use crate::game::messages::{EntityState, Event, Snapshot};
use crate::game::state::MatchPhase;
use crate::game::ticks;
use crate::net::client::Client;
use crate::view::frame::spectating::{Killer, Spectating, Subject, WatcherStatus};

/// How long the camera stays on a killer, if there is someone to follow.
const KILLER_SECONDS: f32 = 2.8;
/// A step is ignored for this long after a death, since the fire button also steps.
const STEP_DELAY_SECONDS: f32 = 1.0;
/// The camera does not move on by itself for less than this before a respawn.
const MIN_FOLLOW_SECONDS: f32 = 1.5;

#[derive(Default)]
pub struct Following {
    /// Whose knowledge the client had in the last frame.
    viewer: Option<PlayerId>,
    /// For how long that player has had no living diver.
    seconds_down: f32,
    killer: Option<Killer>,
    /// Whom the client has asked to follow.
    request: Option<PlayerId>,
    /// The client's snapshot with the killer in plain view, while there is one.
    staged: Snapshot,
}

impl Following {
    /// Call after each update of the client. `step` is 1 for the next player, −1 for the previous, or 0.
    pub fn update(&mut self, client: &mut Client, step: i32, seconds: f32) {
        let (snapshot, own, viewer) = (client.interpolated(), client.player(), client.followed().or(client.player()));
        let is_up = client.own_diver().is_some() || client.followed().is_some_and(|player| snapshot.is_up(player));
        let has_changed = std::mem::replace(&mut self.viewer, viewer) != viewer;
        self.seconds_down = if is_up || has_changed { 0.0 } else { self.seconds_down + seconds };
        let body = viewer.and_then(|player| snapshot.diver(player)).map(|diver| diver.id);
        self.killer.take_if(|killer| client.own_diver().is_some() || body != Some(killer.victim));
        if let Some(killer) = viewer.and_then(|viewer| find_killer(client, viewer)) {
            self.killer = Some(killer);
        }
        self.stage_killer(snapshot);

        self.request.take_if(|&mut player| client.own_diver().is_some() || !snapshot.may_follow(own, player));
        if client.own_diver().is_none() {
            let has_corpse = !is_up && viewer.is_some_and(|player| snapshot.diver(player).is_some());
            let has_lingered = |seconds| !has_corpse || self.seconds_down > seconds;
            let from = self.request.or(viewer);
            if step != 0 && has_lingered(STEP_DELAY_SECONDS) {
                self.request = neighbour(client, from, step).or(self.request);
            } else if !is_up && from == viewer && has_lingered(KILLER_SECONDS) && has_time_to_follow(client) {
                let killer = self.killer.and_then(|killer| killer.body.player).filter(|&it| is_choice(client, it));
                self.request = killer.or_else(|| neighbour(client, from, 1)).or(self.request);
            }
        }
        client.follow(self.request);
    }

    /// The snapshot to draw.
    pub fn snapshot<'a>(&'a self, client: &'a Client) -> &'a Snapshot {
        self.killer.map_or(client.interpolated(), |_| &self.staged)
    }

    /// `status` is used if the client has no slot.
    pub fn spectating(&self, client: &Client, status: WatcherStatus) -> Spectating {
        let followed = || {
            let player = client.followed()?;
            Some(Subject::Followed(player, *client.interpolated().diver(player)?))
        };
        Spectating {
            subject: self.killer.map(Subject::Killer).or_else(followed),
            can_step: client.own_diver().is_none() && neighbour(client, self.viewer, 1).is_some(),
            watcher: client.player().is_none().then_some(status),
        }
    }

    /// Makes the fish part round the killer. One who has gone into hiding stays where they were last known to be.
    fn stage_killer(&mut self, snapshot: &Snapshot) {
        let Some(Killer { body, .. }) = &mut self.killer else { return };
        self.staged.clone_from(snapshot);
        let entities = &mut self.staged.entities;
        match entities.binary_search_by_key(&body.id, |entity| entity.id) {
            Ok(index) => {
                *body = entities[index];
                entities[index].revealed = true;
            }
            Err(index) if body.player.is_some_and(|player| snapshot.diver(player).is_none()) => {
                entities.insert(index, EntityState { revealed: true, ..*body });
            }
            Err(_) => {}
        }
    }
}

/// Who killed `victim` in the client's last update.
fn find_killer(client: &Client, victim: PlayerId) -> Option<Killer> {
    let body = client.events().iter().find_map(|event| match *event {
        Event::KilledBy { victim: dead, killer } if dead == victim => Some(killer),
        _ => None,
    })?;
    let (snapshot, chest) = (client.interpolated(), body.chest(&client.content));
    let school = snapshot.cover.schools.iter().find(|school| school.is_within(0.0, chest)).map(|school| school.id);
    let corpse = snapshot.diver(victim)?;
    let seen_from = corpse.position + Vec3::Y * client.content.diver.frame.eye;
    Some(Killer { body, school, victim: corpse.id, seen_from })
}

fn is_choice(client: &Client, player: PlayerId) -> bool {
    client.interpolated().may_follow(client.player(), player) && client.interpolated().is_up(player)
}

/// The nearest slot to `from` in the direction of `step` that is worth following, going round.
fn neighbour(client: &Client, from: Option<PlayerId>, step: i32) -> Option<PlayerId> {
    let (start, count) = (from.map_or(-step.signum(), |player| player.0.into()), MAX_PLAYERS as i32);
    let slots = (1..=count).map(|distance| PlayerId((start + distance * step.signum()).rem_euclid(count) as u8));
    slots.filter(|&player| Some(player) != from).find(|&player| is_choice(client, player))
}

fn has_time_to_follow(client: &Client) -> bool {
    let snapshot = client.interpolated();
    let respawn = client.player().and_then(|own| snapshot.player_state(own).respawn_tick);
    snapshot.match_state.phase != MatchPhase::Over
        && respawn.is_none_or(|tick| tick.saturating_sub(snapshot.tick) > ticks(MIN_FOLLOW_SECONDS))
}
