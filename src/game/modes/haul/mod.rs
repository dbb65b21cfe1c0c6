//! Haul: two teams carry one strongbox from the middle to their own diving bell.
//!
//! Play never stops. The box is an entity while it lies or flies, and a diver's `Role` while it is carried.

mod passing;
mod sites;

use glam::Vec3;
use hecs::With;

use self::sites::Sites;
use super::contest;
use super::context::ModeContext;
use super::game_mode::GameMode;
use super::restock::restock_lures;
use super::resumption::Resumption;
use crate::engine::ecs::Handle;
use crate::game::components::{
    is_alive, Allegiance, Bell, Body, DiverState, Exposure, Frame, Kit, PlayerId, Release, Role, Strongbox, Team,
};
use crate::game::content::modes::HaulConfig;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Event, StrongboxAction};
use crate::game::state::{EndReason, HaulState, MatchPhase, MatchState, ModeState};
use crate::game::systems::spawn_points::{drop_point, SpawnRules};
use crate::game::{ticks, TICKS_PER_SECOND};

/// A new box sinks from this many metres above the floor.
const DROP_HEIGHT: f32 = 8.0;
/// Whoever lets go of the box cannot take it again for this long, so that throwing it ahead is no faster than a creep.
const RETAKE_SECONDS: f32 = 4.0;
/// A new carrier cannot let go for this long, so that a shot that was meant for a rival is no pass.
const GRIP_SECONDS: f32 = 0.5;
/// A carrier is marked after this long out of cover, so that the mark does not flicker at a school's edge.
const MARK_SECONDS: f32 = 0.8;

pub struct Haul {
    config: HaulConfig,
    sites: Sites,
    whereabouts: Whereabouts,
    /// The team that last held this box, and the tick from which it has.
    possession: Option<(Team, u32)>,
    has_bells: bool,
}

#[derive(Clone, Copy)]
enum Whereabouts {
    /// A new box arrives at this tick.
    Due(u32),
    /// The box has lain or flown since this tick. `released_by` let go of it then.
    Loose {
        since: u32,
        released_by: Option<PlayerId>,
    },
    Carried(Carrier),
}

#[derive(Clone, Copy)]
struct Carrier {
    player: PlayerId,
    team: Team,
    diver: Handle,
    /// The diver's body in the last tick, which outlasts a player who leaves.
    body: Body,
}

impl GameMode for Haul {
    fn countdown_seconds(&self) -> f32 {
        self.config.countdown_seconds
    }

    fn spawn_rules(&self) -> SpawnRules {
        let kit = Kit { follow_seconds: self.config.follow_seconds, ..Kit::default() };
        let rules = SpawnRules::apart(self.config.spawn_distance, self.config.shield_seconds);
        SpawnRules { line_ups: Some((self.sites.bells, self.sites.middle)), kits: [kit; 2], ..rules }
    }

    fn state(&self) -> ModeState {
        ModeState::Haul(match self.whereabouts {
            Whereabouts::Due(tick) => HaulState { carrier: None, next_box_tick: Some(tick) },
            Whereabouts::Loose { .. } => HaulState::default(),
            Whereabouts::Carried(carrier) => HaulState { carrier: Some(carrier.player), next_box_tick: None },
        })
    }

