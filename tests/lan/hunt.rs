//! A hunt over bad Wi-Fi, through late joining, dropping out and a change of host.

use shoalfire::game::components::{Body, Role, Team};
use shoalfire::game::state::{HuntState, MatchPhase, ModeState};
use shoalfire::net::host::HostOptions;
use shoalfire::net::migration::HostDevice::Phone;

use crate::sim_network::LinkConditions;
use crate::sim_party::SimParty;
use crate::sim_room::{host_options, REEF};

/// Five people in the hiders' head start.
fn hiding() -> SimParty {
    let party = SimParty::playing(HostOptions { is_dedicated: false, ..host_options("hunt", &REEF) }, 4);
    party.network.state().conditions = LinkConditions::BAD_WIFI;
    party
}

fn hunting() -> SimParty {
    let mut party = hiding();
    party.within(20.0, |party| party.game().match_state().phase == MatchPhase::Playing);
    party.run(1.0);
    party
}

fn devices_on(party: &SimParty, team: Team) -> Vec<usize> {
    party.players().map(|(index, _)| index).filter(|&index| party.player(index).state.team == Some(team)).collect()
}

fn state(party: &SimParty) -> HuntState {
    let ModeState::Hunt(state) = party.game().match_state().mode else { panic!("not a hunt") };
    state
}

#[test]
fn waiting_hunters_are_told_of_no_hider_and_a_latecomer_hides_only_before_the_release() {
    let mut party = hiding();
    let early = party.join(Some(Phone));
    party.within(5.0, |party| party.is_playing() && party.role(early) == Some(Role::Hider));
    party.run(1.0);
    let hunters = devices_on(&party, Team::HUNTERS);
    assert!(!hunters.is_empty());
    for &hunter in &hunters {
        assert!(party.client(hunter).interpolated().entities.iter().all(|entity| entity.player.is_none()));
    }
    party.within(20.0, |party| hunters.iter().all(|&hunter| party.role(hunter) == Some(Role::Hunter)));

    let late = party.join(Some(Phone));
    party.within(8.0, |party| party.is_playing() && party.role(late) == Some(Role::Hunter));
}

#[test]
fn a_hider_who_drops_out_earns_nothing_meanwhile_and_comes_back_a_hider() {
    let mut party = hunting();
    let hider = *devices_on(&party, Team::HIDERS).last().unwrap();
    party.devices[hider].is_frozen = true;
    party.within(7.0, |party| party.player(hider).is_away());
    let before = party.player(hider).state;
    party.run(3.0);
    assert_eq!(party.player(hider).state.score, before.score);
    party.devices[hider].is_frozen = false;
    party.within(5.0, |party| party.is_playing() && party.role(hider) == Some(Role::Hider));
    party.within(3.0, |party| party.player(hider).state.score > before.score);
}

#[test]
fn the_hunt_goes_on_when_its_hunters_leave() {
    let mut party = hunting();
    devices_on(&party, Team::HUNTERS).into_iter().for_each(|hunter| party.leave(hunter));
    party.within(30.0, |party| {
        party.is_playing() && party.players().any(|(index, _)| party.role(index) == Some(Role::Hunter))
    });
    assert_eq!(state(&party).round, 1);
}

#[test]
fn sides_points_and_the_rounds_clock_outlive_a_host_that_dies() {
    let mut party = hunting();
    let caught = *devices_on(&party, Team::HIDERS).last().unwrap();
    let (slot, hunter) = (party.player(caught).id, party.player(devices_on(&party, Team::HUNTERS)[0]).id);
    for _ in 0..40 {
        if let Some(hunter) = party.game().own_diver(hunter).filter(|_| party.role(caught) == Some(Role::Hider)) {
            let before_the_gun = hunter.body.position + hunter.body.aim().with_y(0.1) * 2.5;
            party.game_mut().place_diver(slot, Body::at(before_the_gun, 0.0));
            party.run(0.25);
        }
    }
    party.within(8.0, |party| party.role(caught) == Some(Role::Hunter));
    party.run(2.0);
    let guests = |party: &SimParty| [1, 2, 3, 4].map(|index| party.player(index).state);
    let (before, elapsed) = (guests(&party), state(&party).elapsed_seconds);

    party.kill(0);
    party.within(15.0, SimParty::is_playing);
    for (now, before) in guests(&party).iter().zip(before) {
        assert!(now.team == before.team && now.score + 1 >= before.score, "{now:?} was {before:?}");
    }
    assert!(elapsed >= 5 && state(&party).elapsed_seconds.abs_diff(elapsed) <= 1);
    party.within(20.0, |party| party.role(caught) == Some(Role::Hunter));
    assert_eq!(state(&party).round, 1);
}
