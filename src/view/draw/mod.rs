//! The building blocks of 3D drawing: the camera, procedural meshes, instances and the draw list.
//!
//! Nothing here knows the game.

pub mod camera;
pub mod draw_list;
pub mod easing;
pub mod lod;
pub mod mesh_builder;
pub mod mesh_instance;
