//! Models of rigid pieces: their file format, their meshes, and how poses and legs move them.

mod definition;
mod legs;
mod model;
mod pose;
mod primitives;

pub use definition::rotation;
pub use legs::GaitState;
pub use model::{
    Halo, Model, Models, PieceMask, PieceTransforms, ARMS_MODEL, CARRYING_ARMS_MODEL, EMPTY_ARMS_MODEL,
    HELD_LURE_MODEL, MODEL_TOLERANCES, ROLE_MODELS,
};
pub use pose::{Pose, PoseWeights};
