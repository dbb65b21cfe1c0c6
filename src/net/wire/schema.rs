//! The replicated game state: each type's fields in wire order, and how finely each is quantised.
//!
//! In a [`DeltaTable`](super::DeltaTable), a type's first field is its key.

use super::codecs::{
    Angle, Each, Fixed, Flag, Fraction, Lossless, Nested, NonNegative, NotSent, Optional, PackedVariant, UpTo, Variant,
    Whole,
};
use super::enums::net_enum;
use super::macros::net_fields;
use crate::game::components::{
    Ammo, Body, Buttons, Combatant, DiverState, HitZone, Loadout, Mood, Outfit, PlayerId, Role, Stance, Team,
    TickRange, Twist, UpgradeOffer,
};
use crate::game::content::Difficulty;
use crate::game::messages::{
    BlockedDirections, Command, EntityState, Event, Feat, FeatKind, Mark, MarkAim, MarkKind, OwnDiver, Shot, Sound,
    SoundSource, StrongboxAction,
};
use crate::game::state::{
    DuelState, EndReason, HaulState, Hole, HuntState, MatchPhase, MatchState, ModeState, PlayerState, SchoolShape,
    SurvivalState, TutorialState, TutorialStep, WaveEvent, Winner,
};

/// Steps in a metre, for bodies: fine enough that a weak point is where it is drawn.
const FINE: f32 = 64.0;
/// Steps in a metre, for schools and for where effects play.
const COARSE: f32 = 16.0;
/// Steps in a turn: a sight beam 25 m long is drawn within 4 cm of its line.
const TURN: i32 = 2_048;

// Commands.

net_fields!(
    struct Command {
        stick: Each(Whole),
        yaw: Whole,
        pitch: Whole,
        buttons: Nested,
        weapon: Whole,
        view_tick_sixteenths: Whole,
        blocked: Nested,
        upgrade_pick: Optional(Whole),
    }
);
net_fields!(struct Buttons { 0: Whole });
net_fields!(struct BlockedDirections { 0: Each(Whole) });

// The match and its players.

net_fields!(
    struct MatchState {
        difficulty: Variant,
        phase: Variant,
        paused: Flag,
        deadline: Whole,
        score_limit: Optional(Whole),
        team_scores: Optional(Each(Whole)),
        winner: Optional(Nested),
        end_reason: Optional(Variant),
        mode: Nested,
    }
);
net_fields!(enum ModeState {
    Survival(state: Nested),
    Salvage,
    Deathmatch,
    Duel(state: Nested),
    Hunt(state: Nested),
    Haul(state: Nested),
});
net_fields!(
    struct SurvivalState {
        wave: Whole,
        last_wave: Whole,
        machines_left: Whole,
        featured_machine: Optional(Whole),
        tutorial: Optional(Nested),
        seed: Whole,
        event: Optional(Variant),
        straggler: Optional(Whole),
        swell_percent: Whole,
    }
);
net_fields!(
    struct TutorialState {
        step: Variant,
        focus: Whole,
        percent: Whole,
    }
);
net_fields!(
    struct DuelState {
        round: Whole,
        exposed: Flag,
    }
);
net_fields!(
    struct HuntState {
        round: Whole,
        rounds: Whole,
        elapsed_seconds: Whole,
        thinning_percent: Whole,
        last_hider: Optional(Nested),
        next_hunter: Whole,
        hider_seconds: Whole,
        hiders_fielded: Whole,
    }
);
net_fields!(
    struct HaulState {
        carrier: Optional(Nested),
        next_box_tick: Optional(Whole),
    }
);
net_fields!(enum Winner { Player(player: Nested), Team(team: Variant) });
net_enum!(Team { First, Second });
net_enum!(Difficulty { Easy, Normal, Hard });
net_enum!(MatchPhase { Countdown, Playing, RoundOver, Over });
net_enum!(TutorialStep { Hide, Ambush, Radar, Lure, Screen });
net_enum!(WaveEvent { FishRun, DepthCharges, Jetsam });
net_enum!(EndReason { AllDown, TimeUp, ScoreReached, Stalemate, Forfeit });

net_fields!(struct PlayerId { 0: Whole });
net_fields!(
    struct PlayerState {
        score: Whole,
        kills: Whole,
        deaths: Whole,
        shots: Whole,
        hits: Whole,
        ambushes: Whole,
        revives: Whole,
        longest_hidden: Whole,
        longest_ambush: Whole,
        handicap: Whole,
        team: Optional(Variant),
        upgrades: Nested,
        outfit: Nested,
        revival_percent: Whole,
        is_bot: Flag,
        is_away: Flag,
        respawn_tick: Optional(Whole),
    }
);
net_fields!(struct Loadout { 0: Whole });
net_fields!(struct Outfit { 0: Each(Whole) });
net_fields!(
    struct Feat {
        kind: Variant,
        victim: Optional(Whole),
        amount: Whole,
    }
);
net_enum!(FeatKind {
    Hidden,
    Kill,
    Ambush,
    AmbushRange,
    BaitBallAmbush,
    WeakPointKill,
    EliteKill,
    BlindHit,
    SharkKill,
    Boss,
    Wave,
    Revive,
    GoldCrate,
    Outlast,
    Delivery,
    Win
});

// The receiver's own diver. Prediction resumes from it, so whatever the diver's step reads is exact.

