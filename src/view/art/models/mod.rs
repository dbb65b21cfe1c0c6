//! Models of rigid pieces: their file format, their meshes, and how poses and legs move them.

mod definition;
mod legs;
mod model;
mod pose;
mod primitives;

pub use definition::rotation;
pub use legs::GaitState;
pub use model::{Halo, Model, Models, PieceMask, PieceTransforms, ARMS_MODEL, MODEL_TOLERANCES};
pub use pose::{Pose, PoseWeights};
