//! A whole evening on bad Wi-Fi, in simulated time. `tests/window/evening.rs` plays one with a real window.

use shoalfire::game::setup::MatchSetup;
use shoalfire::net::host::HostOptions;
use shoalfire::net::migration::HostDevice;
use shoalfire::net::room::{Participation, RoomStage};

use crate::sim_network::LinkConditions;
use crate::sim_party::SimParty;
use crate::sim_room::{host_options, CONTENT, RANGE};
use crate::tally::tally_of;

const IDLER: usize = 1;

fn reach(party: &mut SimParty, stage: RoomStage, seconds: f32) {
    party.within(seconds, |party| party.players().all(|(_, bot)| bot.session.room().stage == stage));
}

/// Plays until someone has scored, and has the hosting player end the match.
fn finish_match(party: &mut SimParty) {
    party.within(120.0, |party| party.game().players().iter().any(|player| player.state.score > 0));
    let host = party.host();
    party.session(host).stop();
    reach(party, RoomStage::Results, 3.0);
}

#[test]
fn an_evening_of_six_ends_with_one_tally() {
    let options = HostOptions { is_dedicated: false, ..host_options("deathmatch", &RANGE) };
    let mut party = SimParty::playing(options, 4);
    party.network.state().conditions = LinkConditions::BAD_WIFI;
    party.devices[IDLER].stands_still = true;
    party.run(10.0);
    let latecomer = party.join(Some(HostDevice::Phone));
    party.run(40.0);
    party.devices[IDLER].is_idle = true;
    finish_match(&mut party);

    // The idler is among the next duellists, since a winner and then the earliest arrivals lead the queue.
    party.session(0).set_watching(true);
    party.session(0).configure(MatchSetup { level: "range".to_owned(), ..MatchSetup::for_mode("duel") }).unwrap();
    party.run(1.0);
    party.session(0).set_watching(false);
    reach(&mut party, RoomStage::Loading, 60.0);
    party.devices[IDLER].is_idle = false;
    reach(&mut party, RoomStage::Playing, 10.0);
    party.within(35.0, |party| party.server().room().members[IDLER].participation == Participation::Idles);
    party.devices[IDLER].is_idle = true;
    finish_match(&mut party);

    let ballot = party.session(2).room().ballot.clone();
    let choice = (1..3).find(|&choice| !["quiet", "deathmatch"].contains(&ballot[choice].mode.as_str())).unwrap();
    party.level_cache.get(&CONTENT, &ballot[choice].level, &|_| true).unwrap();
    [2, 3, latecomer].into_iter().for_each(|guest| party.session(guest).vote(choice));
    party.session(4).vote(0);
    party.run(1.0);
    party.leave(0);
    party.within(5.0, SimParty::is_together);
    reach(&mut party, RoomStage::Playing, 40.0);
    assert_eq!(party.server().room().setup, ballot[choice], "the vote outlives its host");
    finish_match(&mut party);
    party.run(1.0);

    let tally = tally_of(&party.server().room());
    party.players().for_each(|(_, bot)| assert_eq!(tally_of(bot.session.room()), tally));
    let matches_of = |name: &str| tally.iter().find(|line| line.0 == name).map(|line| (line.1.matches, line.2));
    assert_eq!([matches_of("P0"), matches_of("P1")], [Some((1, false)), Some((1, true))], "{tally:?}");
    assert_eq!(tally.iter().map(|line| line.1.matches).sum::<u32>(), 6 + 2 + 4, "{tally:?}");
}
