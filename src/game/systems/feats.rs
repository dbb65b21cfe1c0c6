//! Judges the feats that challenges count. Nothing here changes the match.

use crate::engine::ecs::{Handle, Signals, Tag, World};
use crate::game::components::{
    is_alive, Body, Combatant, DiverState, Frame, HitZone, Phases, PlayerId, Revealed, Role, SchoolState,
    SharkBlackboard, MAX_PLAYERS,
};
use crate::game::messages::{Damage, Destroyed, Event, Feat, FeatKind, StrongboxAction, Wounded};
use crate::game::rules::visibility::is_discernible;
use crate::game::state::{Cover, MatchState, Player, Players};

/// A school counts as a bait ball from this far into forming one.
const BAIT_BALL: f32 = 0.3;

/// The feats of one tick, each with its player. Bots have none.
pub struct FeatLog {
    feats: Vec<(PlayerId, Feat)>,
    /// By slot, the seconds in hiding as of the last tick.
    hidden_seconds: [u32; MAX_PLAYERS],
}

impl Default for FeatLog {
    fn default() -> Self {
        Self { feats: Vec::with_capacity(128), hidden_seconds: Default::default() }
    }
}

impl FeatLog {
    pub fn feats(&self) -> &[(PlayerId, Feat)] {
        &self.feats
    }

    fn add(&mut self, player: Option<&Player>, feat: Feat) {
        self.feats.extend(player.filter(|player| !player.is_bot()).map(|player| (player.id, feat)));
    }

    fn add_for_all(&mut self, players: &Players, feat: Feat) {
        for player in players.iter().filter(|player| !player.is_away()) {
            self.add(Some(player), feat);
        }
    }
}

/// Begins the tick's log with the feats of its hits and kills. It runs before their shots open holes in the schools.
pub fn judge_hits(
    match_state: &MatchState,
    cover: &Cover,
    world: &World,
    signals: &mut Signals,
    players: &Players,
    log: &mut FeatLog,
) {
    log.feats.clear();
    // Nobody can lose the tutorial, and its machines are set up to be killed.
    if match_state.mode.tutorial().is_some() {
        return;
    }
    let author = |damage: &Damage| players.get(world.copied(damage.killer())?);
    let on =
        |damage: &Damage, kind| Feat { victim: Some(Combatant::of(world, damage.victim).blueprint), ..Feat::new(kind) };
    for Wounded(damage) in signals.pending::<Wounded>().filter(|Wounded(hit)| is_blind(hit, cover, world)) {
        log.add(author(damage), on(damage, FeatKind::BlindHit));
    }
    for Destroyed { damage, .. } in signals.pending::<Destroyed>().filter(|hit| hit.damage.counts_as_kill) {
        let mut bait_balls =
            cover.schools.iter().filter(|school| school.ball > BAIT_BALL && is_lured(school.id, world));
        let kinds = [
            (FeatKind::Kill, true),
            (FeatKind::Ambush, damage.ambush),
            (FeatKind::BaitBallAmbush, damage.ambush && bait_balls.any(|school| school.is_within(0.0, damage.from))),
            (FeatKind::WeakPointKill, damage.zone == HitZone::Weak),
            (FeatKind::EliteKill, Combatant::of(world, damage.victim).elite.is_some()),
            (FeatKind::BlindHit, is_blind(damage, cover, world)),
            (FeatKind::SharkKill, world.has::<SharkBlackboard>(damage.attacker)),
        ];
        for (kind, _) in kinds.into_iter().filter(|&(_, is_done)| is_done) {
            log.add(author(damage), on(damage, kind));
        }
        if damage.ambush {
            let amount = damage.from.distance(damage.at).round() as u32;
            log.add(author(damage), Feat { amount, ..on(damage, FeatKind::AmbushRange) });
        }
        if world.has::<Phases>(damage.victim) {
            log.add_for_all(players, on(damage, FeatKind::Boss));
        }
    }
}

/// Whether a lure holds the school with this id, and not a machine.
fn is_lured(school: u32, world: &World) -> bool {
    world
        .query_shared::<(&Handle, &SchoolState)>()
        .iter()
        .any(|(handle, state)| handle.id() == school && state.bait.is_some())
}

/// Adds the feats that the mode has announced in this tick, and each new second in hiding.
pub fn judge_events(match_state: &MatchState, world: &World, players: &Players, events: &[Event], log: &mut FeatLog) {
    if match_state.mode.tutorial().is_some() {
        return;
    }
    for event in events {
        match *event {
            Event::WaveCleared { wave, .. } => {
                log.add_for_all(players, Feat { amount: wave.into(), ..Feat::new(FeatKind::Wave) })
            }
            Event::Revived { by, .. } => log.add(players.get(by), Feat::new(FeatKind::Revive)),
            Event::Salvaged { player, gold: true, .. } => log.add(players.get(player), Feat::new(FeatKind::GoldCrate)),
            Event::Strongbox { action: StrongboxAction::Delivered, player: Some(player) } => {
                log.add(players.get(player), Feat::new(FeatKind::Delivery))
            }
            Event::RoundEnded { .. } => {
                for hider in players.iter().filter(|player| is_free_hider(player, world)) {
                    log.add(Some(hider), Feat::new(FeatKind::Outlast));
                }
            }
            _ => {}
        }
    }
    for player in players.iter() {
        let (amount, _) = player.hidden_seconds;
        if std::mem::replace(&mut log.hidden_seconds[usize::from(player.id.0)], amount) < amount {
            log.add(Some(player), Feat { amount, ..Feat::new(FeatKind::Hidden) });
        }
    }
}

/// Whether a diver's weapon has hit a foe who is in a school, and whom the diver cannot make out.
fn is_blind(damage: &Damage, cover: &Cover, world: &World) -> bool {
    let is_foe = damage.weapon.is_some() && damage.counts_as_kill && !world.has::<SharkBlackboard>(damage.victim);
    let victim = world.copied::<Body>(damage.victim).zip(world.copied::<Frame>(damage.victim)).filter(|_| is_foe);
    victim.map(|(body, frame)| body.chest(&frame)).is_some_and(|chest| {
        cover.is_among_fish(chest)
            && !is_discernible(cover, damage.from, chest, world.has::<Tag<Revealed>>(damage.victim))
    })
}

fn is_free_hider(player: &Player, world: &World) -> bool {
    let diver = player.body.filter(|&diver| is_alive(world, diver)).and_then(|diver| world.copied::<DiverState>(diver));
    diver.is_some_and(|diver| diver.role == Role::Hider)
}
