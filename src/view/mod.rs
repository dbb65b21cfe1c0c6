//! What is seen and heard. It reads the game's state and writes nothing back.
//!
//! ```text
//! Moment → Stage, FirstPerson → Picture → Scene → Gpu
//!        → Hud → Painter → PaintPass ─────────────┘
//! ```

pub mod aim;
pub mod art;
pub mod audio;
pub mod camera;
pub mod chart;
pub mod comfort;
mod easing;
pub mod effects;
pub mod emblem;
pub mod figures;
pub mod first_person;
pub mod fish;
pub mod gpu;
pub mod hud;
pub mod moment;
pub mod paint;
pub mod picture;
pub mod prop;
pub mod scene;
pub mod scores;
pub mod sculpt;
pub mod seabed;
pub mod soundscape;
pub mod stage;
pub mod strings;
pub mod suits;
