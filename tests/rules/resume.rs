//! Resuming a match on a new server from its scoreboard, returning to a match, and a client whose server is replaced.

use std::sync::{Arc, Mutex};

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use shoalfire::game::components::{Buttons, Loadout, PlayerId};
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::content::Difficulty;
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{
    DuelState, EndReason, MatchPhase, MatchState, ModeState, PlayerState, SurvivalState, Winner,
};
use shoalfire::game::{ticks, Game, TICK_SECONDS};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, Link, MemoryLink};
use shoalfire::net::protocol::SnapshotPacket;
use shoalfire::net::server::{Presence, Server};

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{built_in_modes, going, holding, new_game, seeded, CONTENT, RANGE, REEF};

/// The tick of the scoreboards that tests make up.
const NOW: u32 = 30_000;

fn line(player: PlayerId, state: PlayerState) -> ScoreLine {
    ScoreLine { player, name: format!("Person {}", player.0), state, has_left: false }
}

fn scoring(score: u32) -> PlayerState {
    PlayerState { score, ..PlayerState::default() }
}

fn with_upgrades(count: u8) -> PlayerState {
    PlayerState { upgrades: Loadout::from_iter(0..count), ..PlayerState::default() }
}

/// A scoreboard with `seconds` left of its phase, and a player in each of the first slots.
fn board(mode: ModeState, phase: MatchPhase, seconds: f32, players: &[PlayerState]) -> Scoreboard {
    let lines = players.iter().zip(0..).map(|(&state, slot)| line(PlayerId(slot), state)).collect();
    Scoreboard::ranked(NOW, MatchState { mode, phase, deadline: NOW + ticks(seconds), ..MatchState::default() }, lines)
}

fn wave(wave: u16, machines_left: u16) -> ModeState {
    ModeState::Survival(SurvivalState { wave, machines_left, ..SurvivalState::default() })
}

fn round(round: u16) -> ModeState {
    ModeState::Duel(DuelState { round, exposed: false })
}

fn resumed_game(from: &Scoreboard) -> Game {
    let setup = MatchSetup::for_mode(from.match_state.properties().name);
    setup.resume_game(&CONTENT, RANGE.clone(), 2, from).unwrap()
}

/// The match one tick after it resumed with everyone on `from`, of whom those in `away` have yet to arrive.
fn resume(from: &Scoreboard, away: &[PlayerId]) -> Arena {
    let mut game = resumed_game(from);
    from.lines.iter().for_each(|line| assert_eq!(game.rejoin(line), Some(line.player)));
    away.iter().for_each(|&player| game.set_away(player, true));
    Arena::new(game, 0, 0)
}

/// A server that has resumed `from` as a new host does, and the far ends of its people's links.
fn serve(game: Game, from: &Scoreboard) -> (Server, Vec<MemoryLink>) {
    let mut server = Server::resume(game, 2, from);
    let people = from.lines.iter().filter(|line| !line.state.is_bot);
    let links = people.map(|line| come_back(&mut server, line).1).collect();
    server.set_bots(from.lines.iter().filter(|line| line.state.is_bot).count());
    (server, links)
}

fn come_back(server: &mut Server, line: &ScoreLine) -> (Option<PlayerId>, MemoryLink) {
    let (near, far) = MemoryLink::pair();
    (server.add_returning_client(line, near), far)
}

/// What a change of server must keep of each player, in order of slot.
fn earnings(scoreboard: &Scoreboard) -> Vec<ScoreLine> {
    let kept = |state| PlayerState { respawn_tick: None, revival_percent: 0, is_away: false, ..state };
    let mut lines = scoreboard.lines.clone();
    lines.iter_mut().for_each(|line| line.state = kept(line.state));
    lines.sort_by_key(|line| line.player.0);
    lines
}

