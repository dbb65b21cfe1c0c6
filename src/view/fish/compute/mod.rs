//! The flock on the GPU: the same rules in compute shaders, over a grid that is also built there.
//!
//! The fish are sent once. After that they are stepped, culled and drawn without ever being read back.

mod check;
mod frame;
mod herd;

pub use frame::GpuFrame;
use frame::MAX_SCHOOLS;
use herd::{Herd, Kernels};

use super::Shoal;
use crate::engine::content::Assets;
use crate::engine::profile::scope;
use crate::view::art::Art;
use crate::view::gpu::{Compute, Gpu, IndirectMesh, Instances, Layout, Storage, VertexFormat};
use crate::view::picture::{Blot, Swimmer};
use crate::view::sculpt::Vertex;

/// The frame's part of the `Show` block, then for each school its casting and where its lists are.
const VIEW_BYTES: usize = 80;
const CASTING_BYTES: usize = 64;
const PLACES_AT: usize = VIEW_BYTES + MAX_SCHOOLS * CASTING_BYTES;

/// A shoal's fish, on the GPU.
pub struct GpuFlock {
    compute: Compute,
    kernels: Kernels,
    herd: Herd,
    show_block: Storage,
    /// The shadows, and then the near and the far fish of each species: a mesh, and where its instances start in bytes.
    lists: Vec<(IndirectMesh, usize)>,
    /// One draw command for each list, with no instances yet.
    empty_commands: Vec<[u32; 5]>,
    commands: Storage,
    instances: Storage,
}

impl GpuFlock {
    /// Takes over a shoal's fish, once the GPU has shown that it steps a test scene as the processor does.
    /// Otherwise it says why not, and the shoal goes on as it was.
    pub fn take_over(shoal: &mut Shoal, gpu: &mut Gpu, assets: &Assets, art: &Art) -> Result<Self, String> {
        let compute = gpu.compute()?;
        if !(1..=MAX_SCHOOLS).contains(&shoal.schools.len()) {
            return Err(format!(
                "the GPU flocks from 1 to {MAX_SCHOOLS} schools, and this level has {}",
                shoal.schools.len()
            ));
        }
        let (flock, surroundings) = shoal.stepper.work().parts();
        let kernels = Kernels::compile(compute, assets, flock)?;
        check::agree(compute, &kernels)?;
        let herd = Herd::new(compute, flock, &surroundings);

        let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let mut lists = vec![(compute.mesh(&corners, &[("corner", VertexFormat::Float2)], &[0, 1, 2, 0, 2, 3]), 0)];
        let (mut empty_commands, mut bytes) = (vec![[6, 0, 0, 0, 0]], flock.len() * size_of::<Blot>());
        // Only the species that live here get lists, since every list is a draw call.
        let mut near_lists = vec![0; art.species.len()];
        let is_here = |&(index, _): &(usize, _)| shoal.schools.iter().any(|school| school.species == index);
        for (index, species) in art.species.iter().enumerate().filter(is_here) {
            near_lists[index] = lists.len();
            let own = shoal.schools.iter().enumerate().filter(|(_, school)| school.species == index);
            let fish: usize = own.map(|(school, _)| flock.fish(school).len()).sum();
            for shape in species.shapes() {
                lists.push((compute.mesh(&shape.vertices, Vertex::LAYOUT, &shape.indices), bytes));
                empty_commands.push([shape.indices.len() as u32, 0, 0, 0, 0]);
                bytes += fish * size_of::<Swimmer>();
            }
        }
        // For each school: its near list, where that and the far one start in words, and the end of its fish.
        let mut places = Vec::from_iter(shoal.schools.iter().zip(herd.ends()).map(|(school, end)| {
            let near = near_lists[school.species];
            [near, lists[near].1 / 4, lists[near + 1].1 / 4, end].map(|number| number as u32)
        }));
        places.resize(MAX_SCHOOLS, [0; 4]);
        let show_block = compute.allocate(PLACES_AT + MAX_SCHOOLS * 16);
        show_block.write(PLACES_AT, &places);

        shoal.remote = Some(GpuFrame::default());
        let (commands, instances) = (compute.upload(&empty_commands), compute.allocate(bytes));
        Ok(Self { compute, kernels, herd, show_block, lists, empty_commands, commands, instances })
    }

    /// Steps the fish, and lists those in view. Call it outside any pass.
    pub fn advance(&self, frame: &GpuFrame) {
        scope!("dispatch flock");
        self.herd.step(self.compute, &self.kernels, frame);
        self.show_block.write(0, &frame.view);
        self.show_block.write(VIEW_BYTES, &frame.castings);
        self.commands.write(0, &self.empty_commands);
        let buffers = [&self.herd.fish, &self.commands, &self.instances];
        self.compute.run(&self.kernels.show, self.herd.len(), &self.show_block, &buffers);
    }

    /// Draws their shadows, with the shade's program in use.
    pub fn draw_shadows(&self, gpu: &mut Gpu) {
        self.draw(gpu, 0, Blot::LAYOUT);
    }

    /// Draws them, with the fishes' program in use.
    pub fn draw_fish(&self, gpu: &mut Gpu) {
        (1..self.lists.len()).for_each(|index| self.draw(gpu, index, Swimmer::LAYOUT));
    }

    fn draw(&self, gpu: &mut Gpu, index: usize, layout: Layout) {
        let (mesh, offset) = &self.lists[index];
        let instances = Instances { commands: &self.commands, index, buffer: &self.instances, offset: *offset, layout };
        gpu.draw_indirect(self.compute, mesh, instances);
    }
}
