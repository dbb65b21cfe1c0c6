//! Credits players with their kills, and with their time in hiding.

use hecs::{With, Without};

use crate::engine::ecs::{Signals, Tag, World};
use crate::game::components::{Body, Combatant, DiverState, Revealed};
use crate::game::content::modes::KillScore;
use crate::game::content::Content;
use crate::game::messages::{Damage, Destroyed, Event};
use crate::game::state::{Cover, MatchPhase, MatchState, Player, Players};
use crate::game::TICKS_PER_SECOND;

/// Everyone is told of the time in hiding, so it is brought up to date too seldom to say who is hiding now.
const HIDING_REPORT_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Counts each kill and death of this tick, and scores it as the mode says.
pub fn credit_kills(
    content: &Content,
    match_state: &MatchState,
    world: &World,
    signals: &mut Signals,
    players: &mut Players,
    events: &mut Vec<Event>,
) {
    for &mut Destroyed { damage, bounty } in signals.pending::<Destroyed>().filter(|hit| hit.damage.counts_as_kill) {
        let Damage { victim, source, weapon, ambush, from, at, .. } = damage;
        let points = match match_state.properties().kill_score {
            KillScore::Bounty => {
                content.difficulty_scale(match_state.difficulty).scale_score(if ambush { bounty * 2 } else { bounty })
            }
            KillScore::OnePoint => 1,
            KillScore::Nothing => 0,
        };
        if let Some(player) = players.owner_of(world, victim) {
            player.state.deaths += 1;
        }
        if let Some(Player { state, .. }) = players.owner_of(world, damage.killer()) {
            state.kills += 1;
            state.ambushes += u32::from(ambush);
            if ambush {
                state.longest_ambush = state.longest_ambush.max(from.distance(at).round() as u32);
            }
            state.score = state.score.saturating_add(points);
        }
        events.push(Event::Died { victim: Combatant::of(world, victim), killer: source, weapon, points, ambush });
    }
}

/// Times how long fish hide each diver. Divers are looked at once a second, in turn.
pub fn time_hiding(
    tick: u32,
    content: &Content,
    match_state: &MatchState,
    cover: &Cover,
    world: &mut World,
    players: &mut Players,
) {
    for Player { id, body, state, hidden_seconds: (now, longest), .. } in players.iter_mut() {
        if match_state.phase == MatchPhase::Playing && (tick + u32::from(id.0)).is_multiple_of(TICKS_PER_SECOND) {
            let body = body.and_then(|it| world.query_one::<Without<With<&Body, &DiverState>, &Tag<Revealed>>>(it));
            let is_hidden = body.is_some_and(|body| cover.conceals(body.chest(&content.diver.frame)));
            *now = if is_hidden { *now + 1 } else { 0 };
            *longest = (*longest).max(*now);
        }
        if tick.is_multiple_of(HIDING_REPORT_TICKS) || match_state.phase == MatchPhase::Over {
            state.longest_hidden = state.longest_hidden.max(*longest);
        }
    }
}