fn machines(arena: &Arena) -> Vec<&str> {
    let living = arena.snapshot.entities.iter().filter(|entity| arena.snapshot.is_enemy(entity, None));
    living.map(|machine| &*CONTENT.blueprints.get(machine.blueprint).unwrap().name).collect()
}

fn machines_left(arena: &Arena) -> u16 {
    arena.match_state().mode.survival().unwrap().machines_left
}

/// Lets time pass with the divers kept alive.
fn survive_for(arena: &mut Arena, seconds: f32) {
    for _ in 0..ticks(seconds) {
        arena.game.top_up_machines(0);
        arena.tick(&[]);
    }
}

fn leave(arena: &mut Arena, player: PlayerId) -> ScoreLine {
    let line = ScoreLine::from(arena.game.players().get(player).unwrap());
    arena.game.leave(player);
    arena.wait(0.5);
    line
}

#[test]
fn a_wave_goes_on_with_the_machines_that_were_left_even_if_it_was_sized_for_a_larger_team() {
    for (number, left) in [(8, 5), (1, 7)] {
        let mut arena = resume(&board(wave(number, left), MatchPhase::Playing, 0.0, &[scoring(900)]), &[]);
        survive_for(&mut arena, 8.0);
        assert_eq!((machines(&arena).len(), machines_left(&arena)), (left.into(), left));
        assert_eq!((arena.match_state().mode.wave(), arena.player_state(ANN).score), (Some(number), 900));
    }
}

#[test]
fn a_boss_wave_keeps_its_boss_and_waits_for_a_diver_before_it_lands() {
    let mut arena = resume(&board(wave(5, 1), MatchPhase::Playing, 0.0, &[scoring(0)]), &[ANN]);
    arena.wait(5.0);
    assert!(arena.match_state().paused && machines(&arena).is_empty());
    arena.game.set_away(ANN, false);
    survive_for(&mut arena, 1.0);
    assert_eq!((machines(&arena), machines_left(&arena)), (vec!["dredger"], 1));
}

#[test]
fn a_resumed_endless_wave_hits_as_hard_as_it_did() {
    let first_wound = |number| {
        let mut arena = resume(&board(wave(number, 1), MatchPhase::Playing, 0.0, &[scoring(0)]), &[]);
        arena.wait_until(90.0, |arena| arena.diver(ANN).health < 100).unwrap();
        100 - arena.diver(ANN).health
    };
    // The last machine of any wave does 20 at most, before the wave's own factor, which is 1 in wave 2 and 2.8 in wave 16.
    assert!(first_wound(2) <= 20 && first_wound(16) > 20);
}

#[test]
fn a_wave_bonus_is_paid_once_even_to_a_player_who_has_yet_to_arrive() {
    let scores = |phase| {
        let mut arena = resume(&board(wave(3, 0), phase, 5.0, &[scoring(10), scoring(20)]), &[BEN]);
        arena.wait(1.0);
        assert_eq!((arena.match_state().phase, arena.match_state().mode.wave()), (MatchPhase::Countdown, Some(3)));
        [ANN, BEN].map(|player| arena.player_state(player).score)
    };
    assert_eq!((scores(MatchPhase::Playing), scores(MatchPhase::Countdown)), ([310, 320], [10, 20]));
}

#[test]
fn a_rest_keeps_its_clock_and_only_a_player_who_is_owed_an_upgrade_is_offered_one() {
    let from = board(wave(2, 0), MatchPhase::Countdown, 6.0, &[with_upgrades(2), with_upgrades(1)]);
    let mut arena = resume(&from, &[BEN]);
    arena.wait(3.0);
    assert_eq!(arena.match_state().deadline, from.match_state.deadline);
    assert_eq!(arena.diver(ANN).state.upgrades, with_upgrades(2).upgrades);

    arena.game.set_away(BEN, false);
    arena.wait(1.0);
    assert!(arena.match_state().seconds_left(arena.snapshot.tick) > 20, "there is time to read the new cards");
    arena.tick(&[(BEN, Command { upgrade_pick: arena.diver(BEN).state.offer.0[0], ..Command::default() })]);
    arena.wait(1.0);
    for diver in [ANN, BEN].map(|player| arena.diver(player).state) {
        assert!(diver.upgrades.len() == 2 && diver.offer.is_empty());
    }
    arena.wait_for(MatchPhase::Playing);
    assert_eq!(arena.match_state().mode.wave(), Some(3));
}

