//! Sweeps that measure what the fish are worth between divers. `docs/balance.md` has the command, and says what each
//! checks. They read `assets/` from disk, so tuning needs no build. `SEEDS`, `FIRST_SEED`, `LEVEL` and `DIVERS`
//! override the defaults: 50 (200 for a duel), 1, every level, and the mode's usual number.

use std::env;
use std::sync::{Arc, LazyLock};

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use shoalfire::engine::geometry::direction;
use shoalfire::game::bot::{BotRoster, BotSkill};
use shoalfire::game::components::{PlayerId, School, Team};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{MatchPhase, Winner};
use shoalfire::game::{Game, TICK_SECONDS};

use crate::scenario::{content_on_disk, going};

/// The longest that a match may go without a shot, a pearl, a move of the strongbox or a new round, in seconds.
const MAX_LULL_SECONDS: f32 = 60.0;

static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let content = content_on_disk(&[]);
    let names = content.level_names().filter(|&name| env::var("LEVEL").ok().is_none_or(|wanted| wanted == name));
    names.map(|name| Arc::new(Level::bake(&content, name, &|_| ()).unwrap())).collect()
});

/// A match between regular bots.
#[derive(Clone, Copy)]
struct Case<'a> {
    content: &'a Arc<Content>,
    level: &'a Arc<Level>,
    mode: &'a str,
    divers: usize,
    /// Whether half of the bots ignore the schools: those in odd slots for an even seed, and the others for an odd one.
    /// In teams, that is one whole team.
    half_ignore: bool,
    /// Whether half of the bots, picked in the same way, only drift with the nearest school and shoot.
    half_wait: bool,
}

struct Outcome {
    end: Snapshot,
    /// The parity of the slots that ignored the schools, or waited.
    odd_half: u8,
    longest_lull: f32,
}

impl<'a> Case<'a> {
    fn new(content: &'a Arc<Content>, level: &'a Arc<Level>, mode: &'a str, divers: usize) -> Self {
        let divers = env::var("DIVERS").ok().filter(|_| mode != "duel").map_or(divers, |count| count.parse().unwrap());
        Self { content, level, mode, divers, half_ignore: false, half_wait: false }
    }

    fn sweep(&self) -> Vec<Outcome> {
        let number = |name, default: u64| env::var(name).map_or(default, |text| text.parse().unwrap());
        let first = number("FIRST_SEED", 1);
        // A duel is short, and luck decides more of it.
        let seeds = number("SEEDS", if self.mode == "duel" { 200 } else { 50 });
        (first..first + seeds).into_par_iter().map(|seed| self.play(seed)).collect()
    }

    fn play(&self, seed: u64) -> Outcome {
        let mut game = MatchSetup::for_mode(self.mode).create_game(self.content, self.level.clone(), seed).unwrap();
        let (mut bots, odd_half) = (BotRoster::with_skill(seed, BotSkill::Regular), (seed % 2) as u8 ^ 1);
        bots.fill(&mut game, self.divers);
        bots.ignore_schools(|id| self.half_ignore && id.0 % 2 == odd_half);
        let (mut snapshot, mut commands) = (Snapshot::default(), Vec::new());
        let (mut last_action, mut longest_lull) = (0, 0);
        while game.match_state().phase != MatchPhase::Over {
            commands.clear();
            bots.think(&game, &snapshot, &mut commands);
            for (id, command) in commands.iter_mut().filter(|(id, _)| self.half_wait && id.0 % 2 == odd_half) {
                command.stick = drift(&game, &snapshot, *id, command);
            }
            game.tick(&commands);
            game.capture(&mut snapshot);
            longest_lull = longest_lull.max(snapshot.tick - last_action);
            if game.events().iter().any(|event| is_action(event, self.content)) {
                last_action = snapshot.tick;
            }
        }
        Outcome { end: snapshot, odd_half, longest_lull: longest_lull as f32 * TICK_SECONDS }
    }
}

