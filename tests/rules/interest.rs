//! Interest management in staged scenes: whom a player knows of, and what is left of a hidden rival's traces.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::engine::geometry::{angle_between, yaw_of};
use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::components::{Buttons, HitZone, Lure, Pickup, PlayerId, SPINE_POINTS};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, EntityState, Event, Snapshot, Sound, SoundSource};
use shoalfire::game::rules::interest::{Interest, Situation, Viewer};
use shoalfire::game::rules::visibility::{sight_range, FAINTEST_TRANSPARENCY};
use shoalfire::game::state::{Hole, MatchPhase, SchoolShape};
use shoalfire::game::ticks;
use shoalfire::net::protocol::SnapshotPacket;

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{going, holding, new_game, CONTENT, LAGOON, RANGE};

/// Places on `range`: on either side of its wall, and one that sees past the wall's end to both.
const WEST: (f32, f32) = (10.0, 0.0);
const EAST: (f32, f32) = (27.0, 0.0);
const NORTH: (f32, f32) = (22.0, -28.0);

/// A match, and what Ann is told of it.
struct Watch {
    arena: Arena,
    interest: Interest,
    lag_seconds: f32,
    view: Snapshot,
    events: Vec<Event>,
}

impl Watch {
    fn new(mut arena: Arena) -> Self {
        // Spawn shields run out.
        arena.wait(3.0);
        Self { arena, interest: Interest::default(), lag_seconds: 0.1, view: Snapshot::default(), events: Vec::new() }
    }

    /// Ann and Ben, with the wall between them.
    fn across_the_wall(arena: Arena) -> Self {
        let mut watch = Self::new(arena);
        watch.place(ANN, EAST);
        watch.place(BEN, WEST);
        watch
    }

    /// Ben in the middle of a school, and Ann `distance` metres to the side of it.
    fn beside_the_school(arena: Arena, distance: f32) -> Self {
        let mut watch = Self::new(arena);
        let middle = watch.arena.snapshot.cover.schools[0].centre();
        watch.place(ANN, (middle.x + 1.0, middle.z + distance));
        watch.place(BEN, (middle.x + 1.0, middle.z));
        watch
    }

    /// Moves a diver, and waits until nothing lingers of where they were.
    fn place(&mut self, player: PlayerId, (x, z): (f32, f32)) {
        self.arena.place(player, x, z);
        self.play(0.8, &[]);
    }

    fn play(&mut self, seconds: f32, commands: &[(PlayerId, Command)]) {
        for _ in 0..ticks(seconds).max(1) {
            self.arena.tick(commands);
            self.look();
            let events = Vec::from_iter(self.arena.game.events().iter().filter_map(|&event| self.perceive(event)));
            self.events.extend(events);
        }
    }

    fn look(&mut self) {
        let Arena { game, snapshot, .. } = &self.arena;
        let (diver, range) = (game.own_diver(ANN), sight_range(&CONTENT.diver));
        let viewer = Viewer { player: ANN, diver, lag_seconds: self.lag_seconds, range };
        self.interest.update(&viewer, Situation { snapshot, content: game.content(), level: game.level() });
        self.view = self.interest.view(snapshot, &mut Snapshot::default()).clone();
        assert_eq!(
            SnapshotPacket::new(snapshot, None, 0, 0).for_client(&self.interest, diver, 1, 2),
            SnapshotPacket::new(&self.view, diver, 1, 2),
            "a client and a bot get the same view"
        );
    }

    fn perceive(&self, event: Event) -> Option<Event> {
        let Arena { game, snapshot, .. } = &self.arena;
        self.interest.perceive(event, Situation { snapshot, content: game.content(), level: game.level() })
    }

    fn knows(&self, player: PlayerId) -> bool {
        self.view.diver(player).is_some()
    }

    fn sounds(&self) -> Vec<Sound> {
        self.events
            .iter()
            .filter_map(|event| if let Event::Heard(sound) = event { Some(*sound) } else { None })
            .collect()
    }
}

fn deathmatch(level: &Arc<Level>) -> Arena {
    Arena::started(level, "deathmatch", 2)
}

#[test]
fn rock_hides_a_rival_in_every_mode_but_never_a_mate() {
    for (mode, is_known) in [("deathmatch", false), ("duel", false), ("salvage", false), ("quiet", true)] {
        let mut watch = Watch::across_the_wall(Arena::new(new_game(&RANGE, mode, 1), 2, 0));
        assert_eq!((watch.knows(ANN), watch.knows(BEN)), (true, is_known), "{mode}");
        assert_eq!(watch.view.players, watch.arena.snapshot.players);
        watch.place(BEN, NORTH);
        assert!(watch.knows(BEN), "{mode}");
    }
}