#[test]
fn salvage_and_deathmatch_keep_the_clock_in_the_countdown_and_in_play() {
    for mode in [ModeState::Salvage, ModeState::Deathmatch] {
        let mut opening = resume(&board(mode, MatchPhase::Countdown, 2.0, &[scoring(0)]), &[]);
        opening.wait_for(MatchPhase::Playing);
        assert_eq!(opening.snapshot.tick, NOW + ticks(2.0));

        let mut arena = resume(&board(mode, MatchPhase::Playing, 4.0, &[scoring(3), scoring(7)]), &[ANN, BEN]);
        arena.wait_for(MatchPhase::Over);
        let MatchState { end_reason, winner, .. } = arena.match_state();
        assert_eq!(
            (arena.snapshot.tick, end_reason, winner),
            (NOW + ticks(4.0), Some(EndReason::TimeUp), Some(Winner::Player(BEN)))
        );
    }
}

#[test]
fn a_duel_waits_for_a_duellist_who_is_away_and_then_replays_the_round() {
    for phase in [MatchPhase::Countdown, MatchPhase::Playing] {
        let mut arena = resume(&board(round(4), phase, 1.0, &[scoring(2), scoring(1)]), &[BEN]);
        arena.wait(10.0);
        assert!(arena.match_state().paused);
        arena.game.set_away(BEN, false);
        assert!(arena.wait_for(MatchPhase::Playing) > 2.9);
        let match_state = arena.match_state();
        assert_eq!((match_state.mode.round(), match_state.seconds_left(arena.snapshot.tick)), (Some(4), 75));
        arena.kill(ANN, BEN);
        arena.wait_for(MatchPhase::Over);
        assert_eq!((arena.match_state().winner, arena.player_state(ANN).score), (Some(Winner::Player(ANN)), 3));
    }
}

#[test]
fn a_decided_round_is_not_awarded_again_and_drawn_rounds_still_count() {
    let mut from = board(round(3), MatchPhase::RoundOver, 2.0, &[scoring(1), scoring(0)]);
    from.match_state.winner = Some(Winner::Player(ANN));
    let mut arena = resume(&from, &[]);
    assert_eq!(
        (arena.match_state().phase, arena.match_state().winner),
        (MatchPhase::RoundOver, Some(Winner::Player(ANN)))
    );
    arena.wait_for(MatchPhase::Playing);
    assert_eq!((arena.match_state().mode.round(), arena.player_state(ANN).score), (Some(4), 1));

    [ANN, BEN].into_iter().for_each(|player| arena.game.kill_diver(player).unwrap());
    arena.wait(0.1);
    assert_eq!(
        (arena.match_state().end_reason, arena.match_state().winner),
        (Some(EndReason::Stalemate), Some(Winner::Player(ANN)))
    );
}

#[test]
fn a_duellist_who_does_not_rejoin_forfeits_though_a_bot_takes_the_slot() {
    let from = board(round(3), MatchPhase::Playing, 9.0, &[scoring(2), scoring(0)]);
    let mut game = resumed_game(&from);
    game.rejoin(&line(BEN, scoring(0)));
    let match_state = Arena::new(game, 0, 2).match_state();
    assert_eq!((match_state.end_reason, match_state.winner), (Some(EndReason::Forfeit), Some(Winner::Player(BEN))));
}