    /// The deliveries and the clock stand. A new box comes after the usual wait, in which everyone can reconnect.
    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState) {
        contest::resume_clock(from, match_state, self.config.countdown_seconds, self.config.seconds);
        self.whereabouts = Whereabouts::Due(from.tick + ticks(self.config.box_seconds));
    }

    fn update(&mut self, context: &mut ModeContext) {
        self.place_bells(context);
        let release = context.signals.receive::<Release>();
        match self.whereabouts {
            Whereabouts::Due(tick) if context.tick < tick => {}
            Whereabouts::Due(_) => self.sink_box(context, StrongboxAction::Arrived),
            Whereabouts::Loose { since, released_by } => self.watch_loose_box(context, since, released_by),
            Whereabouts::Carried(carrier) => self.watch_carrier(context, carrier, release),
        }
        if context.match_state.phase == MatchPhase::Countdown {
            contest::count_down(context, self.config.countdown_seconds, 1, self.config.seconds * TICKS_PER_SECOND);
        } else if contest::is_score_limit_reached(context) {
            context.end_match(EndReason::ScoreReached, contest::leader(context));
        } else if context.tick >= context.match_state.deadline {
            context.end_match(EndReason::TimeUp, contest::leader(context));
        } else {
            contest::schedule_respawns(context, self.config.respawn_seconds);
            for state in context.world.query::<&mut DiverState>() {
                restock_lures(state, context.tick, context.content.diver.abilities.lures, self.config.lure_seconds);
            }
        }
    }
}

impl Haul {
    pub fn new(config: &HaulConfig, content: &Content, level: &Level) -> Self {
        let sites = Sites::of(level, &content.diver.frame);
        Self { config: config.clone(), sites, whereabouts: Whereabouts::Due(0), possession: None, has_bells: false }
    }

    fn place_bells(&mut self, context: &mut ModeContext) {
        let is_due = !std::mem::replace(&mut self.has_bells, true);
        if let Some(bell) = is_due.then(|| context.content.blueprints.named(&self.config.bell)).flatten() {
            let parts = |team: Team| (Body::at(self.sites.bells[team.index()], 0.0), Allegiance(Some(team)));
            context.changes.spawn_batch(bell, Team::ALL.map(parts));
        }
    }

    fn sink_box(&mut self, context: &mut ModeContext, action: StrongboxAction) {
        self.possession = None;
        self.spawn_box(context, Body::at(drop_point(context.level, self.sites.middle, DROP_HEIGHT), 0.0), action, None);
    }

    fn spawn_box(&mut self, context: &mut ModeContext, body: Body, action: StrongboxAction, player: Option<PlayerId>) {
        if let Some(blueprint) = context.content.blueprints.named(&self.config.strongbox) {
            context.changes.spawn(blueprint, (body,));
        }
        self.whereabouts = Whereabouts::Loose { since: context.tick, released_by: player };
        context.events.push(Event::Strongbox { action, player });
    }

    /// Gives the box to the nearest diver in reach, or sends it back to the middle if it has lain too long elsewhere.
    fn watch_loose_box(&mut self, context: &mut ModeContext, since: u32, released_by: Option<PlayerId>) {
        let found = context.world.query::<(&Handle, &Body, &Strongbox)>().next();
        let Some((&entity, &Body { position, .. }, &Strongbox { reach, .. })) = found else { return };
        let barred = released_by.filter(|_| context.tick < since + ticks(RETAKE_SECONDS));
        let is_playing = context.match_state.phase == MatchPhase::Playing;
        let candidates =
            context.players.iter().filter(|player| is_playing && Some(player.id) != barred && !player.is_away());
        let in_reach = candidates.filter_map(|player| {
            let diver = player.body.filter(|&diver| is_alive(context.world, diver))?;
            let body = context.world.copied::<Body>(diver)?;
            let gap = body.position.distance(position).min(body.chest(&context.content.diver.frame).distance(position));
            (gap < reach).then_some((gap, Carrier { player: player.id, team: player.state.team?, diver, body }))
        });
        if let Some((_, carrier)) = in_reach.min_by(|a, b| a.0.total_cmp(&b.0)) {
            context.changes.despawn(entity);
            self.hand_to(context, carrier);
        } else if self.possession.is_some() && context.tick >= since + ticks(self.config.return_seconds) {
            context.changes.despawn(entity);
            self.sink_box(context, StrongboxAction::Returned);
        }
    }