#[test]
fn a_duellist_is_hidden_in_the_countdown_and_known_once_exposed() {
    let mut watch = Watch::across_the_wall(Arena::started(&RANGE, "duel", 2));
    watch.arena.snapshot.match_state.phase = MatchPhase::Countdown;
    watch.look();
    assert!(!watch.knows(BEN));
    watch.arena.wait_until(300.0, |arena| arena.match_state().mode.reveals_rivals()).unwrap();
    watch.look();
    assert!(watch.knows(BEN));
}

#[test]
fn fish_hide_a_rival_until_they_run_or_fire() {
    let run = going(Vec3::X, Vec3::X);
    for command in [run, holding(Buttons::FIRE, run.released())] {
        let mut watch = Watch::beside_the_school(deathmatch(&LAGOON), 9.0);
        watch.play(0.5, &[(BEN, going(Vec3::X * 0.4, Vec3::X))]);
        assert!(!watch.knows(BEN));
        watch.play(0.3, &[(BEN, command)]);
        assert!(watch.knows(BEN));
    }
}

#[test]
fn a_rival_is_known_for_as_long_as_fish_leave_any_of_them_drawn() {
    for (transparency, is_known) in [(FAINTEST_TRANSPARENCY - 0.01, true), (FAINTEST_TRANSPARENCY - 0.03, false)] {
        let mut watch = Watch { lag_seconds: 0.0, ..Watch::across_the_wall(deathmatch(&RANGE)) };
        watch.arena.place(BEN, NORTH.0, NORTH.1);
        watch.arena.wait(0.1);
        let (spine, density) = ([watch.arena.chest(BEN); SPINE_POINTS], -transparency.ln() / 2.0);
        watch.arena.snapshot.cover.schools.push(SchoolShape { spine, radius: 2.0, density, ..SchoolShape::default() });
        watch.look();
        assert_eq!(watch.knows(BEN), is_known);
    }
}

#[test]
fn a_rival_within_reach_is_known_unseen_and_not_for_a_moment_longer() {
    let mut watch = Watch::across_the_wall(deathmatch(&RANGE));
    let (ann, ben) = (watch.arena.feet(ANN), watch.arena.diver(BEN).id);
    for (distance, is_known) in [(4.5, true), (5.0, false)] {
        // Inside the wall, where no eye can see.
        let body = watch.arena.snapshot.entities.iter_mut().find(|entity| entity.id == ben).unwrap();
        body.position = ann + Vec3::NEG_Y * distance;
        watch.look();
        assert_eq!(watch.knows(BEN), is_known);
    }
}

#[test]
fn the_more_a_player_lags_the_sooner_they_are_told_of_a_rival_round_a_corner() {
    let ticks_of_warning = |lag_seconds| {
        let mut watch = Watch { lag_seconds, ..Watch::across_the_wall(deathmatch(&RANGE)) };
        watch.place(BEN, (12.0, -4.0));
        let is_seen = |Watch { arena, .. }: &Watch| {
            let eye = arena.diver(ANN).body.eye(&CONTENT.diver.frame);
            arena.snapshot.is_seen(arena.snapshot.diver(BEN).unwrap(), eye, &CONTENT, &RANGE)
        };
        let mut warning = 0;
        while !is_seen(&watch) {
            assert!(watch.arena.snapshot.tick < ticks(20.0), "Ann never came round the wall");
            warning += u32::from(watch.knows(BEN));
            watch.play(0.0, &[(ANN, going(Vec3::NEG_Z, Vec3::NEG_Z))]);
        }
        warning
    };
    let warnings = [0.0, 0.1, 0.4].map(ticks_of_warning);
    assert!(warnings[1] >= ticks(0.1) && warnings[2] >= ticks(0.4), "{warnings:?}");
    assert!(warnings.is_sorted_by(|less, more| less < more) && warnings[2] < ticks(1.5), "{warnings:?}");
}

#[test]
fn the_dead_know_what_their_camera_can_see_and_one_with_no_body_knows_nobody() {
    let mut watch = Watch::across_the_wall(Arena::started(&RANGE, "deathmatch", 3));
    watch.place(BEN, (16.0, 0.0));
    watch.place(CAT, (20.0, -12.0));
    watch.place(ANN, (24.0, -1.0));
    assert!(!watch.knows(CAT));
    watch.arena.game.kill_diver(ANN).unwrap();
    watch.play(0.2, &[]);
    assert_eq!([ANN, BEN, CAT].map(|player| watch.knows(player)), [true, false, true]);
    watch.arena.game.set_away(ANN, true);
    watch.play(0.8, &[]);
    assert_eq!([ANN, BEN, CAT].map(|player| watch.knows(player)), [false; 3]);
}

