//! How finely each field of the game's state travels.

use glam::Vec3;

use super::{Cells, Row};
use crate::game::difficulty::Difficulty;
use crate::game::diver::Command;
use crate::game::events::{Event, Party};
use crate::game::machines::{Mood, Stance};
use crate::game::modes::{Ending, ModeKind, Phase, Standing, Task};
use crate::game::players::{PlayerId, Tally};
use crate::game::schools::{Hole, Shape};
use crate::game::snapshot::{Figure, OwnDiver};
use crate::game::upgrades::Loadout;
use crate::game::weapons::{Shot, Zone};

/// Steps in a metre, for bodies: fine enough that a weak point is where it is drawn.
const FINE: f32 = 64.0;
/// Steps in a metre, for schools and for where effects play.
const COARSE: f32 = 16.0;
/// Steps in a turn: a sight beam 25 m long is drawn within 4 cm of its line.
const TURN: i32 = 2_048;

impl Row for Command {
    fn describe(&mut self, cells: &mut Cells) {
        self.stick.iter_mut().for_each(|axis| cells.whole(axis));
        cells.whole(&mut self.yaw);
        cells.whole(&mut self.pitch);
        cells.whole(&mut self.buttons.0);
        cells.whole(&mut self.weapon);
        cells.counter(&mut self.seen);
        self.barred.0.iter_mut().for_each(|way| cells.whole(way));
        describe_slot(&mut self.pick, cells);
    }
}

impl Row for Standing {
    fn describe(&mut self, cells: &mut Cells) {
        use Ending::{AllDown, Forfeit, ScoreReached, Stalemate, TimeUp};
        use ModeKind::{Deathmatch, Duel, Salvage, Survival};
        const ENDINGS: [Option<Ending>; 6] =
            [None, Some(AllDown), Some(TimeUp), Some(ScoreReached), Some(Stalemate), Some(Forfeit)];
        let Self {
            kind,
            phase,
            paused,
            deadline,
            wave,
            machines_left,
            round,
            exposed,
            score_limit,
            winner,
            ending,
            ..
        } = self;
        cells.choice(kind, &[Survival, Salvage, Deathmatch, Duel]);
        cells.choice(phase, &[Phase::Resting, Phase::Fighting, Phase::RoundOver, Phase::Over]);
        [paused, exposed].into_iter().for_each(|flag| cells.flag(flag));
        cells.counter(deadline);
        [wave, machines_left, round].into_iter().for_each(|count| cells.whole(count));
        describe_optional(score_limit, cells);
        describe_owner(winner, cells);
        cells.cell(
            ending,
            |ending| ENDINGS.iter().position(|&known| known == ending).unwrap_or(0) as i32,
            |number| ENDINGS.get(number as usize).copied().flatten(),
        );
        cells.choice(&mut self.difficulty, &Difficulty::ALL);
        cells.whole(&mut self.last_wave);
        let blueprint = |number: i32| u16::try_from(number.wrapping_sub(1)).ok();
        cells.cell(&mut self.headliner, |id| id.map_or(0, |id| i32::from(id) + 1), blueprint);
        let task = |number: i32| Task::ALL.get(number.wrapping_sub(1) as usize).copied();
        cells.cell(&mut self.task, |task| task.map_or(0, |task| task as i32 + 1), task);
        cells.counter(&mut self.focus);
        cells.whole(&mut self.progress);
    }
}

impl Row for (PlayerId, Tally) {
    fn describe(&mut self, cells: &mut Cells) {
        let (PlayerId(id), tally) = self;
        let Tally {
            score,
            kills,
            deaths,
            shots,
            hits,
            ambushes,
            revives,
            upgrades,
            revival,
            is_bot,
            is_away,
            returns_at,
        } = tally;
        [id, revival].into_iter().for_each(|small| cells.whole(small));
        [score, kills, deaths, shots, hits, ambushes, revives].into_iter().for_each(|count| cells.counter(count));
        [is_bot, is_away].into_iter().for_each(|flag| cells.flag(flag));
        describe_optional(returns_at, cells);
        describe_loadout(upgrades, cells);
    }
}

