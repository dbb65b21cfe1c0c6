//! How finely each field of the game's state travels.

use glam::Vec3;

use super::{Codec, NetFields};
use crate::game::components::{Combatant, HitZone, Loadout, Mood, PlayerId};
use crate::game::content::Difficulty;
use crate::game::messages::{Command, EntityState, Event, OwnDiver, Shot};
use crate::game::state::{EndReason, Hole, MatchPhase, MatchState, PlayerState, SchoolShape, TutorialStep};

/// Steps in a metre, for bodies: fine enough that a weak point is where it is drawn.
const FINE_STEPS: f32 = 64.0;
/// Steps in a metre, for schools and for where effects play.
const COARSE_STEPS: f32 = 16.0;
/// Steps in a turn: a sight beam 25 m long is drawn within 4 cm of its line.
const ANGLE_STEPS: i32 = 2_048;

impl NetFields for Command {
    fn describe(&mut self, codec: &mut Codec) {
        self.stick.iter_mut().for_each(|axis| codec.whole(axis));
        codec.whole(&mut self.yaw);
        codec.whole(&mut self.pitch);
        codec.whole(&mut self.buttons.0);
        codec.whole(&mut self.weapon);
        codec.counter(&mut self.view_time);
        self.blocked.0.iter_mut().for_each(|way| codec.whole(way));
        describe_slot(&mut self.upgrade_pick, codec);
    }
}

impl NetFields for MatchState {
    fn describe(&mut self, codec: &mut Codec) {
        use crate::game::content::modes::ModeKind::{Deathmatch, Duel, Salvage, Survival};
        use crate::game::state::EndReason::{AllDown, Forfeit, ScoreReached, Stalemate, TimeUp};
        const ENDINGS: [Option<EndReason>; 6] =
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
            end_reason,
            ..
        } = self;
        codec.choice(kind, &[Survival, Salvage, Deathmatch, Duel]);
        codec.choice(phase, &[MatchPhase::Countdown, MatchPhase::Playing, MatchPhase::RoundOver, MatchPhase::Over]);
        [paused, exposed].into_iter().for_each(|flag| codec.flag(flag));
        codec.counter(deadline);
        [wave, machines_left, round].into_iter().for_each(|count| codec.whole(count));
        describe_optional(score_limit, codec);
        describe_owner(winner, codec);
        codec.cell(
            end_reason,
            |ending| ENDINGS.iter().position(|&known| known == ending).unwrap_or(0) as i32,
            |number| ENDINGS.get(number as usize).copied().flatten(),
        );
        codec.choice(&mut self.difficulty, &Difficulty::ALL);
        codec.whole(&mut self.last_wave);
        let blueprint = |number: i32| u16::try_from(number.wrapping_sub(1)).ok();
        codec.cell(&mut self.featured_machine, |id| id.map_or(0, |id| i32::from(id) + 1), blueprint);
        let task = |number: i32| TutorialStep::ALL.get(number.wrapping_sub(1) as usize).copied();
        codec.cell(&mut self.task, |task| task.map_or(0, |task| task as i32 + 1), task);
        codec.counter(&mut self.focus);
        codec.whole(&mut self.progress);
    }
}

impl NetFields for (PlayerId, PlayerState) {
    fn describe(&mut self, codec: &mut Codec) {
        let (PlayerId(id), tally) = self;
        let PlayerState {
            score,
            kills,
            deaths,
            shots,
            hits,
            ambushes,
            revives,
            upgrades,
            revival_percent,
            is_bot,
            is_away,
            respawn_tick,
        } = tally;
        [id, revival_percent].into_iter().for_each(|small| codec.whole(small));
        [score, kills, deaths, shots, hits, ambushes, revives].into_iter().for_each(|count| codec.counter(count));
        [is_bot, is_away].into_iter().for_each(|flag| codec.flag(flag));
        describe_optional(respawn_tick, codec);
        describe_loadout(upgrades, codec);
    }
}

