//! The room outlives its host: leaving, dying, handing over, freezing, and split networks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rayon::prelude::*;
use shoalfire::engine::random::Random;
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::scoreboard::Scoreboard;
use shoalfire::game::state::{EndReason, MatchPhase, Winner};
use shoalfire::game::{ticks, TICKS_PER_SECOND};
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::host::{HostOptions, Tenure};
use shoalfire::net::migration::HostDevice::{self, Computer, Phone};
use shoalfire::net::room::{MatchId, RoomStage};
use shoalfire::net::session::SessionState;

use crate::sim_network::LinkConditions;
use crate::sim_party::SimParty;
use crate::sim_room::{host_options, RANGE, REEF};

/// A deathmatch that no test plays to its end, in a locked room with a hosting player.
fn long_deathmatch(seed: u64) -> HostOptions {
    let mut options = host_options("deathmatch", &RANGE);
    options.setup.limits = MatchLimits { score: Some(MatchLimits::MAX_SCORE), seconds: Some(MatchLimits::MAX_SECONDS) };
    HostOptions {
        name: "Friday".to_owned(),
        password: "kelp".to_owned(),
        is_dedicated: false,
        seed: Some(seed),
        ..options
    }
}

/// A match on bad Wi-Fi, with one guest for each of `devices`.
fn playing(options: HostOptions, devices: &[Option<HostDevice>]) -> SimParty {
    let mut party = SimParty::open(options);
    party.network.state().conditions = LinkConditions::BAD_WIFI;
    devices.iter().for_each(|&device| _ = party.join(device));
    party.within(30.0, |party| party.is_playing() && party.game().match_state().phase == MatchPhase::Playing);
    party
}

fn scores(scoreboard: &Scoreboard) -> BTreeMap<String, [u32; 3]> {
    scoreboard
        .lines
        .iter()
        .map(|line| (line.name.clone(), [line.state.score, line.state.kills, line.state.deaths]))
        .collect()
}

fn hosted_scores(party: &SimParty) -> BTreeMap<String, [u32; 3]> {
    scores(&Scoreboard::of(party.game(), &[]))
}

/// Ends the match, and returns its scoreboard, which must be the same on every screen.
#[track_caller]
fn final_scoreboard(party: &mut SimParty) -> Scoreboard {
    party.session(party.host()).stop();
    party.within(3.0, |party| {
        party.players().all(|(index, _)| matches!(party.state(index), SessionState::Results { .. }))
    });
    let truth = party.server().room().scoreboard;
    assert!(party.players().all(|(_, bot)| bot.session.room().scoreboard == truth));
    truth
}

#[track_caller]
fn assert_none_lost(before: &BTreeMap<String, [u32; 3]>, after: &BTreeMap<String, [u32; 3]>) {
    for (name, counts) in before {
        let now = after.get(name).unwrap_or_else(|| panic!("{name} is gone from {after:?}"));
        assert!(counts.iter().zip(now).all(|(before, now)| before <= now), "{name} had {counts:?} and has {now:?}");
    }
}

/// Takes the host away three times running, and returns the longest wait for play to go on.
fn lose_three_hosts(seed: u64, most_seconds: f32, remove: impl Fn(&mut SimParty, usize)) -> f32 {
    let (mut party, mut longest) = (playing(long_deathmatch(seed), &[Some(Phone); 8]), 0.0_f32);
    let (setup, mut earned) = (party.server().room().setup, BTreeMap::new());
    for _ in 0..3 {
        party.run(8.0);
        let (host, deadline, tick) = (party.host(), party.game().match_state().deadline, party.game().ticks());
        let slots = |party: &SimParty| {
            BTreeMap::from_iter(party.game().players().iter().map(|player| (player.name.clone(), player.id.0)))
        };
        let (guest, _) = party.players().find(|&(index, _)| index != host).unwrap();
        earned.extend(scores(&party.shown(guest).unwrap()));
        let slots_before = slots(&party);

        remove(&mut party, host);
        longest = longest.max(party.within(most_seconds, SimParty::is_playing));
        let room = party.server().room();
        assert_eq!((room.name.as_str(), &room.setup, room.match_id), ("Friday", &setup, MatchId(1)));
        assert_eq!(room.hosting_player().unwrap().name, format!("P{}", party.host()));
        assert_eq!(party.game().match_state().deadline, deadline);
        assert!(party.game().ticks().abs_diff(tick) < 3 * TICKS_PER_SECOND, "the clock stood still between hosts");
        assert!(slots(&party).iter().all(|(name, slot)| slots_before[name] == *slot));
    }
    assert!(earned.values().map(|[score, ..]| score).sum::<u32>() > 5, "too little was at stake: {earned:?}");

    // The room is still locked, by the same password.
    let late = party.join(None);
    party.within(6.0, SimParty::is_playing);
    party.kill(late);
    party.devices[late].request.password = "krill".to_owned();
    party.start_game(late, party.address_of(party.host()));
    party.within(3.0, |party| party.state(late) == SessionState::Ended(DisconnectReason::WrongPassword));
    party.kill(late);
    assert_none_lost(&earned, &scores(&final_scoreboard(&mut party)));
    longest
}

