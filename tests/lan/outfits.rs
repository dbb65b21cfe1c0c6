//! What each player wears reaches everyone: in the lobby, in the match, on the scoreboard and under a new host.

use shoalfire::game::components::Outfit;
use shoalfire::game::scoreboard::Scoreboard;
use shoalfire::net::host::HostOptions;
use shoalfire::net::migration::HostDevice;

use crate::sim_network::LinkConditions;
use crate::sim_party::SimParty;
use crate::sim_room::{host_options, RANGE};

fn outfit_on(scoreboard: &Scoreboard, name: &str) -> Option<Outfit> {
    scoreboard.lines.iter().find(|line| line.name == name).map(|line| line.state.outfit)
}

#[test]
fn an_outfit_is_seen_by_all_and_outlives_the_host_who_never_heard_of_its_change() {
    let (first, second) = (Outfit([1, 40_000, u16::MAX]), Outfit([7, 0, 9]));
    let mut party = SimParty::open(HostOptions { is_dedicated: false, ..host_options("deathmatch", &RANGE) });
    party.network.state().conditions = LinkConditions::BAD_WIFI;
    let [dandy, _] = [(); 2].map(|()| party.join(Some(HostDevice::Phone)));
    party.session(dandy).wear(first);
    party.within(30.0, SimParty::is_playing);
    let name = party.player(dandy).name.clone();
    let all_see = |party: &SimParty, outfit| {
        party.players().all(|(index, _)| party.shown(index).and_then(|it| outfit_on(&it, &name)) == Some(outfit))
    };
    party.within(2.0, |party| all_see(party, first));

    party.kill(party.host());
    party.session(dandy).wear(second);
    party.within(30.0, |party| party.is_together() && all_see(party, second));
    party.session(party.host()).stop();
    party.within(3.0, |party| {
        party.players().all(|(_, bot)| outfit_on(&bot.session.room().scoreboard, &name) == Some(second))
    });
}
