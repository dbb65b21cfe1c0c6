//! The tags over bodies: divers' names, and machines' health and alert icons. Finding a distant foe is left to the fish.

use glam::{Vec2, Vec3};

use super::input::HudInput;
use super::style::{outlined_line, DANGER, SMALL};
use crate::engine::geometry::smoothstep;
use crate::game::components::{Mood, PlayerId};
use crate::game::messages::{EntityState, Event};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

/// A rival's name fades out between these distances, in metres.
const RIVAL_NAME_FADE: (f32, f32) = (9.0, 10.0);
/// A mate's name shrinks to their marker between these distances, in metres, unless the player looks at them.
const MATE_NAME_FADE: (f32, f32) = (18.0, 22.0);
/// The player looks at a mate whose tag is within this many dp of the crosshair.
const LOOK_RADIUS: f32 = 48.0;
/// A machine's marks fade out between these distances, in metres.
const MACHINE_MARK_FADE: (f32, f32) = (14.0, 32.0);
/// How long a body's tag shows at any distance after it has hit the player, or the player has hit it.
const AFTER_HIT_SECONDS: f32 = 1.5;
/// How long a machine that has found a diver shows its alert icon.
const ALERT_SECONDS: f32 = 1.6;

#[derive(Default)]
pub struct OverheadTags {
    /// The id of each body that has lately traded a hit with the player, and the seconds for which its tag still shows.
    recently_hit: Vec<(u32, f32)>,
}

impl OverheadTags {
    pub fn update(&mut self, input: &HudInput) {
        let frame = input.frame;
        self.recently_hit.iter_mut().for_each(|(_, seconds_left)| *seconds_left -= frame.seconds);
        self.recently_hit.retain(|&(_, seconds_left)| seconds_left > 0.0);
        for event in frame.events {
            let other = match *event {
                Event::Hit { attacker, victim, .. } if Some(attacker) == frame.own_body => victim,
                Event::Hit { attacker, victim, .. } if Some(victim) == frame.own_body => attacker,
                _ => continue,
            };
            self.recently_hit.retain(|&(id, _)| id != other);
            self.recently_hit.push((other, AFTER_HIT_SECONDS));
        }
    }