#[test]
fn a_person_who_takes_a_bots_place_as_a_duel_resumes_starts_it_again() {
    let from = board(round(3), MatchPhase::Playing, 9.0, &[scoring(1), PlayerState { is_bot: true, ..scoring(1) }]);
    let (mut server, _links) = serve(resumed_game(&from), &from);
    let (near, _far) = MemoryLink::pair();
    server.add_client("Ben", near).unwrap();
    server.tick();
    let after = Scoreboard::of(server.game(), &[]);
    assert_eq!((after.match_state.phase, after.match_state.mode.round()), (MatchPhase::Countdown, Some(1)));
    assert!(after.lines.iter().all(|line| line.state.score == 0));
}

#[test]
fn a_match_that_was_over_keeps_its_result() {
    for mode in [wave(7, 4), ModeState::Salvage, ModeState::Deathmatch, round(5)] {
        let mut from = board(mode, MatchPhase::Over, 0.0, &[scoring(1), scoring(3)]);
        (from.match_state.end_reason, from.match_state.winner) = (Some(EndReason::Forfeit), Some(Winner::Player(ANN)));
        let mut arena = resume(&from, &[]);
        arena.wait(5.0);
        let result = |state: MatchState| {
            (state.phase, state.deadline, state.end_reason, state.winner, state.mode.wave(), state.mode.round())
        };
        assert_eq!(result(arena.match_state()), result(from.match_state));
        assert_eq!(earnings(&Scoreboard::of(&arena.game, &[])), earnings(&from));
    }
}

#[test]
fn a_returning_person_takes_their_slot_from_a_bot_but_not_from_a_person() {
    let bot = PlayerState { is_bot: true, ..scoring(5) };
    let from = board(ModeState::Deathmatch, MatchPhase::Playing, 60.0, &[scoring(1), bot]);
    let (mut server, _links) = serve(resumed_game(&from), &from);
    server.tick();
    let named = |name: &str, player| ScoreLine { name: name.to_owned(), ..line(player, scoring(9)) };
    let _links = [named("Ben", BEN), named("Dan", ANN)].map(|line| come_back(&mut server, &line));
    server.tick();
    let players = server.game().players().iter().map(|player| (&*player.name, player.state.score, player.is_bot()));
    let expected = [("Person 0", 1, false), ("Ben", 9, false), ("Person 1", 5, true), ("Dan", 9, false)];
    assert_eq!(Vec::from_iter(players), expected);
    assert!(server.game().own_diver(BEN).is_some() && server.game().own_diver(CAT).is_some());
}

#[test]
fn a_diver_who_quits_while_down_comes_back_down_and_can_be_revived() {
    let mut arena = resume(&board(wave(1, 1), MatchPhase::Playing, 0.0, &[scoring(40), scoring(0)]), &[]);
    arena.place(ANN, 0.0, 0.0);
    arena.place(BEN, 0.0, 20.0);
    arena.game.kill_diver(ANN).unwrap();
    arena.wait(0.5);
    for _ in 0..2 {
        let line = leave(&mut arena, ANN);
        assert_eq!(arena.game.rejoin(&line), Some(ANN));
        survive_for(&mut arena, 1.0);
        assert!(!arena.is_alive(ANN) && arena.feet(ANN).with_y(0.0).length() < 1.0);
    }
    arena.place(BEN, 0.0, 1.5);
    arena.wait(3.1);
    assert_eq!((arena.diver(ANN).health, arena.player_state(ANN).score), (50, 40));
}

#[test]
fn a_diver_who_quit_while_down_comes_back_on_their_feet_once_the_wave_is_cleared() {
    let mut arena = Arena::new(new_game(&RANGE, "survival", 1), 1, 3).after_countdown();
    arena.game.kill_diver(ANN).unwrap();
    arena.tick(&[]);
    let line = leave(&mut arena, ANN);
    arena.wait_for(MatchPhase::Countdown);
    arena.game.rejoin(&line).unwrap();
    arena.wait(0.5);
    assert!(arena.is_alive(ANN));
}