#[test]
fn play_goes_on_within_three_seconds_of_each_of_three_hosts_leaving() {
    lose_three_hosts(1, 3.0, SimParty::leave);
}

#[test]
fn play_goes_on_within_twelve_seconds_of_each_of_three_hosts_being_killed() {
    lose_three_hosts(1, 12.0, SimParty::kill);
}

#[test]
#[ignore = "takes minutes; see docs/figures.md"]
fn sweep_of_the_time_to_change_host() {
    LazyLock::force(&RANGE);
    let longest = |most, remove: fn(&mut SimParty, usize)| {
        (1..=20).into_par_iter().map(|seed| lose_three_hosts(seed, most, remove)).reduce(|| 0.0, f32::max)
    };
    let (leaving, killed) = (longest(3.0, SimParty::leave), longest(12.0, SimParty::kill));
    println!("Of 60 changes each, the longest took {leaving:.1} s after leaving, and {killed:.1} s after a kill.");
}

#[test]
fn a_computer_is_preferred_to_a_phone_and_an_unwilling_guest_never_hosts() {
    for remove in [SimParty::leave, SimParty::kill] {
        let mut party = playing(long_deathmatch(2), &[None, Some(Phone), Some(Computer), Some(Phone)]);
        remove(&mut party, 0);
        party.within(12.0, SimParty::is_playing);
        assert_eq!(party.host(), 3);
    }
    let mut party = playing(long_deathmatch(2), &[None, None]);
    party.leave(0);
    party.within(2.0, |party| {
        [1, 2].iter().all(|&it| party.state(it) == SessionState::Ended(DisconnectReason::HostLeft))
    });
}

#[test]
fn the_host_hands_over_and_stays_as_a_guest_without_its_rights() {
    let mut party = playing(long_deathmatch(3), &[Some(Computer), Some(Phone), None]);
    party.run(10.0);
    let [unwilling, chosen] = [3, 2].map(|index| party.session(index).me().unwrap().id);
    party.session(1).hand_over(chosen);
    party.session(0).hand_over(unwilling);
    party.run(1.0);
    assert_eq!(party.host(), 0);

    let before = hosted_scores(&party);
    party.session(0).hand_over(chosen);
    party.within(3.0, |party| party.hosts() == [2]);
    assert!(party.server().room().members.iter().all(|member| !member.is_away), "the room waits for its last host too");
    party.within(2.5, SimParty::is_playing);
    assert_none_lost(&before, &hosted_scores(&party));
    party.session(0).stop();
    party.run(1.0);
    assert!(party.is_playing() && party.server().room().members.len() == 4);
}

#[test]
fn the_lobby_the_results_and_a_loading_match_carry_over() {
    let mut party = SimParty::open(long_deathmatch(4));
    (0..5).for_each(|_| _ = party.join(Some(Phone)));
    party.devices.iter_mut().for_each(|device| device.is_idle = true);
    party.within(3.0, SimParty::is_together);
    party.session(5).set_ready(true);
    party.run(0.5);
    party.kill(0);
    party.within(12.0, SimParty::is_together);
    let room = party.server().room();
    assert_eq!((room.stage, room.members.iter().filter(|member| member.is_ready).count()), (RoomStage::Lobby, 1));

    party.session(party.host()).start();
    party.within(4.0, |party| party.players().all(|(index, _)| party.state(index) == SessionState::Loading));
    party.leave(party.host());
    party.devices.iter_mut().for_each(|device| device.is_idle = false);
    party.within(30.0, SimParty::is_playing);

    party.run(10.0);
    let results = final_scoreboard(&mut party);
    // The bots fight on behind the results, which must not change them.
    party.run(3.0);
    party.leave(party.host());
    party.within(3.0, SimParty::is_together);
    assert_eq!((party.server().room().stage, party.server().room().scoreboard), (RoomStage::Results, results));
    party.within(30.0, SimParty::is_playing);
    assert!(hosted_scores(&party).values().all(|&[score, ..]| score == 0), "the rematch starts from nothing");
}

