//! A thin, safe layer over miniquad: programs, buffers, textures and draws.
//!
//! macroquad's own batcher is not used. It truncates large meshes and cannot draw instances.

mod buffers;
mod compute;
mod context;
mod driver;
mod entry_points;
mod framebuffer;
mod program;
mod shader_source;
mod texture;
mod timers;
mod workload;

pub use buffers::{DynamicMesh, GpuMesh, MeshSelection, StaticVertices, StreamBuffer};
pub use compute::{ComputeContext, IndirectDraw, IndirectMesh, Kernel, StorageBuffer};
pub use context::{Gpu, GpuStats};
pub use driver::{Driver, DriverInfo};
pub use framebuffer::Framebuffer;
pub use macroquad::miniquad::{UniformType, VertexFormat};
pub use program::{BlendMode, DepthMode, Program, ProgramDesc, VertexLayout};
pub use shader_source::{ShaderError, ShaderFile};
pub use texture::{RenderTarget, Texture};
pub use timers::GpuTiming;
pub use workload::{PassLoad, ProgramSource};