#[test]
fn quitting_does_not_shorten_the_wait_for_a_respawn() {
    let mut arena = Arena::started(&RANGE, "deathmatch", 2);
    arena.kill(BEN, ANN);
    let line = leave(&mut arena, ANN);
    arena.game.rejoin(&line).unwrap();
    arena.wait_until(5.0, |arena| arena.is_alive(ANN)).unwrap();
    assert_eq!((Some(arena.snapshot.tick), arena.player_state(ANN).deaths), (line.state.respawn_tick, 1));
}

#[test]
fn a_late_score_is_merged_and_its_upgrade_replaces_the_pick_that_was_on_offer() {
    let known = PlayerState { score: 500, shots: 9, ..with_upgrades(1) };
    let late = PlayerState { score: 400, shots: 30, kills: 2, is_away: true, ..with_upgrades(2) };
    for is_away in [false, true] {
        let mut arena = resume(&board(wave(2, 0), MatchPhase::Countdown, 8.0, &[known]), &[]);
        arena.wait(0.1);
        assert!(!arena.diver(ANN).state.offer.is_empty());
        arena.game.set_away(ANN, is_away);
        arena.wait(0.1);
        arena.game.credit(ANN, &late);
        arena.game.set_away(ANN, false);
        arena.hold(ANN, Command::default(), 0.5);
        assert_eq!(arena.player_state(ANN), PlayerState { score: 500, is_away: false, ..late });
        assert!(arena.diver(ANN).state.upgrades == late.upgrades && arena.diver(ANN).state.offer.is_empty());
    }
}

/// The scoreboard of `game`, as a guest reads it from a snapshot.
fn over_the_wire(game: &Game) -> Scoreboard {
    let mut snapshot = Snapshot::default();
    game.capture(&mut snapshot);
    let Snapshot { tick, match_state, players, .. } = SnapshotPacket::new(&snapshot, None, 0, 0).snapshot();
    let name = |player| game.players().get(player).unwrap().name.clone();
    let lines = players.into_iter().map(|(player, state)| ScoreLine { name: name(player), ..line(player, state) });
    Scoreboard::ranked(tick, match_state, lines.collect())
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn bots_resume_any_match_at_any_tick_and_play_it_to_its_end(seed in 0..1_000_u64, tick in 0..ticks(45.0)) {
        for mode in built_in_modes() {
            let limits = MatchLimits { score: Some(2), seconds: Some(35) };
            let setup = MatchSetup { difficulty: Difficulty::Hard, limits, ..MatchSetup::for_mode(mode) };
            let game = setup.create_game(&CONTENT, REEF.clone(), seed).unwrap();
            // As few bots as the mode allows, since a team survives for a long time.
            let bots = setup.bots_needed(&game, 0);
            let mut old = Server::new(game, bots, seed);
            (0..tick).for_each(|_| old.tick());
            let (before, from) = (Scoreboard::of(old.game(), &[]), over_the_wire(old.game()));
            let (mut new, _) = serve(setup.resume_game(&CONTENT, REEF.clone(), !seed, &from).unwrap(), &from);

            let after = Scoreboard::of(new.game(), &[]);
            prop_assert_eq!((after.ticks, earnings(&after)), (before.ticks, earnings(&before)));
            let progress = |MatchState { mode, .. }| {
                (mode.survival().map(|survival| (survival.wave, survival.machines_left)), mode.round())
            };
            prop_assert_eq!(progress(after.match_state), progress(before.match_state));
            // These two begin again with a countdown, since every diver has been moved.
            if !matches!(mode, "duel" | "hunt") {
                let clock = |state: MatchState| (state.phase, state.deadline);
                prop_assert_eq!(clock(after.match_state), clock(before.match_state));
            }
            while new.game().match_state().phase != MatchPhase::Over {
                prop_assert!(new.game().ticks() < ticks(1_800.0), "{mode} never ends");
                new.tick();
            }
        }
    }
}