impl Row for OwnDiver {
    fn describe(&mut self, cells: &mut Cells) {
        let Self { id, body, suit, health } = self;
        cells.counter(id);
        cells.whole(health);
        body.position.as_mut().iter_mut().chain(body.velocity.as_mut()).for_each(|axis| cells.exact(axis));
        // The next command sets the look, so it need not be exact.
        cells.angle(&mut body.yaw, TURN);
        cells.flag(&mut body.grounded);
        for real in [&mut suit.charge, &mut suit.boosting, &mut suit.busy, &mut suit.reloading, &mut suit.bloom] {
            cells.exact(real);
        }
        for ammo in &mut suit.ammo {
            cells.whole(&mut ammo.magazine);
            cells.whole(&mut ammo.reserve);
        }
        [&mut suit.weapon, &mut suit.lures, &mut suit.held.0].into_iter().for_each(|small| cells.whole(small));
        cells.whole(&mut suit.shots);
        for tick in [&mut suit.born, &mut suit.mooring.from, &mut suit.mooring.until, &mut suit.shielded_until] {
            cells.counter(tick);
        }
        describe_loadout(&mut suit.upgrades, cells);
        suit.offer.0.iter_mut().for_each(|card| describe_slot(card, cells));
    }
}

impl Row for Figure {
    fn describe(&mut self, cells: &mut Cells) {
        use Stance::{Attacking, Dead, Hurt, Locked, Ready, Sucking, WindingUp};
        cells.counter(&mut self.id);
        cells.whole(&mut self.blueprint);
        cells.point(&mut self.position, FINE);
        cells.angle(&mut self.yaw, TURN);
        cells.angle(&mut self.pitch, TURN);
        cells.share(&mut self.health, 63.0);
        cells.choice(&mut self.stance, &[Ready, WindingUp, Locked, Attacking, Hurt, Dead, Sucking]);
        // One cell for all of these, since each cell costs every moving figure a bit in every frame. What changes
        // most often has the lowest bits, where a change is cheapest.
        let flags = [self.revealed, self.shielded, self.small, self.neutral].map(u8::from);
        let mut bits =
            self.mood as u8 | (flags[0] | flags[1] << 1 | flags[2] << 2 | flags[3] << 3) << 2 | self.phase << 6;
        cells.whole(&mut bits);
        self.mood = [Mood::Calm, Mood::Suspicious, Mood::Hunting][usize::from(bits & 3).min(2)];
        [self.revealed, self.shielded, self.small, self.neutral] = [4, 8, 16, 32].map(|bit| bits & bit != 0);
        self.phase = (bits >> 6).min(2);
        describe_owner(&mut self.player, cells);
        cells.whole(&mut self.weapon);
    }
}

impl Row for Shape {
    fn describe(&mut self, cells: &mut Cells) {
        cells.counter(&mut self.id);
        cells.whole(&mut self.blueprint);
        self.spine.iter_mut().for_each(|point| cells.point(point, COARSE));
        cells.amount(&mut self.radius, FINE);
        cells.amount(&mut self.density, FINE);
        cells.share(&mut self.alarm, 7.0);
        cells.share(&mut self.ball, 15.0);
    }
}

impl Row for Hole {
    fn describe(&mut self, cells: &mut Cells) {
        cells.counter(&mut self.id);
        cells.point(&mut self.centre, COARSE);
        cells.amount(&mut self.radius, COARSE);
        cells.counter(&mut self.tick);
    }
}

const NO_SHOT: Shot = Shot { weapon: 0, origin: Vec3::ZERO, yaw: 0.0, pitch: 0.0, spread: 0.0, seed: 0 };
const NOBODY: Party = Party { blueprint: 0, player: None };

/// A blank of each kind of event. Its place here is the number that says which kind follows.
const EVENT_KINDS: [Event; 19] = [
    Event::Sonar,
    Event::Fired { shooter: 0, shot: NO_SHOT },
    Event::Hit {
        attacker: 0,
        victim: 0,
        zone: Zone::Body,
        at: Vec3::ZERO,
        from: Vec3::ZERO,
        ambush: false,
        fatal: false,
    },
    Event::Scared { at: Vec3::ZERO },
    Event::Beamed { from: Vec3::ZERO, to: Vec3::ZERO },
    Event::Died { victim: NOBODY, killer: NOBODY, weapon: None, points: 0, ambush: false },
    Event::PickedUp { diver: 0, pickup: 0 },
    Event::WaveBegan { wave: 0 },
    Event::WaveCleared { wave: 0, bonus: 0, restored: false },
    Event::Salvaged { player: PlayerId(0), at: Vec3::ZERO, points: 0, gold: false },
    Event::Revived { player: PlayerId(0), by: PlayerId(0), points: 0 },
    Event::Started,
    Event::RoundEnded { winner: None },
    Event::Marked { by: 0, at: Vec3::ZERO, radius: 0.0, seconds: 0.0, lobbed: false },
    Event::Blasted { at: Vec3::ZERO, radius: 0.0 },
    Event::Called { scout: 0, at: Vec3::ZERO },
    Event::PhaseChanged { machine: 0, phase: 0 },
    Event::Bit { shark: 0, at: Vec3::ZERO },
    Event::Shocked { at: Vec3::ZERO, radius: 0.0 },
];

