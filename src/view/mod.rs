//! Graphics and sound. The view reads snapshots and events, and never writes to the game.
//!
//! ```text
//! ViewFrame → SceneState, FirstPerson → DrawList → Renderer → Gpu
//!           → Hud → Painter → PaintPass ──────────────────────┘
//! ```
//!
//! `docs/rendering.md` lists these modules in the order in which they import one another.

pub mod accessibility;
pub mod art;
pub mod audio;
pub mod direction;
pub mod draw;
pub mod effects;
pub mod entities;
pub mod fish;
pub mod frame;
pub mod gpu;
pub mod hud;
pub mod paint;
pub mod presentation;
pub mod renderer;
pub mod seabed;
mod shaders;
pub mod strings;
pub mod web_page;