#[test]
fn the_wave_the_upgrades_and_the_bots_carry_over() {
    let mut options = HostOptions { is_dedicated: false, ..host_options("survival", &REEF) };
    options.setup.bots = 2;
    let mut party = playing(options, &[Some(Phone); 3]);
    party.within(200.0, |party| {
        party.game().match_state().mode.wave() >= Some(2)
            && party.game().players().iter().all(|it| !it.state.upgrades.is_empty())
    });
    party.run(1.0);
    let upgrades = |party: &SimParty| {
        BTreeMap::from_iter(party.game().players().iter().map(|player| (player.name.clone(), player.state.upgrades)))
    };
    let before = (party.game().match_state().mode.wave(), upgrades(&party));
    let earned = scores(&party.shown(1).unwrap());
    party.kill(0);
    party.within(12.0, SimParty::is_playing);
    assert_eq!((party.game().match_state().mode.wave(), upgrades(&party)), before);
    assert_none_lost(&earned, &hosted_scores(&party));
}

#[test]
fn a_duellist_whose_host_leaves_wins_and_keeps_the_room() {
    let mut party = playing(HostOptions { is_dedicated: false, ..host_options("duel", &RANGE) }, &[Some(Phone)]);
    party.leave(0);
    party.within(8.0, |party| matches!(party.state(1), SessionState::Results { .. }));
    let Scoreboard { match_state, lines, .. } = party.server().room().scoreboard;
    assert_eq!(
        (match_state.end_reason, match_state.winner),
        (Some(EndReason::Forfeit), Some(Winner::Player(lines[0].player)))
    );
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.name.as_str())), ["P1", "P0"]);
}

#[test]
fn a_dedicated_host_that_is_stopped_closes_its_room_and_one_that_is_killed_is_replaced() {
    let dedicated = || playing(HostOptions { is_dedicated: true, ..long_deathmatch(5) }, &[Some(Phone); 3]);
    let mut party = dedicated();
    party.leave(0);
    party.run(15.0);
    assert!((1..=3).all(|index| party.state(index) == SessionState::Ended(DisconnectReason::HostLeft)));

    let mut party = dedicated();
    party.kill(0);
    party.within(12.0, SimParty::is_playing);
}

#[test]
fn guests_are_soon_told_that_the_host_left_if_its_successor_dies_with_it() {
    let mut party = playing(long_deathmatch(5), &[Some(Phone), None, None]);
    party.leave(0);
    party.kill(1);
    party.within(12.0, |party| {
        [2, 3].iter().all(|&it| party.state(it) == SessionState::Ended(DisconnectReason::HostLeft))
    });
}

#[test]
fn a_host_that_wakes_from_a_deaf_sleep_does_not_undo_what_its_successor_played() {
    for tenths in [0, 5, 10, 15] {
        let mut party = playing(long_deathmatch(8), &[Some(Computer), Some(Phone), None]);
        party.devices[0].is_frozen = true;
        party.partition(&[0]);
        party.run(30.0);
        let (earned, tick) = (scores(&party.shown(1).unwrap()), party.shown(1).unwrap().ticks);
        (2..=3).for_each(|index| party.leave(index));
        party.run(1.0 + tenths as f32 / 10.0);
        party.partition(&[]);
        party.devices[0].is_frozen = false;
        party.within(8.0, SimParty::is_playing);
        assert!(party.host() == 1 && party.game().ticks() > tick);
        assert_none_lost(&earned, &scores(&final_scoreboard(&mut party)));
    }
}

#[test]
fn a_guest_who_is_cut_off_alone_starts_no_room() {
    for guests in [1, 4] {
        let mut party = playing(long_deathmatch(6), &vec![Some(Computer); guests]);
        party.partition(&[1]);
        for _ in 0..ticks(60.0) {
            party.tick();
            assert_eq!(party.hosts(), [0]);
        }
        party.partition(&[]);
        party.within(3.0, SimParty::is_playing);
    }
}

