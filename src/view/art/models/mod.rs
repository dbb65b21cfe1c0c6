//! Models of rigid pieces: their file format, their meshes, and how poses and legs move them.

mod cavity;
mod definition;
mod legs;
mod library;
mod mesher;
mod model;
mod piece;
mod pose;
mod primitives;
mod shape;
mod skin;
mod sweeps;

pub use definition::rotation;
pub use legs::GaitState;
pub use library::{
    Models, ARMS_MODEL, CARRYING_ARMS_MODEL, EMPTY_ARMS_MODEL, HELD_LURE_MODEL, ROLE_MODELS, STANDARD_HELMET_MODEL,
};
pub use model::{Halo, Model, PieceMask, PieceTransforms, Socket, MODEL_TOLERANCES};
pub use pose::{Pose, PoseWeights};