net_fields!(
    struct OwnDiver {
        id: Whole,
        health: Whole,
        body: Nested,
        state: Nested,
    }
);
net_fields!(
    struct Body {
        position: Lossless,
        velocity: Lossless,
        // The next command sets the look, so the yaw need not be exact, and the pitch need not travel.
        yaw: Angle(TURN),
        pitch: NotSent,
        grounded: Flag,
    }
);
net_fields!(
    struct DiverState {
        boost_charge: Lossless,
        boost_left: Lossless,
        cooldown_left: Lossless,
        reload_left: Lossless,
        bloom: Lossless,
        ammo: Each(Nested),
        weapon: Whole,
        lures: Whole,
        held_buttons: Nested,
        shots_fired: Whole,
        spawn_tick: Whole,
        freeze: Nested,
        wading: Nested,
        shielded_until: Whole,
        upgrades: Nested,
        offer: Nested,
        role: Variant,
        restock_tick: Whole,
        exposure_percent: Whole,
    }
);
net_fields!(
    struct Ammo {
        magazine: Whole,
        reserve: Whole,
    }
);
net_fields!(
    struct TickRange {
        from: Whole,
        until: Whole,
    }
);
net_fields!(struct UpgradeOffer { 0: Each(Optional(Whole)) });

// Every entity, and the cover.

net_fields!(struct EntityState {
    id: Whole,
    blueprint: Whole,
    position: Fixed(FINE),
    yaw: Angle(TURN),
    pitch: Angle(TURN),
    health: Fraction(63.0),
    stance: Variant,
    weapon: Whole,
    // These share one number. What changes most often comes first, in the bits where a change is cheapest.
    mood: PackedVariant,
    revealed: Flag,
    shielded: Flag,
    marked: Flag,
    small: Flag,
    neutral: Flag,
    phase: UpTo(2),
    player: Optional(Nested),
    team: Optional(Variant),
    role: Variant,
    elite: Optional(Variant),
});
net_enum!(Twist { Swift, Volatile, Shielded, Mending });
net_enum!(Role { Armed, Hider, Hunter, Carrier });
net_enum!(Stance { Ready, WindingUp, Locked, Attacking, Hurt, Dead, Sucking });
net_enum!(Mood { Calm, Suspicious, Hunting });

net_fields!(struct SchoolShape {
    id: Whole,
    blueprint: Whole,
    spine: Each(Fixed(COARSE)),
    radius: NonNegative(FINE),
    density: NonNegative(FINE),
    alarm: Fraction(7.0),
    ball: Fraction(15.0),
});
net_fields!(
    struct Hole {
        id: Whole,
        centre: Fixed(COARSE),
        radius: NonNegative(COARSE),
        tick: Whole,
        velocity: Fixed(4.0),
    }
);

// Marks.

net_fields!(
    struct Mark {
        by: Nested,
        tick: Whole,
        at: Fixed(COARSE),
        kind: Variant,
        subject: Nested,
        body: Optional(Whole),
    }
);
net_fields!(
    struct MarkAim {
        at: Fixed(COARSE),
        target: Optional(Whole),
    }
);
net_enum!(MarkKind { Place, Foe, Pickup });

// Events. Earlier variants take fewer bits.

net_fields!(enum Event {
    Sonar,
    Fired { shooter: Whole, shot: Nested },
    Hit {
        attacker: Whole,
        victim: Whole,
        zone: Variant,
        at: Fixed(COARSE),
        from: Fixed(COARSE),
        fatal: Flag,
        ambush: Flag,
    },
    Scared { at: Fixed(1.0) },
    Beamed { from: Fixed(COARSE), to: Fixed(COARSE) },
    Died { victim: Nested, killer: Nested, weapon: Optional(Whole), points: Whole, ambush: Flag },
    PickedUp { diver: Whole, pickup: Whole },
    WaveBegan { wave: Whole },
    WaveCleared { wave: Whole, bonus: Whole, restored: Flag },
    Salvaged { player: Nested, at: Fixed(COARSE), points: Whole, gold: Flag },
    Revived { player: Nested, by: Nested, points: Whole },
    Started,
    RoundEnded { winner: Optional(Nested) },
    AttackTelegraphed { by: Whole, at: Fixed(COARSE), radius: NonNegative(COARSE), seconds: NonNegative(16.0), lobbed: Flag },
    Blasted { at: Fixed(COARSE), radius: NonNegative(COARSE) },
    ScoutCalled { scout: Whole, at: NotSent },
    PhaseChanged { machine: Whole, phase: Whole },
    SharkBit { shark: Whole, at: Fixed(COARSE) },
    Shocked { at: Fixed(COARSE), radius: NonNegative(COARSE) },
    Heard(sound: Nested),
    Strongbox { action: Variant, player: Optional(Nested) },
    KilledBy { victim: Nested, killer: Nested },
    WaveEventBegan(event: Variant),
});
net_enum!(StrongboxAction { Arrived, Taken, Passed, Dropped, Delivered, Returned });
net_fields!(struct Sound { source: Nested, bearing: UpTo(Sound::BEARINGS - 1), band: UpTo(Sound::BANDS - 1) });
net_fields!(
    enum SoundSource {
        Impact,
        Fish,
        Shot { weapon: Whole },
        Death,
        Blast,
    }
);
net_fields!(
    struct Shot {
        weapon: Whole,
        origin: Fixed(COARSE),
        yaw: Angle(TURN),
        pitch: Angle(TURN),
        spread: Angle(TURN),
        seed: Whole,
    }
);
net_fields!(
    struct Combatant {
        blueprint: Whole,
        player: Optional(Nested),
        elite: Optional(Variant),
    }
);
net_enum!(HitZone { Body, Weak, Armour });