#[test]
fn guests_who_lose_only_the_host_start_no_room_while_another_still_has_it() {
    let mut party = playing(long_deathmatch(7), &[Some(Phone); 4]);
    let ip = |index: usize| party.devices[index].ip;
    let cuts = (1..=3).flat_map(|index| [(ip(0), ip(index)), (ip(index), ip(0))]).collect();
    party.network.state().cuts = cuts;
    party.run(40.0);
    assert_eq!(party.hosts(), [0]);
}

#[test]
fn a_host_back_from_a_freeze_joins_its_old_guests() {
    for seconds in [3.0, 6.0, 6.5, 7.0, 20.0, 150.0] {
        let mut party = playing(long_deathmatch(8), &[Some(Phone); 4]);
        party.run(10.0);
        let earned = scores(&party.shown(0).unwrap());
        party.devices[0].is_frozen = true;
        party.run(seconds);
        party.devices[0].is_frozen = false;
        party.run(6.0);
        party.within(4.0, SimParty::is_playing);
        assert!(seconds > 3.0 || party.host() == 0, "a hitch cost the host its room");
        assert_none_lost(&earned, &hosted_scores(&party));
    }
}

#[test]
fn a_dedicated_host_back_from_a_freeze_sends_callers_on_and_opens_again_when_all_have_left() {
    let mut party = playing(HostOptions { is_dedicated: true, ..long_deathmatch(9) }, &[Some(Phone); 3]);
    let address = party.address_of(0);
    party.devices[0].is_frozen = true;
    party.run(15.0);
    party.devices[0].is_frozen = false;
    party.within(6.0, |party| party.devices[0].server.as_ref().unwrap().room.tenure() == Tenure::Standby);
    party.run(60.0);
    let late = party.join(None);
    party.start_game(late, address);
    party.within(6.0, SimParty::is_playing);

    party.partition(&[0]);
    party.run(40.0);
    party.partition(&[]);
    party.within(5.0, |party| party.hosts().len() == 1 && party.is_playing());

    (1..=late).for_each(|index| party.kill(index));
    party.within(20.0, |party| party.hosts() == [0]);
    party.start_game(late, address);
    party.within(3.0, |party| party.state(late) == SessionState::Lobby);
}

#[test]
fn the_halves_of_a_split_room_play_on_and_come_together_with_every_score() {
    // The first is a minority, so the first host keeps the room; the second is a majority.
    for (side, is_first_host_kept) in [(&[1, 2, 3][..], true), (&[1, 2, 3, 4], false)] {
        let mut party = playing(long_deathmatch(10), &[Some(Phone); 6]);
        party.partition(side);
        party.within(25.0, |party| party.hosts().len() == 2);
        let before = scores(&party.shown(1).unwrap());
        party.run(30.0);
        let own = |index: usize| scores(&party.shown(index).unwrap()).remove_entry(&format!("P{index}")).unwrap();
        let earned = BTreeMap::from_iter((0..=6).map(own));
        assert!(side.iter().any(|index| earned[&format!("P{index}")] > before[&format!("P{index}")]));

        // One of each half is not there to speak for their own score.
        let absent = [side, &[5, 6]].map(|half| *half.iter().find(|&index| !party.hosts().contains(index)).unwrap());
        absent.into_iter().for_each(|index| party.devices[index].is_frozen = true);
        party.run(1.0);
        party.partition(&[]);
        party.within(8.0, |party| party.hosts().len() == 1);
        party.run(3.0);
        assert_none_lost(&earned, &hosted_scores(&party));
        absent.into_iter().for_each(|index| party.devices[index].is_frozen = false);
        party.within(8.0, SimParty::is_playing);
        assert_eq!(party.host() == 0, is_first_host_kept);
        assert_none_lost(&earned, &hosted_scores(&party));
    }
}

#[test]
fn a_sleeper_finds_the_room_two_hosts_later_and_the_kicked_stay_out() {
    let mut party = playing(long_deathmatch(11), &[Some(Phone); 6]);
    let kicked = party.session(6).me().unwrap().id;
    party.session(0).kick(kicked);
    party.devices[5].is_frozen = true;
    party.run(6.0);
    party.kill(6);
    party.kill(0);
    party.run(12.0);
    party.leave(party.host());
    party.run(10.0);
    party.devices[5].is_frozen = false;
    party.within(8.0, SimParty::is_playing);

    party.devices[6].ip = [192, 0, 2, 99].into();
    party.start_game(6, party.address_of(party.host()));
    party.within(3.0, |party| party.state(6) == SessionState::Ended(DisconnectReason::Kicked));
}