#[test]
fn an_unseen_shot_is_only_a_sound_that_is_the_same_from_any_place_near_by() {
    let heard = [WEST, (8.0, 1.5), (12.0, -1.0)].map(|place| {
        let mut watch = Watch::across_the_wall(deathmatch(&RANGE));
        watch.place(BEN, place);
        watch.events.clear();
        watch.play(0.0, &[(BEN, holding(Buttons::FIRE, going(Vec3::ZERO, Vec3::Z)))]);
        assert!(watch.arena.snapshot.diver(BEN).unwrap().revealed && !watch.knows(BEN), "rock hides a shooter too");
        watch.events
    });
    let [Event::Heard(sound)] = heard[0][..] else { panic!("{heard:?}") };
    assert!(heard.iter().all(|events| *events == heard[0]), "{heard:?}");
    assert_eq!(sound.source, SoundSource::Shot { weapon: 0 });
    assert!(sound.offset().distance(Vec3::NEG_X * 17.0) < 0.1, "{sound:?}");
}

#[test]
fn a_quiet_weapon_is_not_heard_as_far_as_a_loud_one() {
    for (button, is_heard) in [(Buttons::FIRE, true), (Buttons::STRIKE, false)] {
        let mut watch = Watch::across_the_wall(deathmatch(&RANGE));
        watch.play(0.0, &[(BEN, holding(button, going(Vec3::ZERO, Vec3::Z)))]);
        assert!(watch.arena.game.events().iter().any(|event| matches!(event, Event::Fired { .. })));
        assert_eq!(!watch.sounds().is_empty(), is_heard);
    }
}

#[test]
fn a_bot_goes_towards_a_shot_that_it_only_heard() {
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z] {
        let (mut watch, mut bot) = (Watch::across_the_wall(deathmatch(&RANGE)), Bot::new(1));
        watch.place(BEN, EAST);
        watch.place(ANN, (0.0, 0.0));
        for _ in 0..ticks(2.0) {
            bot.hear(&Event::Heard(Sound::heard(SoundSource::Shot { weapon: 0 }, way * 9.0).unwrap()));
            let own = watch.arena.diver(ANN);
            let command = bot.think(&BotView { snapshot: &watch.view, own, content: &CONTENT, level: &RANGE });
            watch.play(0.0, &[(ANN, command)]);
        }
        assert!(watch.arena.feet(ANN).dot(way) > 6.0, "{way}: {}", watch.arena.feet(ANN));
    }
}

#[test]
fn a_blind_hit_gives_a_hit_marker_but_neither_the_body_nor_its_range() {
    let mut watch = Watch::beside_the_school(deathmatch(&LAGOON), 14.0);
    watch.play(0.0, &[(ANN, watch.arena.firing_at(ANN, watch.arena.chest(BEN)))]);
    let hit = watch.events.iter().find(|event| matches!(event, Event::Hit { .. }));
    let Some(&Event::Hit { attacker, victim, at, .. }) = hit else { panic!("{:?}", watch.events) };
    assert_eq!((attacker, victim), (watch.arena.diver(ANN).id, Event::UNKNOWN_BODY));
    assert!(at.distance(watch.arena.chest(BEN)) > 2.0);
}

#[test]
fn a_hit_by_a_hidden_rival_gives_only_its_rough_direction() {
    let watch = Watch::across_the_wall(deathmatch(&RANGE));
    let (attacker, victim, at) = (watch.arena.diver(BEN).id, watch.arena.diver(ANN).id, watch.arena.chest(ANN));
    let hit = |from| Event::Hit { attacker, victim, zone: HitZone::Body, at, from, ambush: false, fatal: false };
    let told = [Vec3::new(-17.0, 0.5, 1.0), Vec3::new(-40.0, 6.0, -3.0)].map(|offset| watch.perceive(hit(at + offset)));
    let Some(Event::Hit { attacker: Event::UNKNOWN_BODY, from, .. }) = told[0] else { panic!("{told:?}") };
    assert_eq!(told[0], told[1]);
    assert!(angle_between(yaw_of(from - at), yaw_of(Vec3::NEG_X)).abs() < 0.01);
}

