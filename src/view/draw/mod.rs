//! TODO: say what this folder is for.

pub mod camera;
pub mod draw_list;
pub mod easing;
pub mod mesh_builder;
pub mod mesh_instance;
