//! What a client knows of the match at one tick.

use glam::Vec3;

use super::body::{Body, Frame};
use super::content::Content;
use super::crates::{self, Crate};
use super::diver::{Revealed, Suit};
use super::health::{Health, Staggered};
use super::level::Level;
use super::machines::{Blackboard, Intent, Mind, Mood, Stance};
use super::modes::Standing;
use super::pickups::Taken;
use super::players::{Player, PlayerId, Tally};
use super::schools::Cover;
use super::shark::Instinct;
use super::upgrades::Perks;
use super::weapons::{Hull, Target};
use super::Game;
use crate::engine::ecs::{BlueprintId, Handle, Tag};

/// A body as anyone may see it: a diver, a machine, a shark, a crate, a wreck, a pickup, a lure or a charge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    /// The entity's id.
    pub id: u32,
    /// What it is.
    pub blueprint: BlueprintId,
    /// Its feet.
    pub position: Vec3,
    /// Where it faces.
    pub yaw: f32,
    /// How far up it looks.
    pub pitch: f32,
    /// The share of its health that is left; 0 for whatever does not live.
    pub health: f32,
    /// What it is doing.
    pub stance: Stance,
    /// A machine's state of mind.
    pub mood: Mood,
    /// Which of a boss's weak points are open, from 0 to 2.
    pub phase: u8,
    /// Whether it is an animal, which takes no side. Its mood is `Hunting` only while it goes for a diver.
    pub neutral: bool,
    /// Whether it shows through any cover.
    pub revealed: bool,
    /// Whether it is a diver whom nothing can hurt yet.
    pub shielded: bool,
    /// Whether it is a crate that one more hit breaks, or has broken.
    pub small: bool,
    /// Whose it is, if a diver.
    pub player: Option<PlayerId>,
    /// The slot of a diver's weapon.
    pub weapon: u8,
}

impl Figure {
    /// What kind of crate it is, if it is one.
    pub fn as_crate<'a>(&self, content: &'a Content) -> Option<&'a Crate> {
        content.component_of(self.blueprint)
    }

    /// What its hull and its model are scaled by.
    pub fn scale(&self, content: &Content) -> f32 {
        self.as_crate(content).filter(|_| self.small).map_or(1.0, |kind| kind.small_scale)
    }

    /// Its hull, if it has one.
    pub fn target<'a>(&self, content: &'a Content) -> Option<Target<'a>> {
        let hull = content.component_of::<Hull>(self.blueprint)?;
        Some(Target {
            id: self.id,
            hull,
            position: self.position,
            yaw: self.yaw,
            scale: self.scale(content),
            phase: self.phase,
        })
    }

    /// Where others look for it.
    pub fn chest(&self, content: &Content) -> Vec3 {
        let frame = content.component_of::<Frame>(self.blueprint);
        frame.map_or(self.position, |frame| frame.chest_above(self.position))
    }
}

/// What a player knows of their own living diver, exactly, so that prediction can resume from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnDiver {
    /// The entity's id.
    pub id: u32,
    /// Its place and motion.
    pub body: Body,
    /// Its boost and weapons.
    pub suit: Suit,
    /// The points that are left, rounded up.
    pub health: u16,
}

/// The part of the match that is the same for every client.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The tick at whose end it was taken.
    pub tick: u32,
    /// The mode, its clock and its outcome.
    pub standing: Standing,
    /// In order of slot.
    pub tallies: Vec<(PlayerId, Tally)>,
    /// In order of id.
    pub figures: Vec<Figure>,
    /// The schools and their holes.
    pub cover: Cover,
}