#[test]
fn a_hidden_rivals_death_is_a_sound_and_a_line_in_the_kill_feed() {
    let mut watch = Watch::across_the_wall(Arena::started(&RANGE, "deathmatch", 3));
    watch.place(CAT, (5.0, 0.0));
    watch.play(2.0, &[(CAT, watch.arena.firing_at(CAT, watch.arena.chest(BEN)))]);
    let sources = Vec::from_iter(watch.sounds().iter().map(|sound| sound.source));
    assert!(sources.contains(&SoundSource::Impact) && sources.contains(&SoundSource::Death), "{sources:?}");
    assert!(watch.events.iter().any(|event| matches!(event, Event::Died { .. })));
    assert!(!watch.knows(BEN) && !watch.events.iter().any(|event| matches!(event, Event::Hit { .. })));
}

#[test]
fn a_lure_and_a_pickup_do_not_give_a_hidden_rival_away() {
    let lures = |snapshot: &Snapshot| {
        snapshot.entities.iter().filter(|entity| CONTENT.component_of::<Lure>(entity.blueprint).is_some()).count()
    };
    let pickups = |snapshot: &Snapshot| {
        let is_pickup = |entity: &&EntityState| CONTENT.component_of::<Pickup>(entity.blueprint).is_some();
        snapshot.entities.iter().filter(is_pickup).count()
    };
    let mut watch = Watch::across_the_wall(deathmatch(&RANGE));
    watch.play(1.0, &[(BEN, holding(Buttons::LURE, going(Vec3::ZERO, Vec3::NEG_X)))]);
    assert_eq!([&watch.arena.snapshot, &watch.view].map(lures), [1, 0]);
    watch.play(1.1, &[]);
    assert_eq!(lures(&watch.view), 1, "a lure that has landed is there for all");

    watch.place(BEN, (-20.0, 10.0));
    assert_eq!([&watch.arena.snapshot, &watch.view].map(pickups), [2, 3]);
    assert!(!watch.events.iter().any(|event| matches!(event, Event::PickedUp { .. })));
    watch.place(ANN, NORTH);
    assert_eq!(pickups(&watch.view), 2);
}

#[test]
fn a_hidden_runners_hole_is_only_heard_until_it_could_be_seen() {
    let mut watch = Watch::across_the_wall(deathmatch(&RANGE));
    let (tick, on_ben) = (watch.arena.snapshot.tick, watch.arena.chest(BEN));
    let holes = [(1, on_ben), (2, on_ben - Vec3::X * 6.0)].map(|(id, centre)| Hole {
        id,
        centre,
        radius: 3.2,
        tick,
        ..Hole::default()
    });
    watch.arena.snapshot.cover.holes.extend(holes);
    watch.look();
    assert_eq!(watch.view.cover.holes, holes[1..]);
    let told = watch.perceive(Event::Scared { at: on_ben });
    assert!(matches!(told, Some(Event::Heard(Sound { source: SoundSource::Fish, .. }))), "{told:?}");

    watch.arena.place(ANN, NORTH.0, NORTH.1);
    watch.arena.snapshot.cover.holes.extend(holes);
    watch.look();
    assert_eq!(watch.view.cover.holes, holes);
}

#[test]
fn a_machines_attacks_do_not_say_where_a_hidden_rival_is() {
    let watch = Watch::across_the_wall(Arena::started(&RANGE, "salvage", 2));
    let attacks = |at: Vec3| {
        let events = [
            Event::Beamed { from: at + Vec3::Z * 10.0, to: at },
            Event::AttackTelegraphed { by: 1, at, radius: 3.0, seconds: 1.0, lobbed: true },
            Event::Blasted { at, radius: 3.0 },
        ];
        events.map(|event| (event, watch.perceive(event)))
    };
    let at = watch.arena.chest(BEN);
    let [(_, beam), (_, telegraph), (_, blast)] = attacks(at);
    assert!(matches!(beam, Some(Event::Beamed { to, .. }) if to.distance(at) > 10.0), "{beam:?}");
    assert!(matches!((telegraph, blast), (None, Some(Event::Heard(_)))), "{telegraph:?}, {blast:?}");
    assert_eq!(
        watch.perceive(Event::ScoutCalled { scout: 1, at }),
        Some(Event::ScoutCalled { scout: 1, at: Vec3::ZERO })
    );
    assert!(attacks(at - Vec3::X * 8.0).iter().all(|&(event, told)| told == Some(event)), "attacks on nobody");
}
