//! Dealing a room's players into two teams.

use super::roster::Roster;
use crate::engine::random::Random;
use crate::game::components::Team;

/// Deals whose teams' strengths differ by no more than this beyond the fairest deal's count as equally fair.
const STRENGTH_TOLERANCE: f32 = 5.0;

/// Deals teams whose sizes differ by one at most, and whose strengths are as close as can be. Of the fair deals it
/// draws one that differs from the present, if there is one.
pub fn shuffle(roster: &mut Roster, random: &mut Random) {
    let strengths = Vec::from_iter(roster.players().map(|member| member.tally.strength()));
    // A deal has one bit for each member, which is set for the second team. Sixteen people have 12,870 deals.
    let everyone = (1_u32 << strengths.len()) - 1;
    let is_second = |deal: u32, index: usize| deal >> index & 1 == 1;
    let gap = |deal: u32| {
        let signed = strengths.iter().enumerate().map(|(index, &it)| if is_second(deal, index) { -it } else { it });
        signed.sum::<f32>().abs()
    };
    let mut deals = Vec::from_iter((0..=everyone).filter(|deal| deal.count_ones() as usize == strengths.len() / 2));
    let least_gap = deals.iter().map(|&deal| gap(deal)).fold(f32::INFINITY, f32::min);
    deals.retain(|&deal| gap(deal) <= least_gap + STRENGTH_TOLERANCE);

    let present: u32 =
        roster.players().enumerate().map(|(index, it)| u32::from(it.team == Team::Second) << index).sum();
    let is_new = |deal: &u32| *deal != present && *deal != everyone ^ present;
    if deals.iter().any(is_new) {
        deals.retain(is_new);
    }
    let Some(&deal) = deals.get(random.index(deals.len())) else { return };
    for (index, member) in roster.players_mut().enumerate() {
        member.team = Team::ALL[usize::from(is_second(deal, index))];
    }
}

/// Moves the latest arrivals to the smaller team, until the sizes differ by one at most.
pub fn even_out(roster: &mut Roster) {
    loop {
        let smaller = roster.smaller_team();
        let is_uneven = roster.team_size(smaller.other()) > roster.team_size(smaller) + 1;
        match roster.players_mut().filter(|member| member.team != smaller).last() {
            Some(member) if is_uneven => member.team = smaller,
            _ => return,
        }
    }
}
