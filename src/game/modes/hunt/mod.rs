//! Hunt: hide and seek among the schools, in rounds. Whoever is caught joins the hunters.
//!
//! A round's countdown is the hiders' head start. The hunters have no body until it ends, so they are told of nobody.

mod pearls;
mod sides;
mod wading;

use self::pearls::Pearls;
use self::sides::Sides;
use super::context::ModeContext;
use super::game_mode::GameMode;
use super::restock::restock_lures;
use super::resumption::Resumption;
use super::{contest, exposure};
use crate::game::components::{DiverState, Exposure, Kit, PlayerId, Role, Team, MAX_PLAYERS};
use crate::game::content::modes::{HuntConfig, HunterConfig};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::state::{EndReason, HuntState, MatchPhase, MatchState, ModeState, Player, Winner};
use crate::game::systems::spawn_points::SpawnRules;
use crate::game::{ticks, TICKS_PER_SECOND};

/// A round waits for one hider and one hunter.
const DIVERS_NEEDED: usize = 2;

pub struct Hunt {
    config: HuntConfig,
    state: HuntState,
    kits: [Kit; 2],
    sides: Sides,
    pearls: Pearls,
    /// The hider who was caught most recently in this round.
    last_caught: Option<PlayerId>,
    /// For how many ticks of this round nobody has been caught, and no sonar has sounded.
    quiet_ticks: u32,
    /// By slot, how many ticks a hunter has waited for their next shell.
    shell_waits: [u32; MAX_PLAYERS],
}

impl GameMode for Hunt {
    fn countdown_seconds(&self) -> f32 {
        self.config.hide_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        SpawnRules { gathers_teams: false, kits: self.kits, ..SpawnRules::apart(self.config.spawn_distance, 0.0) }
    }

    fn state(&self) -> ModeState {
        ModeState::Hunt(self.state)
    }

    /// Everyone keeps their side. Bodies start afresh, so the hiders get their head start again before the rest of an
    /// undecided round.
    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        let ModeState::Hunt(old) = from.old.mode else { return };
        self.state = HuntState {
            round: old.round.clamp(1, self.config.rounds),
            rounds: self.config.rounds,
            elapsed_seconds: old.elapsed_seconds.min(self.config.seconds - 1),
            last_hider: None,
            ..old
        };
        self.thin_schools();
        self.sides.keep_those_rejoining();
        if from.old.phase == MatchPhase::RoundOver {
            let deadline = from.deadline_within(self.config.rest_seconds);
            *match_state =
                MatchState { phase: MatchPhase::RoundOver, deadline, winner: from.old.winner, ..*match_state };
            self.state.last_hider = old.last_hider;
        }
    }

    fn update(&mut self, context: &mut ModeContext) {
        let phase = context.match_state.phase;
        let is_fresh_round = phase == MatchPhase::Countdown && self.state.elapsed_seconds == 0;
        self.sides.place_newcomers(context, if is_fresh_round { Team::HIDERS } else { Team::HUNTERS });
        self.restock(context);
        wading::update(context);
        match phase {
            MatchPhase::Countdown => self.let_hide(context),
            MatchPhase::Playing => self.play_round(context),
            _ if context.tick < context.match_state.deadline => {}
            _ if self.state.round >= self.config.rounds => {
                context.end_match(EndReason::TimeUp, contest::leader(context))
            }
            _ => self.set_up_round(context),
        }
    }
}

impl Hunt {
    pub fn new(config: &HuntConfig, content: &Content, level: &Level) -> Self {
        let hider =
            Kit { role: Role::Hider, only_weapon: Some((0, 0)), lures: Some(config.hiders.lures), ..Kit::default() };
        Self {
            config: config.clone(),
            // Starting after the first slot lets a lone person hide in their first round.
            state: HuntState { round: 1, rounds: config.rounds, next_hunter: 1, ..HuntState::default() },
            kits: [hider, hunter_kit(&config.hunters, content)],
            sides: Sides::default(),
            pearls: Pearls::new(&config.pearls, level),
            last_caught: None,
            quiet_ticks: 0,
            shell_waits: [0; MAX_PLAYERS],
        }
    }

    fn let_hide(&mut self, context: &mut ModeContext) {
        sides::pick_first_hunters(context, self.config.divers_per_hunter, &mut self.state.next_hunter);
        contest::schedule_respawns(context, self.config.respawn_seconds);
        let play_ticks = (self.config.seconds - self.state.elapsed_seconds) * TICKS_PER_SECOND;
        contest::count_down(context, self.config.hide_seconds, DIVERS_NEEDED, play_ticks);
        let has_begun = context.match_state.phase == MatchPhase::Playing;
        sides::hold_hunters(context, if has_begun { context.tick } else { context.match_state.deadline });
        if has_begun && self.state.elapsed_seconds == 0 {
            let hiders = context.players.on_team(Team::HIDERS).count() as u32;
            self.state.hiders_fielded = self.state.hiders_fielded.saturating_add(hiders);
        }
    }