fn any_number() -> impl Strategy<Value = u32> {
    prop_oneof![0..4_u32, any::<u32>(), u32::MAX - 2..]
}

fn any_line() -> impl Strategy<Value = ScoreLine> {
    let slot = prop_oneof![0..3_u8, any::<u8>()];
    let rest = any::<(u64, u8, [bool; 3], Option<u32>)>();
    (slot, ".{0,3}|.{70}", any_number(), rest).prop_map(|(slot, name, count, rest)| {
        let (upgrades, revival_percent, [is_bot, is_away, has_left], respawn_tick) = rest;
        let [score, kills, deaths, shots, hits, ambushes, revives] = [count; 7];
        let counts = PlayerState { score, kills, deaths, shots, hits, ambushes, revives, ..PlayerState::default() };
        let state =
            PlayerState { upgrades: Loadout(upgrades), revival_percent, is_bot, is_away, respawn_tick, ..counts };
        ScoreLine { player: PlayerId(slot), name, state, has_left }
    })
}

fn any_scoreboard() -> impl Strategy<Value = Scoreboard> {
    let phase = select(vec![MatchPhase::Countdown, MatchPhase::Playing, MatchPhase::RoundOver, MatchPhase::Over]);
    let state = (0..4_usize, phase, any::<(bool, Option<u8>)>(), [any_number(), any_number(), any_number()]);
    (any_number(), state, vec(any_line(), 0..20)).prop_map(|(ticks, state, lines)| {
        let (kind, phase, (paused, winner), [deadline, first, second]) = state;
        let modes = [wave(first as u16, second as u16), ModeState::Salvage, ModeState::Deathmatch, round(first as u16)];
        let (mode, winner, score_limit) =
            (modes[kind], winner.map(|slot| Winner::Player(PlayerId(slot))), Some(second));
        let match_state = MatchState { phase, paused, deadline, winner, score_limit, mode, ..MatchState::default() };
        Scoreboard { ticks, match_state, lines }
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_scoreboard_gives_a_match_that_can_be_played(from in any_scoreboard()) {
        for mode in built_in_modes() {
            let game = MatchSetup::for_mode(mode).resume_game(&CONTENT, RANGE.clone(), 1, &from).unwrap();
            let (mut server, _links) = serve(game, &from);
            from.lines.iter().for_each(|line| server.credit(line.player, &line.state));
            (0..20).for_each(|_| server.tick());

            let (game, match_state) = (server.game(), server.game().match_state());
            let slots = Vec::from_iter(game.players().iter().map(|player| usize::from(player.id.0)));
            let capacity = match_state.properties().players.end();
            prop_assert!(slots.is_sorted_by(|a, b| a < b) && slots.iter().all(|slot| slot < capacity));
            prop_assert_eq!(match_state.properties().name, mode);
            prop_assert_eq!(match_state.phase == MatchPhase::Over, match_state.end_reason.is_some());
            prop_assert!(match_state.seconds_left(game.ticks()) <= 300);
            let now = f64::from(game.ticks());
            prop_assert_eq!(Command::default().with_view_tick(now).view_tick(), now);
            for player in game.players().iter() {
                let is_due = player.state.respawn_tick.is_some_and(|tick| tick <= game.ticks() + ticks(30.0));
                prop_assert!(is_due || game.own_diver(player.id).is_some());
                prop_assert!(player.state.upgrades.iter().all(|id| CONTENT.upgrade(id).is_some()));
                prop_assert!(player.state.shots.checked_mul(16).is_some());
            }
        }
    }
}

/// A link whose far end a test can replace, and the number of times that it has.
#[derive(Clone)]
struct SwitchedLink(Arc<Mutex<(MemoryLink, u32)>>);

impl SwitchedLink {
    fn switch_to(&self, link: MemoryLink) {
        let mut current = self.0.lock().unwrap();
        *current = (link, current.1 + 1);
    }
}

impl Link for SwitchedLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.0.lock().unwrap().0.send(delivery, message);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.0.lock().unwrap().0.receive()
    }

    fn is_closed(&self) -> bool {
        self.0.lock().unwrap().0.is_closed()
    }

    fn generation(&self) -> u32 {
        self.0.lock().unwrap().1
    }
}