fn is_action(event: &Event, content: &Content) -> bool {
    match *event {
        Event::PickedUp { pickup, .. } => content.blueprints.get(pickup).is_some_and(|it| it.name == "hunt_pearl"),
        Event::Fired { .. } | Event::Strongbox { .. } | Event::Started | Event::RoundEnded { .. } => true,
        _ => false,
    }
}

/// The stick with which a diver creeps along in the middle of the nearest low school, or runs to it.
fn drift(game: &Game, snapshot: &Snapshot, player: PlayerId, command: &Command) -> [i8; 2] {
    let feet = game.own_diver(player).unwrap().body.position;
    let is_low = |blueprint| game.content().component_of(blueprint).is_some_and(School::hugs_floor);
    let low = snapshot.cover.schools.iter().filter(|school| is_low(school.blueprint));
    let school = low.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet))).unwrap();
    if school.distance(feet + Vec3::Y) > 0.5 {
        return command.stick;
    }
    let heading = (school.centre() - feet).xz().clamp_length_max(0.49);
    going(Vec3::new(heading.x, 0.0, heading.y), direction(command.look().0, 0.0)).stick
}

impl Outcome {
    /// The kills and the deaths of the half that played differently, or of the other.
    fn tally(&self, is_odd_half: bool) -> [u32; 2] {
        let half = self.end.players.iter().filter(|(id, _)| (id.0 % 2 == self.odd_half) == is_odd_half);
        half.fold([0; 2], |[kills, deaths], (_, state)| [kills + state.kills, deaths + state.deaths])
    }

    /// Whether the winner is of the half that played differently; `None` for a draw.
    fn did_odd_half_win(&self) -> Option<bool> {
        self.end.match_state.winner.map(|winner| match winner {
            Winner::Player(id) => id.0 % 2 == self.odd_half,
            Winner::Team(team) => team.index() == usize::from(self.odd_half),
        })
    }
}

fn share(outcomes: &[Outcome], holds: impl Fn(&Outcome) -> bool) -> f32 {
    outcomes.iter().filter(|outcome| holds(outcome)).count() as f32 / outcomes.len() as f32
}

fn mean(outcomes: &[Outcome], value: impl Fn(&Outcome) -> f32) -> f32 {
    outcomes.iter().map(value).sum::<f32>() / outcomes.len() as f32
}

fn kills_per_death(outcomes: &[Outcome], is_odd_half: bool) -> f32 {
    let total = |index: usize| mean(outcomes, |outcome| outcome.tally(is_odd_half)[index] as f32);
    total(0) / total(1)
}

/// The misses of one sweep. They are reported together, so that one run shows every level.
#[derive(Default)]
struct Report(Vec<String>);

impl Report {
    fn check(&mut self, level: &Level, figure: String, holds: bool) {
        println!("{:7} {figure}{}", level.name, if holds { "" } else { "  MISSED" });
        self.0.extend((!holds).then(|| format!("{}: {figure}", level.name)));
    }

    fn check_pace(&mut self, level: &Level, outcomes: &[Outcome]) {
        let lull = outcomes.iter().map(|outcome| outcome.longest_lull).fold(0.0, f32::max);
        let length = mean(outcomes, |outcome| outcome.end.tick as f32 * TICK_SECONDS);
        self.check(
            level,
            format!("a match lasts {length:.0} s; the longest lull is {lull:.0} s"),
            lull < MAX_LULL_SECONDS,
        );
    }

