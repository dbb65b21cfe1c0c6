//! A haul over bad Wi-Fi, through late joining, dropping out and a change of host.

use glam::Vec3;
use shoalfire::game::components::{Bell, Body, Role, Strongbox};
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::game::state::{MatchPhase, ModeState};
use shoalfire::net::host::HostOptions;
use shoalfire::net::migration::HostDevice::Phone;

use crate::sim_network::LinkConditions;
use crate::sim_party::SimParty;
use crate::sim_room::{host_options, CONTENT, REEF};
use crate::teams::team_sizes;

/// So many guests and a host, just after the start.
fn hauling(guests: usize) -> SimParty {
    let mut party = SimParty::playing(HostOptions { is_dedicated: false, ..host_options("haul", &REEF) }, guests);
    party.network.state().conditions = LinkConditions::BAD_WIFI;
    party.within(10.0, |party| party.game().match_state().phase == MatchPhase::Playing);
    party
}

/// The strongbox that lies in a player's view of the match.
fn loose_box(party: &SimParty, index: usize) -> Option<&EntityState> {
    let mut entities = party.client(index).interpolated().entities.iter();
    entities.find(|entity| CONTENT.component_of::<Strongbox>(entity.blueprint).is_some())
}

fn bells(snapshot: &Snapshot) -> impl Iterator<Item = &EntityState> {
    snapshot.entities.iter().filter(|entity| CONTENT.component_of::<Bell>(entity.blueprint).is_some())
}

fn place(party: &mut SimParty, index: usize, position: Vec3) {
    let slot = party.player(index).id;
    party.game_mut().place_diver(slot, Body::at(position, 0.0)).unwrap();
}

fn give_box(party: &mut SimParty, index: usize) {
    party.within(12.0, |party| loose_box(party, index).is_some() && party.role(index).is_some());
    let position = loose_box(party, index).unwrap().position;
    place(party, index, position);
    party.within(3.0, |party| party.role(index) == Some(Role::Carrier));
}

/// Takes the carrier to their bell, and waits until every screen shows one more delivery.
fn deliver(party: &mut SimParty, index: usize) {
    let (team, mut scores) = (party.player(index).state.team, party.game().match_state().team_scores.unwrap());
    scores[team.unwrap().index()] += 1;
    let bell = bells(party.client(index).interpolated()).find(|bell| bell.team == team).unwrap().position;
    place(party, index, bell);
    party.within(2.0, |party| {
        party.players().all(|(index, _)| party.shown(index).unwrap().match_state.team_scores == Some(scores))
    });
}

#[test]
fn a_latecomer_joins_the_smaller_team_and_learns_of_the_bells_and_the_carrier() {
    let mut party = hauling(2);
    give_box(&mut party, 1);
    let late = party.join(Some(Phone));
    party.within(5.0, |party| party.is_playing() && party.role(late).is_some());
    assert_eq!(team_sizes(party.game()), [2, 2]);
    let snapshot = party.client(late).interpolated();
    let ModeState::Haul(state) = snapshot.match_state.mode else { panic!("not a haul") };
    assert_eq!((state.carrier, bells(snapshot).count()), (Some(party.player(1).id), 2));
    deliver(&mut party, 1);
}

#[test]
fn a_carrier_who_drops_out_or_leaves_lets_the_box_fall_and_one_who_returns_has_their_gun() {
    let mut party = hauling(3);
    // So that nobody else takes the box, or kills its carrier.
    party.devices.iter_mut().for_each(|device| device.stands_still = true);
    give_box(&mut party, 2);
    let team = party.player(2).state.team;
    party.devices[2].is_frozen = true;
    party.within(7.0, |party| loose_box(party, 1).is_some());
    party.within(7.0, |party| party.player(2).is_away());
    give_box(&mut party, 3);
    party.devices[2].is_frozen = false;
    party.within(10.0, |party| party.is_playing() && party.role(2) == Some(Role::Armed));
    assert_eq!(party.player(2).state.team, team);
    // Out of the reach of the one who has returned to where the box lay.
    let aside = party.client(3).own_diver().unwrap().body.position + Vec3::new(0.0, 1.0, 5.0);
    place(&mut party, 3, aside);
    party.run(1.0);
    party.leave(3);
    party.within(3.0, |party| loose_box(party, 1).is_some());
}

#[test]
fn deliveries_and_teams_outlive_a_host_that_dies_with_the_box() {
    let mut party = hauling(3);
    give_box(&mut party, 1);
    deliver(&mut party, 1);
    give_box(&mut party, 0);
    let standing = |party: &SimParty| {
        (party.game().match_state().team_scores, [1, 2, 3].map(|index| party.player(index).state.team))
    };
    let before = standing(&party);
    party.kill(0);
    party.within(15.0, SimParty::is_playing);
    assert_eq!(standing(&party), before);
    give_box(&mut party, 2);
    deliver(&mut party, 2);
}