#[test]
fn a_killed_host_starts_again_and_gets_its_seat_and_score() {
    let mut party = playing(long_deathmatch(12), &[Some(Phone); 3]);
    party.within(60.0, |party| scores(&party.shown(1).unwrap())["P0"][0] > 0);
    party.run(0.5);
    let earned = scores(&party.shown(1).unwrap());
    party.kill(0);
    party.within(12.0, SimParty::is_playing);
    party.start_game(0, party.address_of(party.host()));
    party.within(3.0, SimParty::is_playing);
    assert_eq!(party.server().room().members.len(), 4);
    assert_none_lost(&earned, &hosted_scores(&party));
}

/// Plays through random faults. Afterwards everyone must be in one room, with every point that they were ever shown.
fn survive_random_faults(seed: u64) {
    let (mut party, mut random) = (playing(long_deathmatch(seed), &[Some(Phone); 8]), Random::new(seed));
    let (mut shown, mut story) = (vec![BTreeMap::<String, [u32; 3]>::new(); party.devices.len()], Vec::new());
    let mut watch = |party: &mut SimParty, seconds: f32| {
        for _ in 0..ticks(seconds) / 3 {
            (0..3).for_each(|_| party.tick());
            for (index, _) in party.players() {
                for (name, counts) in party.shown(index).iter().flat_map(scores) {
                    let most = shown[index].entry(name).or_default();
                    *most = std::array::from_fn(|count| most[count].max(counts[count]));
                }
            }
        }
    };
    for _ in 0..4 {
        let some = Vec::from_iter((0..party.devices.len()).filter(|_| random.chance(0.4)));
        let hosts = party.hosts();
        let host = hosts.get(random.index(hosts.len().max(1))).copied();
        story.push(match (random.index(7), host) {
            (0, Some(host)) if party.players().count() > 6 => {
                party.kill(host);
                format!("kill {host}")
            }
            (1, Some(host)) if party.players().count() > 6 && party.is_together() => {
                party.leave(host);
                format!("leave {host}")
            }
            (2, Some(host)) => {
                party.devices[host].is_frozen = true;
                format!("freeze {host}")
            }
            (3, _) => {
                some.iter().for_each(|&index| party.devices[index].is_frozen ^= true);
                format!("freeze or thaw {some:?}")
            }
            (4, _) => {
                party.devices.iter_mut().for_each(|device| device.is_frozen = false);
                party.partition(&[]);
                "mend".to_owned()
            }
            _ => {
                party.partition(&some);
                format!("partition {some:?}")
            }
        });
        let seconds = random.between(1.0, 26.0);
        watch(&mut party, seconds);
        story.push(format!("after {seconds:.1} s, hosts {:?}", party.hosts()));
    }
    party.devices.iter_mut().for_each(|device| device.is_frozen = false);
    party.partition(&[]);
    watch(&mut party, 20.0);
    println!("seed {seed}: {story:?}");
    party.within(3.0, SimParty::is_playing);

    let truth = scores(&final_scoreboard(&mut party));
    let is_here = |name: &String| party.players().any(|(index, _)| *name == format!("P{index}"));
    for (index, _) in party.players() {
        assert_none_lost(&shown[index].clone().into_iter().filter(|(name, _)| is_here(name)).collect(), &truth);
    }
    assert_eq!(truth.len(), party.devices.len(), "someone is missing from the scoreboard, or is on it twice");
}

#[test]
fn random_freezes_and_partitions_lose_no_score_and_split_no_room() {
    (1..=4).for_each(survive_random_faults);
}

#[test]
#[ignore = "takes minutes; see docs/figures.md"]
fn sweep_of_random_freezes_and_partitions() {
    // Baking uses the same pool of threads, and must not wait behind the seeds.
    LazyLock::force(&RANGE);
    let fails = |&seed: &u64| std::panic::catch_unwind(|| survive_random_faults(seed)).is_err();
    let failed: Vec<_> = (1..=200).into_par_iter().filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