impl NetFields for OwnDiver {
    fn describe(&mut self, codec: &mut Codec) {
        let Self { id, body, state, health } = self;
        codec.counter(id);
        codec.whole(health);
        body.position.as_mut().iter_mut().chain(body.velocity.as_mut()).for_each(|axis| codec.exact(axis));
        // The next command sets the look, so it need not be exact.
        codec.angle(&mut body.yaw, ANGLE_STEPS);
        codec.flag(&mut body.grounded);
        for real in [
            &mut state.boost_charge,
            &mut state.boost_left,
            &mut state.cooldown_left,
            &mut state.reload_left,
            &mut state.bloom,
        ] {
            codec.exact(real);
        }
        for ammo in &mut state.ammo {
            codec.whole(&mut ammo.magazine);
            codec.whole(&mut ammo.reserve);
        }
        [&mut state.weapon, &mut state.lures, &mut state.held_buttons.0]
            .into_iter()
            .for_each(|small| codec.whole(small));
        codec.whole(&mut state.shots_fired);
        for tick in [&mut state.spawn_tick, &mut state.freeze.from, &mut state.freeze.until, &mut state.shielded_until]
        {
            codec.counter(tick);
        }
        describe_loadout(&mut state.upgrades, codec);
        state.offer.0.iter_mut().for_each(|card| describe_slot(card, codec));
    }
}

impl NetFields for EntityState {
    fn describe(&mut self, codec: &mut Codec) {
        use crate::game::components::Stance::{Attacking, Dead, Hurt, Locked, Ready, Sucking, WindingUp};
        codec.counter(&mut self.id);
        codec.whole(&mut self.blueprint);
        codec.point(&mut self.position, FINE_STEPS);
        codec.angle(&mut self.yaw, ANGLE_STEPS);
        codec.angle(&mut self.pitch, ANGLE_STEPS);
        codec.share(&mut self.health, 63.0);
        codec.choice(&mut self.stance, &[Ready, WindingUp, Locked, Attacking, Hurt, Dead, Sucking]);
        // One cell for all of these, since each cell costs every moving figure a bit in every frame. What changes
        // most often has the lowest bits, where a change is cheapest.
        let flags = [self.revealed, self.shielded, self.small, self.neutral].map(u8::from);
        let mut bits =
            self.mood as u8 | (flags[0] | flags[1] << 1 | flags[2] << 2 | flags[3] << 3) << 2 | self.phase << 6;
        codec.whole(&mut bits);
        self.mood = [Mood::Calm, Mood::Suspicious, Mood::Hunting][usize::from(bits & 3).min(2)];
        [self.revealed, self.shielded, self.small, self.neutral] = [4, 8, 16, 32].map(|bit| bits & bit != 0);
        self.phase = (bits >> 6).min(2);
        describe_owner(&mut self.player, codec);
        codec.whole(&mut self.weapon);
    }
}

impl NetFields for SchoolShape {
    fn describe(&mut self, codec: &mut Codec) {
        codec.counter(&mut self.id);
        codec.whole(&mut self.blueprint);
        self.spine.iter_mut().for_each(|point| codec.point(point, COARSE_STEPS));
        codec.amount(&mut self.radius, FINE_STEPS);
        codec.amount(&mut self.density, FINE_STEPS);
        codec.share(&mut self.alarm, 7.0);
        codec.share(&mut self.ball, 15.0);
    }
}

impl NetFields for Hole {
    fn describe(&mut self, codec: &mut Codec) {
        codec.counter(&mut self.id);
        codec.point(&mut self.centre, COARSE_STEPS);
        codec.amount(&mut self.radius, COARSE_STEPS);
        codec.counter(&mut self.tick);
    }
}

const NO_SHOT: Shot = Shot { weapon: 0, origin: Vec3::ZERO, yaw: 0.0, pitch: 0.0, spread: 0.0, seed: 0 };
const NOBODY: Combatant = Combatant { blueprint: 0, player: None };

