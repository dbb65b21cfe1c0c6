//! Boids on the GPU: the CPU flock's rules in compute shaders, over a spatial grid that is also built there.
//!
//! The fish are uploaded once. After that they are stepped, culled and drawn without ever being read back.

mod kernels;
mod self_test;

use super::gpu_frame::{GpuFlockFrame, MAX_SCHOOLS, MAX_SHADOWS};
use kernels::{FlockBuffers, FlockKernels};

use super::FishSimulation;
use crate::engine::profile::scope;
use crate::view::art::Art;
use crate::view::draw::draw_list::{BlobShadow, FishInstance};
use crate::view::draw::mesh_builder::MeshVertex;
use crate::view::gpu::{ComputeContext, Gpu, IndirectDraw, IndirectMesh, StorageBuffer, VertexFormat, VertexLayout};

/// The size of the frustum at the start of the `Draw` uniform block. Each school's draw parameters follow, and then its
/// list offsets.
const VIEW_BYTES: usize = 80;
const DRAW_PARAMS_BYTES: usize = 64;
const LIST_OFFSETS_AT: usize = VIEW_BYTES + MAX_SCHOOLS * DRAW_PARAMS_BYTES;

/// The GPU's copy of a [`FishSimulation`]'s fish, with the kernels and buffers that step and draw them.
pub struct GpuFlock {
    compute: ComputeContext,
    kernels: FlockKernels,
    buffers: FlockBuffers,
    draw_block: StorageBuffer,
    /// One instance list for the shadows, then one for each mesh of each species. Each is a mesh, and the byte
    /// offset of its instances.
    lists: Vec<(IndirectMesh, usize)>,
    /// The species and the level of detail of each list after the first.
    meshes: Vec<(usize, usize)>,
    /// One draw command for each list, with an instance count of zero.
    empty_commands: Vec<[u32; 5]>,
    commands: StorageBuffer,
    instances: StorageBuffer,
}

impl GpuFlock {
    /// Moves the simulation's fish to the GPU, once the GPU has passed the self-test.
    /// The error says why it cannot, and the simulation then stays on the CPU.
    pub fn take_over(simulation: &mut FishSimulation, gpu: &mut Gpu, art: &Art) -> Result<Self, String> {
        let compute = ComputeContext::new(gpu)?;
        if !(1..=MAX_SCHOOLS).contains(&simulation.schools.len()) {
            return Err(format!(
                "the GPU flocks from 1 to {MAX_SCHOOLS} schools, and this level has {}",
                simulation.schools.len()
            ));
        }
        let (flock, environment) = simulation.worker.job().parts();
        let kernels = FlockKernels::compile(compute, flock).map_err(|error| error.to_string())?;
        self_test::matches_cpu(compute, &kernels)?;
        let buffers = FlockBuffers::new(compute, flock, &environment);

        let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let mut lists =
            vec![(compute.upload_mesh(&corners, &[("corner", VertexFormat::Float2)], &[0, 1, 2, 0, 2, 3]), 0)];
        let (mut empty_commands, mut bytes) = (vec![[6, 0, 0, 0, 0]], MAX_SHADOWS * size_of::<BlobShadow>());
        // Only the species in this level get lists, since every list is a draw call.
        let (mut near_lists, mut meshes) = (vec![0; art.species.len()], Vec::new());
        let is_here = |&(index, _): &(usize, _)| simulation.schools.iter().any(|school| school.species == index);
        for (index, species) in art.species.iter().enumerate().filter(is_here) {
            near_lists[index] = lists.len();
            let own = simulation.schools.iter().enumerate().filter(|(_, school)| school.species == index);
            let fish: usize = own.map(|(school, _)| flock.fish(school).len()).sum();
            for (lod, mesh) in species.meshes().iter().enumerate() {
                meshes.push((index, lod));
                lists.push((compute.upload_mesh(&mesh.vertices, MeshVertex::LAYOUT, &mesh.indices), bytes));
                empty_commands.push([mesh.indices.len() as u32, 0, 0, 0, 0]);
                bytes += fish * size_of::<FishInstance>();
            }
        }
        // For each school: the index of its near list, the word offsets of its first two lists, and the end of its
        // fish.
        let mut list_offsets =
            Vec::from_iter(simulation.schools.iter().zip(buffers.school_ends()).map(|(school, end)| {
                let near = near_lists[school.species];
                [near, lists[near].1 / 4, lists[near + 1].1 / 4, end].map(|number| number as u32)
            }));
        list_offsets.resize(MAX_SCHOOLS, [0; 4]);
        let draw_block = compute.allocate(LIST_OFFSETS_AT + MAX_SCHOOLS * 16);
        draw_block.write(LIST_OFFSETS_AT, &list_offsets);

        simulation.gpu_frame = Some(GpuFlockFrame::default());
        let (commands, instances) = (compute.upload(&empty_commands), compute.allocate(bytes));
        Ok(Self { compute, kernels, buffers, draw_block, lists, meshes, empty_commands, commands, instances })
    }

    /// Steps the fish, and builds the instance lists of those in view. Call this outside any render pass.
    pub fn advance(&self, frame: &GpuFlockFrame) {
        scope!("dispatch flock");
        self.buffers.step(self.compute, &self.kernels, frame);
        self.draw_block.write(0, &frame.view);
        self.draw_block.write(VIEW_BYTES, &frame.draw_params);
        self.commands.write(0, &self.empty_commands);
        let buffers = [&self.buffers.fish, &self.commands, &self.instances];
        self.compute.dispatch(&self.kernels.build_instances, self.buffers.len(), &self.draw_block, &buffers);
    }

    /// Draws the fish's shadows. The shadow program must be bound.
    pub fn draw_shadows(&self, gpu: &mut Gpu) {
        self.draw(gpu, 0, BlobShadow::LAYOUT);
    }

    /// Draws the fish. The fish program must be bound. `finest` is the finest level of detail that each species can need.
    pub fn draw_fish(&self, gpu: &mut Gpu, finest: &[usize]) {
        for (index, &(species, lod)) in (1..).zip(&self.meshes) {
            if finest.get(species).is_some_and(|&finest| lod >= finest) {
                self.draw(gpu, index, FishInstance::LAYOUT);
            }
        }
    }

    fn draw(&self, gpu: &mut Gpu, command_index: usize, layout: VertexLayout) {
        let (mesh, offset) = &self.lists[command_index];
        let instances =
            IndirectDraw { commands: &self.commands, command_index, buffer: &self.instances, offset: *offset, layout };
        mesh.draw(gpu, self.compute, instances);
    }
}