    fn finish(self) {
        assert!(self.0.is_empty(), "{:#?}", self.0);
    }
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn hunts_are_even_and_the_fish_make_hiders_last() {
    let (usual, clear) =
        (content_on_disk(&[]), content_on_disk(&[("blueprints/sardine_school.ron", "density: 1,", "density: 0,")]));
    let mut report = Report::default();
    for level in LEVELS.iter() {
        let [outcomes, baseline] = [&usual, &clear].map(|content| Case::new(content, level, "hunt", 5).sweep());
        let [hidden, shown] =
            [&outcomes, &baseline].map(|them| mean(them, |it| it.end.match_state.mode.mean_hider_seconds().unwrap()));
        let figure =
            format!("a hider lasts {hidden:.0} s, and {shown:.0} s if schools hide nothing: {:.2}×", hidden / shown);
        report.check(level, figure, hidden >= shown * 2.0);
        let won =
            Team::ALL.map(|team| mean(&outcomes, |it| it.end.match_state.team_scores.unwrap()[team.index()] as f32));
        let hunters = won[Team::HUNTERS.index()] / won.iter().sum::<f32>();
        report.check(level, format!("hunters win {:.0}% of rounds", hunters * 100.0), (0.35..=0.65).contains(&hunters));
        report.check_pace(level, &outcomes);
    }
    report.finish();
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn a_haul_team_that_uses_the_schools_wins() {
    let (content, mut report) = (content_on_disk(&[]), Report::default());
    for level in LEVELS.iter() {
        let outcomes = Case { half_ignore: true, ..Case::new(&content, level, "haul", 6) }.sweep();
        let wins = share(&outcomes, |outcome| outcome.did_odd_half_win() == Some(false));
        let figure = format!(
            "the team that uses schools wins {:.0}%, with {:.2} kills a death",
            wins * 100.0,
            kills_per_death(&outcomes, false)
        );
        report.check(level, figure, wins >= 0.7);
        report.check_pace(level, &outcomes);
    }
    report.finish();
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn neither_side_of_a_haul_wins_by_its_place() {
    let (content, mut report) = (content_on_disk(&[]), Report::default());
    for level in LEVELS.iter() {
        let outcomes = Case::new(&content, level, "haul", 6).sweep();
        let wins = Team::ALL.map(|team| share(&outcomes, |it| it.end.match_state.winner == Some(Winner::Team(team))));
        let boxes =
            Team::ALL.map(|team| mean(&outcomes, |it| it.end.match_state.team_scores.unwrap()[team.index()] as f32));
        let figure =
            format!("the sides win {:.0}% and {:.0}%, with {boxes:.2?} boxes", wins[0] * 100.0, wins[1] * 100.0);
        report.check(level, figure, wins.iter().all(|&share| share <= 0.6));
        report.check_pace(level, &outcomes);
    }
    report.finish();
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn in_a_deathmatch_using_the_schools_wins() {
    let (content, mut report) = (content_on_disk(&[]), Report::default());
    for level in LEVELS.iter() {
        let outcomes = Case { half_ignore: true, ..Case::new(&content, level, "deathmatch", 6) }.sweep();
        let [users, ignorers] = [false, true].map(|half| kills_per_death(&outcomes, half));
        let figure =
            format!("kills a death: {users:.2} using schools, {ignorers:.2} ignoring them: {:.2}×", users / ignorers);
        report.check(level, figure, users >= ignorers * 1.3);
        report.check_pace(level, &outcomes);
    }
    report.finish();
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn in_a_deathmatch_waiting_does_not_win() {
    let (content, mut report) = (content_on_disk(&[]), Report::default());
    for level in LEVELS.iter() {
        let outcomes = Case { half_wait: true, ..Case::new(&content, level, "deathmatch", 6) }.sweep();
        let wins = share(&outcomes, |outcome| outcome.did_odd_half_win() == Some(true));
        report.check(level, format!("the half that never leaves a school wins {:.0}%", wins * 100.0), wins < 0.5);
        report.check_pace(level, &outcomes);
    }
    report.finish();
}

#[test]
#[ignore = "a sweep: see docs/balance.md"]
fn in_a_duel_using_the_schools_wins() {
    let (content, mut report) = (content_on_disk(&[]), Report::default());
    for level in LEVELS.iter() {
        let outcomes = Case { half_ignore: true, ..Case::new(&content, level, "duel", 2) }.sweep();
        let wins = share(&outcomes, |outcome| outcome.did_odd_half_win() == Some(false));
        report.check(level, format!("the duellist who uses schools wins {:.0}%", wins * 100.0), wins > 0.55);
        report.check_pace(level, &outcomes);
    }
    report.finish();
}