impl Row for Event {
    fn describe(&mut self, cells: &mut Cells) {
        cells.choice(self, &EVENT_KINDS);
        match self {
            Self::Fired { shooter, shot } => {
                cells.counter(shooter);
                cells.whole(&mut shot.weapon);
                cells.point(&mut shot.origin, COARSE);
                cells.angle(&mut shot.yaw, TURN);
                cells.angle(&mut shot.pitch, TURN);
                cells.angle(&mut shot.spread, TURN);
                cells.whole(&mut shot.seed);
            }
            Self::Hit { attacker, victim, zone, at, from, ambush, fatal } => {
                [attacker, victim].into_iter().for_each(|id| cells.counter(id));
                cells.choice(zone, &[Zone::Body, Zone::Weak, Zone::Armour]);
                [at, from].into_iter().for_each(|point| cells.point(point, COARSE));
                [ambush, fatal].into_iter().for_each(|flag| cells.flag(flag));
            }
            Self::Scared { at } => cells.point(at, 1.0),
            Self::Beamed { from, to } => [from, to].into_iter().for_each(|point| cells.point(point, COARSE)),
            Self::Died { victim, killer, weapon, points, ambush } => {
                for party in [victim, killer] {
                    cells.whole(&mut party.blueprint);
                    describe_owner(&mut party.player, cells);
                }
                describe_slot(weapon, cells);
                cells.counter(points);
                cells.flag(ambush);
            }
            Self::Salvaged { player, at, points, gold } => {
                cells.whole(&mut player.0);
                cells.point(at, COARSE);
                cells.counter(points);
                cells.flag(gold);
            }
            Self::Revived { player, by, points } => {
                [player, by].into_iter().for_each(|id| cells.whole(&mut id.0));
                cells.counter(points);
            }
            Self::RoundEnded { winner } => describe_owner(winner, cells),
            Self::PickedUp { diver, pickup } => {
                cells.counter(diver);
                cells.whole(pickup);
            }
            Self::WaveBegan { wave } => cells.whole(wave),
            Self::WaveCleared { wave, bonus, restored } => {
                cells.flag(restored);
                cells.whole(wave);
                cells.counter(bonus);
            }
            Self::Marked { by, at, radius, seconds, lobbed } => {
                cells.counter(by);
                cells.point(at, COARSE);
                [radius, seconds].into_iter().for_each(|amount| cells.amount(amount, COARSE));
                cells.flag(lobbed);
            }
            Self::Blasted { at, radius } | Self::Shocked { at, radius } => {
                cells.point(at, COARSE);
                cells.amount(radius, COARSE);
            }
            Self::Called { scout: id, at } | Self::Bit { shark: id, at } => {
                cells.counter(id);
                cells.point(at, COARSE);
            }
            Self::PhaseChanged { machine, phase } => {
                cells.counter(machine);
                cells.whole(phase);
            }
            Self::Started | Self::Sonar => {}
        }
    }
}

/// A tick or a count that may be absent.
fn describe_optional(count: &mut Option<u32>, cells: &mut Cells) {
    let pack = |count: Option<u32>| count.map_or(0, |count| count.saturating_add(1)).cast_signed();
    cells.cell(count, pack, |number| number.cast_unsigned().checked_sub(1));
}

fn describe_loadout(Loadout(bits): &mut Loadout, cells: &mut Cells) {
    let mut halves = [*bits as u32, (*bits >> 32) as u32];
    halves.iter_mut().for_each(|half| cells.counter(half));
    *bits = u64::from(halves[0]) | u64::from(halves[1]) << 32;
}

fn describe_slot(slot: &mut Option<u8>, cells: &mut Cells) {
    let unpack = |number: i32| u8::try_from(number.wrapping_sub(1)).ok();
    cells.cell(slot, |slot| slot.map_or(0, |slot| i32::from(slot) + 1), unpack);
}

fn describe_owner(player: &mut Option<PlayerId>, cells: &mut Cells) {
    let mut slot = player.map(|player| player.0);
    describe_slot(&mut slot, cells);
    *player = slot.map(PlayerId);
}
