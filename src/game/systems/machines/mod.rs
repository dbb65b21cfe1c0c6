//! The machines: the game's enemy AI.
//!
//! Each tick a machine perceives, its behaviour tree turns what it knows into one `Intent`, and the movement and
//! attack systems carry that out. `docs/ai.md` describes each kind of machine.

mod agent;
mod attack_actions;
mod attack_slots;
mod attacks;
mod charges;
mod decision;
mod leap;
mod leaves;
mod lifecycle;
mod perception;
mod positioning;
mod scout;
mod searching;
mod spawn;
mod towing;

pub use attack_slots::{assign_attack_slots, AttackCoordinator};
pub use attacks::{attack, MachineAttacks};
pub use charges::FallingCharge;
pub use decision::{decide, MachineAi};
pub use perception::{alert_all, ground_under, notice_hits, perceive, Perception};
pub use spawn::{MachineGrade, MachineSpawner};