    fn play_round(&mut self, context: &mut ModeContext) {
        self.convert_caught(context);
        self.sides.replace_absent_side(context, &mut self.state.next_hunter);
        contest::schedule_respawns(context, self.config.respawn_seconds);
        exposure::mark_hiders_in_the_open(context, self.config.hiders.bubble_seconds);
        self.break_lull(context);
        self.pearls.update(context);

        let ticks_left = context.match_state.deadline.saturating_sub(context.tick);
        if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
            self.state.elapsed_seconds += 1;
            self.thin_schools();
            let hiders = award_hiders(context, self.config.hiders.points_per_second);
            self.state.hider_seconds = self.state.hider_seconds.saturating_add(hiders);
        }
        if ticks_left == 0 || context.players.on_team(Team::HIDERS).next().is_none() {
            self.end_round(context);
        }
    }

    /// Marks every hider once the hunters have long found nobody. The mark drains as any other does.
    fn break_lull(&mut self, context: &mut ModeContext) {
        self.quiet_ticks += 1;
        // A lone hunter needs the help most, and the last hider of many needs the quiet.
        let hunters = context.players.on_team(Team::HUNTERS).count().max(1) as u32;
        if self.quiet_ticks < ticks(self.config.sonar_seconds) * hunters {
            return;
        }
        self.quiet_ticks = 0;
        context.events.push(Event::Sonar);
        let divers = context.world.query::<(&DiverState, &mut Exposure)>();
        for (_, exposure) in divers.filter(|(state, _)| state.role == Role::Hider) {
            *exposure = Exposure::MARKED;
        }
    }

    fn thin_schools(&mut self) {
        let progress = self.state.elapsed_seconds as f32 / self.config.seconds as f32;
        self.state.thinning_percent = (self.config.thinning * progress * 100.0) as u8;
    }

    /// Moves each hider who has just died to the hunters, and pays the hunter who caught them in points and shells.
    fn convert_caught(&mut self, context: &mut ModeContext) {
        for event in context.events.iter() {
            let &Event::Died { victim, killer, .. } = event else { continue };
            let hider = victim.player.and_then(|id| context.players.get_mut(id));
            let Some(hider) = hider.filter(|player| player.state.team == Some(Team::HIDERS)) else { continue };
            (hider.state.team, self.last_caught) = (Some(Team::HUNTERS), Some(hider.id));
            self.quiet_ticks = 0;
            if let Some(Player { state, body, .. }) = killer.player.and_then(|id| context.players.get_mut(id)) {
                state.score = state.score.saturating_add(self.config.hunters.catch_points);
                if let Some(diver) = body.and_then(|body| context.world.query_one::<&mut DiverState>(body)) {
                    diver.ammo[usize::from(diver.weapon)].magazine = self.config.hunters.shells;
                }
            }
        }
    }

    fn restock(&mut self, context: &mut ModeContext) {
        let HuntConfig { hiders, hunters, .. } = &self.config;
        for (id, state) in context.world.query::<(&PlayerId, &mut DiverState)>() {
            if state.role == Role::Hider {
                restock_lures(state, context.tick, hiders.lures, hiders.lure_seconds);
                continue;
            }
            restock_lures(state, context.tick, 1, hunters.pulse_seconds);
            let (shells, wait) =
                (&mut state.ammo[usize::from(state.weapon)].magazine, &mut self.shell_waits[usize::from(id.0)]);
            *wait = if *shells < hunters.shells { *wait + 1 } else { 0 };
            if *wait >= ticks(hunters.shell_seconds) {
                (*shells, *wait) = (*shells + 1, 0);
            }
        }
    }

    fn end_round(&mut self, context: &mut ModeContext) {
        let survivors = context.players.on_team(Team::HIDERS).filter(|hider| !hider.is_away());
        let best = survivors.max_by_key(|hider| hider.state.score).map(|hider| hider.id);
        let team = if best.is_some() { Team::HIDERS } else { Team::HUNTERS };
        self.state.last_hider = best.or(self.last_caught);
        award_hiders(context, self.config.hiders.survival_points);
        for (state, exposure) in context.world.query::<(&mut DiverState, &mut Exposure)>() {
            (exposure.is_marked, state.exposure_percent) = (state.role == Role::Hider, 0);
        }
        context.players.iter_mut().for_each(|player| player.state.respawn_tick = None);
        self.pearls.clear(context);

        let (winner, state) = (Some(Winner::Team(team)), &mut *context.match_state);
        state.team_scores.iter_mut().for_each(|rounds_won| rounds_won[team.index()] += 1);
        (state.phase, state.deadline) = (MatchPhase::RoundOver, context.tick + ticks(self.config.rest_seconds));
        state.winner = winner;
        context.events.push(Event::RoundEnded { winner });
    }

    fn set_up_round(&mut self, context: &mut ModeContext) {
        let round = self.state.round + 1;
        self.state = HuntState { round, elapsed_seconds: 0, thinning_percent: 0, last_hider: None, ..self.state };
        (self.last_caught, self.quiet_ticks) = (None, 0);
        for Player { state, .. } in context.players.iter_mut() {
            (state.team, state.respawn_tick) = (Some(Team::HIDERS), Some(context.tick));
        }
        let deadline = context.tick + ticks(self.config.hide_seconds);
        *context.match_state =
            MatchState { phase: MatchPhase::Countdown, deadline, winner: None, ..*context.match_state };
        self.let_hide(context);
    }
}

fn hunter_kit(config: &HunterConfig, content: &Content) -> Kit {
    let slots = content.diver.slots();
    let slot = (0..slots).find(|&slot| content.diver.weapon(slot).name == config.weapon).unwrap_or(slots - 1);
    Kit {
        role: Role::Hunter,
        only_weapon: Some((slot, config.shells)),
        lures: Some(1),
        gadget: content.blueprints.named(&config.pulse).map(|pulse| pulse.id),
        damage_scale: config.damage,
        scare_scale: config.run_scare,
        ..Kit::default()
    }
}

/// Gives `points` to each hider who is present, and returns how many they are.
fn award_hiders(context: &mut ModeContext, points: u32) -> u32 {
    let mut count = 0;
    for Player { state, .. } in context.players.iter_mut() {
        if state.team == Some(Team::HIDERS) && !state.is_away {
            (state.score, count) = (state.score.saturating_add(points), count + 1);
        }
    }
    count
}