/// Runs and fires for a while. Returns how many of its own shots the client was told of.
fn run_and_fire(server: &mut Server, client: &mut Client, seconds: f32) -> usize {
    let shots_in_tick = |_| {
        server.tick();
        client.update(TICK_SECONDS, |_, _| holding(Buttons::FIRE, going(Vec3::X, Vec3::X)));
        let is_own =
            |event: &&Event| matches!(event, Event::Fired { shooter, .. } if Some(*shooter) == client.body_id());
        client.events().iter().filter(is_own).count()
    };
    (0..ticks(seconds)).map(shots_in_tick).sum()
}

#[test]
fn a_client_keeps_its_view_until_a_new_server_speaks_and_then_plays_on_from_an_earlier_tick() {
    let first = board(ModeState::Deathmatch, MatchPhase::Playing, 100.0, &[scoring(4)]);
    let (mut old, mut links) = serve(resumed_game(&first), &first);
    let link = SwitchedLink(Arc::new(Mutex::new((links.remove(0), 0))));
    let mut client = Client::new(link.clone(), CONTENT.clone(), RANGE.clone());
    assert_eq!(client.newest_scoreboard(), None);
    run_and_fire(&mut old, &mut client, 0.5);
    let mut from = client.newest_scoreboard().unwrap();
    assert!(from == Scoreboard::of(old.game(), &[]) && from.ticks > client.scoreboard().ticks);
    old.game_mut().place_diver(ANN, Default::default());
    run_and_fire(&mut old, &mut client, 4.0);
    let (last, corrections) = (client.newest_scoreboard(), client.corrections());
    assert!(corrections > 0);

    from.lines[0].player = CAT;
    let (mut new, mut links) = serve(resumed_game(&from), &from);
    link.switch_to(links.remove(0));
    drop(old);
    new.set_presence(CAT, Presence::Away);
    run_and_fire(&mut new, &mut client, 1.0);
    assert_eq!((client.player(), client.name(ANN), client.handovers()), (Some(ANN), "Person 0", 0));
    assert!(Some(client.scoreboard()) == last && client.newest_scoreboard() == last);
    assert!(client.own_diver().is_some() && !client.is_disconnected());

    new.set_presence(CAT, Presence::Connected);
    let shots = run_and_fire(&mut new, &mut client, 1.0);
    assert_eq!((client.player(), client.handovers(), client.corrections()), (Some(CAT), 1, corrections));
    assert_eq!(client.newest_scoreboard(), Some(Scoreboard::of(new.game(), &[])));
    assert!(new.game().ticks() - client.interpolated().tick < 12);
    assert!(shots > 3 && client.scoreboard().lines[0].state.score == 4);
    assert_eq!(client.body_id(), new.game().own_diver(CAT).map(|diver| diver.id));
}

#[test]
fn the_client_of_a_diver_who_comes_back_down_watches_from_the_corpse() {
    let from = board(wave(1, 3), MatchPhase::Playing, 0.0, &[scoring(0), scoring(0)]);
    for delay in 1..=3 {
        let (mut server, _links) = serve(resumed_game(&from), &from);
        server.tick();
        server.game_mut().kill_diver(ANN).unwrap();
        (0..delay).for_each(|_| server.tick());
        server.remove_client(ANN);
        let mut client = Client::new(come_back(&mut server, &from.lines[0]).1, CONTENT.clone(), RANGE.clone());
        assert_eq!(run_and_fire(&mut server, &mut client, 0.5), 0);
        assert!(client.own_diver().is_none() && client.render_position().is_some());
    }
}