impl Snapshot {
    /// The figure with this id.
    pub fn figure(&self, id: u32) -> Option<&Figure> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok().map(|index| &self.figures[index])
    }

    /// One player's tally.
    pub fn tally(&self, player: PlayerId) -> Tally {
        self.tallies.iter().find(|(id, _)| *id == player).map(|&(_, tally)| tally).unwrap_or_default()
    }

    /// A player's diver, living or fallen.
    pub fn diver(&self, player: PlayerId) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.player == Some(player))
    }

    /// Whether shots from the body whose id is `viewer` can hit a figure now: a machine, a crate, a rival or an animal.
    pub fn is_target(&self, figure: &Figure, viewer: Option<u32>) -> bool {
        let is_rival = self.standing.divers_are_foes() && Some(figure.id) != viewer && !figure.shielded;
        figure.health > 0.0 && (figure.player.is_none() || is_rival)
    }

    /// Whether it is also worth aiming at, which an animal is only while it goes for a diver.
    pub fn is_foe(&self, figure: &Figure, viewer: Option<u32>) -> bool {
        self.is_target(figure, viewer) && (!figure.neutral || figure.mood == Mood::Hunting)
    }

    /// The hulls that shots from the body whose id is `viewer` can hit.
    pub fn targets<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = Target<'a>> {
        let targets = self.figures.iter().filter(move |figure| self.is_target(figure, viewer));
        targets.filter_map(|figure| figure.target(content))
    }

    /// Those of them that are worth aiming at.
    pub fn foes<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = Target<'a>> {
        let foes = self.figures.iter().filter(move |figure| self.is_foe(figure, viewer));
        foes.filter_map(|figure| figure.target(content))
    }

    /// How much of a figure shows through the fish from `eye`, from 0 to 1.
    pub fn showing(&self, figure: &Figure, eye: Vec3, content: &Content) -> f32 {
        if figure.revealed {
            return 1.0;
        }
        self.cover.transparency(eye, figure.chest(content))
    }

    /// Whether the fish around `eye` tell a diver with these perks of a figure, seen or not.
    pub fn is_sensed(&self, figure: &Figure, eye: Vec3, perks: &Perks) -> bool {
        figure.position.distance(eye) < perks.sense
            && figure.player.is_none()
            && self.is_foe(figure, None)
            && self.cover.is_among_fish(eye)
    }

    /// Whether neither fish nor rock hide a figure from `eye`.
    pub fn is_seen(&self, figure: &Figure, eye: Vec3, content: &Content, level: &Level) -> bool {
        self.showing(figure, eye, content) >= super::schools::SEEN && level.solids.is_clear(eye, figure.chest(content))
    }
}

impl Game {
    /// Writes the present state over `snapshot`, reusing its memory.
    pub fn capture(&self, snapshot: &mut Snapshot) {
        snapshot.tick = self.tick;
        snapshot.standing = self.standing();
        snapshot.tallies.clear();
        snapshot.tallies.extend(self.players.iter().map(|player| (player.id, player.tally)));
        snapshot.figures.clear();
        snapshot.figures.extend(self.sets.bodies.members().iter().filter_map(|&handle| self.figure(handle)));
        snapshot.cover.tick = self.cover.tick;
        snapshot.cover.schools.clone_from(&self.cover.schools);
        snapshot.cover.holes.clone_from(&self.cover.holes);
    }

    /// A player's diver, if it lives.
    pub fn own_diver(&self, player: PlayerId) -> Option<OwnDiver> {
        let diver = self.players.get(player)?.body?;
        let health = self.world.copied::<Health>(diver)?.left().ceil() as u16;
        Some(OwnDiver { id: diver.id(), body: self.world.copied(diver)?, suit: self.world.copied(diver)?, health })
    }

    fn figure(&self, handle: Handle) -> Option<Figure> {
        let world = &self.world;
        let body = world.copied::<Body>(handle).filter(|_| !world.has::<Tag<Taken>>(handle))?;
        let health = world.copied::<Health>(handle);
        let stance = match world.copied::<Intent>(handle) {
            _ if health.is_none() && world.has::<Hull>(handle) => Stance::Dead,
            Some(intent) => intent.stance,
            None if world.has::<Tag<Staggered>>(handle) => Stance::Hurt,
            None => Stance::Ready,
        };
        let (party, suit) = (self.party(handle), world.copied::<Suit>(handle));
        if health.is_none() && party.player.and_then(|id| self.players.get(id)).is_some_and(Player::is_away) {
            return None;
        }
        let instinct = world.get::<Instinct>(handle).map(|instinct| instinct.mood());
        let mood = world.get::<Blackboard>(handle).map(|board| board.mood()).or(instinct);
        Some(Figure {
            id: handle.id(),
            blueprint: party.blueprint,
            position: body.position,
            yaw: body.yaw,
            pitch: body.pitch,
            health: health.map_or(0.0, |health| health.share()),
            stance,
            mood: mood.filter(|_| health.is_some()).unwrap_or_default(),
            phase: world.get::<Mind>(handle).map_or(0, |mind| mind.phase()),
            neutral: instinct.is_some(),
            revealed: world.has::<Tag<Revealed>>(handle),
            shielded: suit.is_some_and(|suit| suit.is_shielded(self.tick)),
            small: crates::is_small(world, handle),
            player: party.player,
            weapon: suit.map_or(0, |suit| suit.weapon),
        })
    }
}