    pub fn paint(&self, input: &HudInput, painter: &mut Painter) {
        let (frame, eye) = (input.frame, input.camera.eye);
        let off_centre = |diver: &EntityState| {
            let place = input.on_screen(frame.eye_position(diver), painter.screen())?;
            Some((place.distance(painter.screen().center()), diver.id))
        };
        // The names of a distant squad would pile up, so only the one nearest to the crosshair counts as looked at.
        let mates =
            input.other_divers().filter(|&(_, player)| frame.snapshot.are_mates(input.local_player.player, player));
        let nearest =
            mates.filter_map(|(diver, _)| off_centre(diver)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        for entity in input.others_alive().filter(|entity| !input.is_subject(entity)) {
            let head = frame.eye_position(entity) + Vec3::Y * 0.62;
            let Some(place) = input.on_screen(head, painter.screen()) else { continue };
            let nearness = |(near, far): (f32, f32)| smoothstep(far, near, head.distance(eye));
            let opacity = |fade| nearness(fade).max(self.hit_freshness(entity));
            match entity.player {
                Some(player) if frame.snapshot.are_mates(input.local_player.player, player) => {
                    let looked_at =
                        smoothstep(LOOK_RADIUS, LOOK_RADIUS * 0.7, place.distance(painter.screen().center()))
                            * f32::from(nearest == Some(entity.id));
                    paint_mate(input, player, place, nearness(MATE_NAME_FADE).max(looked_at), painter);
                }
                Some(player) if opacity(RIVAL_NAME_FADE) > 0.0 && is_in_sight(input, entity) => {
                    painter.opacity = opacity(RIVAL_NAME_FADE);
                    paint_name(input, player, place, painter);
                }
                None if opacity(MACHINE_MARK_FADE) > 0.0 && is_in_sight(input, entity) => {
                    painter.opacity = opacity(MACHINE_MARK_FADE);
                    paint_machine_marks(input, entity, place, painter);
                }
                _ => {}
            }
            painter.opacity = 1.0;
        }
    }

    /// Falls from 1 to 0 as the time after a hit runs out.
    fn hit_freshness(&self, entity: &EntityState) -> f32 {
        let hit = self.recently_hit.iter().find(|&&(id, _)| id == entity.id);
        hit.map_or(0.0, |&(_, seconds_left)| smoothstep(0.0, 0.4, seconds_left))
    }
}

fn is_in_sight(input: &HudInput, entity: &EntityState) -> bool {
    let (frame, eye) = (input.frame, input.camera.eye);
    frame.snapshot.is_seen(entity, eye, frame.content, frame.level) && frame.fade_into_hiding(entity, 1.0, eye) > 0.5
}

/// Paints a mate's tag, which shows through fish and rock. Only a mate's has a pointer under it.
fn paint_mate(input: &HudInput, player: PlayerId, place: Vec2, name_opacity: f32, painter: &mut Painter) {
    let pointer = [Vec2::new(-4.5, -3.0), Vec2::ZERO, Vec2::new(4.5, -3.0)].map(|corner| place + corner);
    outlined_line(painter, &pointer, 2.0, FOAM, 0.9);
    let above = place - Vec2::Y * 15.0;
    painter.opacity = 1.0 - name_opacity;
    input.livery(player).paint_marker(above + Vec2::Y * 2.0, 4.5, painter);
    if name_opacity > 0.0 {
        painter.opacity = name_opacity;
        paint_name(input, player, above, painter);
    }
}

fn paint_name(input: &HudInput, player: PlayerId, place: Vec2, painter: &mut Painter) {
    let width = painter.measure(input.player_name(player), SMALL);
    painter.rounded(Rect::around(place, Vec2::new(width + 30.0, 20.0)), 10.0, DUSK.fade(0.5));
    painter.world_text(input.player_name(player), place + Vec2::X * 7.0, SMALL.align(Align::Center));
    input.livery(player).paint_marker(place - Vec2::X * (width / 2.0 + 3.0), 4.0, painter);
}

/// Paints a machine's health bar, its twist and its alert icon.
fn paint_machine_marks(input: &HudInput, entity: &EntityState, place: Vec2, painter: &mut Painter) {
    if entity.as_crate(input.frame.content).is_some() {
        return;
    }
    if entity.health < 1.0 {
        let mut bar = Rect::around(place, Vec2::new(36.0, 4.0));
        painter.rounded(bar.grow(1.0), 3.0, DUSK.fade(0.6));
        painter.rounded(bar.cut_left(36.0 * entity.health.max(0.1)), 2.0, FOAM);
    }
    if let Some(twist) = entity.elite {
        let (title, style) = (input.strings.get(twist.title_key()).to_uppercase(), SMALL.bold().color(twist.color()));
        let (middle, width) = (place - Vec2::Y * 40.0, painter.measure(&title, style));
        painter.rounded(Rect::around(middle, Vec2::new(width + 16.0, 18.0)), 9.0, DUSK.fade(0.65));
        painter.world_text(&title, middle, style.align(Align::Center));
    }
    let seconds = input.entities.mood_seconds(entity);
    let (sign, color) = match entity.mood {
        Mood::Suspicious => ("?", AMBER),
        // The icon stays for colour-blind players: without it, only the lamp's colour tells a hunting machine from a
        // calm one.
        Mood::Hunting if painter.accessibility.safe_marks => ("!", FOAM),
        Mood::Hunting if seconds < ALERT_SECONDS => ("!", DANGER),
        _ => return,
    };
    let (middle, radius) = (place - Vec2::Y * 17.0, 10.0 + 5.0 * smoothstep(0.25, 0.0, seconds));
    for (radius, color) in [(radius + 1.5, DUSK.fade(0.6)), (radius, color)] {
        if painter.accessibility.safe_marks && entity.mood == Mood::Hunting {
            painter
                .polygon(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| middle + out * radius * 1.25), color);
        } else {
            painter.disc(middle, radius, color);
        }
    }
    painter.world_text(sign, middle, TextStyle::new(15.0).bold().color(ABYSS).align(Align::Center));
}