    fn hand_to(&mut self, context: &mut ModeContext, carrier: Carrier) {
        if let Some((state, exposure)) = context.world.query_one::<(&mut DiverState, &mut Exposure)>(carrier.diver) {
            (state.role, state.cooldown_left, state.shielded_until) = (Role::Carrier, GRIP_SECONDS, 0);
            *exposure = Exposure::MARKED;
        }
        self.possession =
            self.possession.filter(|&(team, _)| team == carrier.team).or(Some((carrier.team, context.tick)));
        self.whereabouts = Whereabouts::Carried(carrier);
        context.events.push(Event::Strongbox { action: StrongboxAction::Taken, player: Some(carrier.player) });
    }

    fn watch_carrier(&mut self, context: &mut ModeContext, mut carrier: Carrier, release: Option<Release>) {
        carrier.body = context.world.copied(carrier.diver).unwrap_or(carrier.body);
        self.whereabouts = Whereabouts::Carried(carrier);
        let is_in_play = is_alive(context.world, carrier.diver)
            && context
                .players
                .get(carrier.player)
                .is_some_and(|player| !player.is_away() && player.state.respawn_tick.is_none());
        let radius = context.content.component::<Bell>(&self.config.bell).map_or(0.0, |bell| bell.radius);
        let hands = carrier.body.chest(&context.content.diver.frame);
        if !is_in_play || release.is_some() {
            let (action, velocity) = match release {
                Some(Release::Pass) => (StrongboxAction::Passed, self.pass_velocity(context, &carrier, hands)),
                _ => (StrongboxAction::Dropped, Vec3::ZERO),
            };
            unburden(context, carrier.diver);
            self.spawn_box(
                context,
                Body { velocity, ..Body::at(hands, carrier.body.yaw) },
                action,
                Some(carrier.player),
            );
        } else if carrier.body.position.distance(self.sites.bells[carrier.team.index()]) < radius {
            self.deliver(context, &carrier);
        } else if let Some(exposure) = context.world.query_one::<&mut Exposure>(carrier.diver) {
            let held_ticks = self.possession.map_or(0, |(_, since)| context.tick - since);
            let is_hidden = held_ticks < ticks(self.config.hidden_carry_seconds) && context.cover.conceals(hands);
            exposure.update(!is_hidden, MARK_SECONDS);
        }
    }

    fn pass_velocity(&self, context: &mut ModeContext, carrier: &Carrier, hands: Vec3) -> Vec3 {
        let (content, name) = (context.content, &self.config.strongbox);
        let Some((strongbox, frame)) = content.component::<Strongbox>(name).zip(content.component::<Frame>(name))
        else {
            return Vec3::ZERO;
        };
        let divers = context.world.query::<With<(&Handle, &Body, &Allegiance), &DiverState>>();
        let mates = divers.filter(|&(&diver, _, side)| diver != carrier.diver && side.0 == Some(carrier.team));
        let chests = mates.map(|(_, body, _)| (body.chest(&content.diver.frame), body.velocity));
        passing::pass_velocity((&carrier.body, hands), chests, strongbox, frame.gravity)
    }

    fn deliver(&mut self, context: &mut ModeContext, carrier: &Carrier) {
        unburden(context, carrier.diver);
        context.match_state.team_scores.iter_mut().for_each(|scores| scores[carrier.team.index()] += 1);
        if let Some(player) = context.players.get_mut(carrier.player) {
            player.state.score = player.state.score.saturating_add(self.config.delivery_points);
        }
        self.whereabouts = Whereabouts::Due(context.tick + ticks(self.config.box_seconds));
        context.events.push(Event::Strongbox { action: StrongboxAction::Delivered, player: Some(carrier.player) });
    }
}

/// Gives a former carrier their weapons back, and takes their mark away.
fn unburden(context: &mut ModeContext, diver: Handle) {
    if let Some((state, exposure)) = context.world.query_one::<(&mut DiverState, &mut Exposure)>(diver) {
        (state.role, *exposure) = (Role::Armed, Exposure::default());
    }
}