/// A blank of each kind of event. Its place here is the number that says which kind follows.
const EVENT_KINDS: [Event; 19] = [
    Event::Sonar,
    Event::Fired { shooter: 0, shot: NO_SHOT },
    Event::Hit {
        attacker: 0,
        victim: 0,
        zone: HitZone::Body,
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

impl NetFields for Event {
    fn describe(&mut self, codec: &mut Codec) {
        codec.choice(self, &EVENT_KINDS);
        match self {
            Self::Fired { shooter, shot } => {
                codec.counter(shooter);
                codec.whole(&mut shot.weapon);
                codec.point(&mut shot.origin, COARSE_STEPS);
                codec.angle(&mut shot.yaw, ANGLE_STEPS);
                codec.angle(&mut shot.pitch, ANGLE_STEPS);
                codec.angle(&mut shot.spread, ANGLE_STEPS);
                codec.whole(&mut shot.seed);
            }
            Self::Hit { attacker, victim, zone, at, from, ambush, fatal } => {
                [attacker, victim].into_iter().for_each(|id| codec.counter(id));
                codec.choice(zone, &[HitZone::Body, HitZone::Weak, HitZone::Armour]);
                [at, from].into_iter().for_each(|point| codec.point(point, COARSE_STEPS));
                [ambush, fatal].into_iter().for_each(|flag| codec.flag(flag));
            }
            Self::Scared { at } => codec.point(at, 1.0),
            Self::Beamed { from, to } => [from, to].into_iter().for_each(|point| codec.point(point, COARSE_STEPS)),
            Self::Died { victim, killer, weapon, points, ambush } => {
                for party in [victim, killer] {
                    codec.whole(&mut party.blueprint);
                    describe_owner(&mut party.player, codec);
                }
                describe_slot(weapon, codec);
                codec.counter(points);
                codec.flag(ambush);
            }
            Self::Salvaged { player, at, points, gold } => {
                codec.whole(&mut player.0);
                codec.point(at, COARSE_STEPS);
                codec.counter(points);
                codec.flag(gold);
            }
            Self::Revived { player, by, points } => {
                [player, by].into_iter().for_each(|id| codec.whole(&mut id.0));
                codec.counter(points);
            }
            Self::RoundEnded { winner } => describe_owner(winner, codec),
            Self::PickedUp { diver, pickup } => {
                codec.counter(diver);
                codec.whole(pickup);
            }
            Self::WaveBegan { wave } => codec.whole(wave),
            Self::WaveCleared { wave, bonus, restored } => {
                codec.flag(restored);
                codec.whole(wave);
                codec.counter(bonus);
            }
            Self::Marked { by, at, radius, seconds, lobbed } => {
                codec.counter(by);
                codec.point(at, COARSE_STEPS);
                [radius, seconds].into_iter().for_each(|amount| codec.amount(amount, COARSE_STEPS));
                codec.flag(lobbed);
            }
            Self::Blasted { at, radius } | Self::Shocked { at, radius } => {
                codec.point(at, COARSE_STEPS);
                codec.amount(radius, COARSE_STEPS);
            }
            Self::Called { scout: id, at } | Self::Bit { shark: id, at } => {
                codec.counter(id);
                codec.point(at, COARSE_STEPS);
            }
            Self::PhaseChanged { machine, phase } => {
                codec.counter(machine);
                codec.whole(phase);
            }
            Self::Started | Self::Sonar => {}
        }
    }
}

/// A tick or a count that may be absent.
fn describe_optional(count: &mut Option<u32>, codec: &mut Codec) {
    let pack = |count: Option<u32>| count.map_or(0, |count| count.saturating_add(1)).cast_signed();
    codec.cell(count, pack, |number| number.cast_unsigned().checked_sub(1));
}

fn describe_loadout(Loadout(bits): &mut Loadout, codec: &mut Codec) {
    let mut halves = [*bits as u32, (*bits >> 32) as u32];
    halves.iter_mut().for_each(|half| codec.counter(half));
    *bits = u64::from(halves[0]) | u64::from(halves[1]) << 32;
}

fn describe_slot(slot: &mut Option<u8>, codec: &mut Codec) {
    let unpack = |number: i32| u8::try_from(number.wrapping_sub(1)).ok();
    codec.cell(slot, |slot| slot.map_or(0, |slot| i32::from(slot) + 1), unpack);
}

fn describe_owner(player: &mut Option<PlayerId>, codec: &mut Codec) {
    let mut slot = player.map(|player| player.0);
    describe_slot(&mut slot, codec);
    *player = slot.map(PlayerId);
}
