//! The flock's storage buffers, and the five kernels of one boids step: four for a counting sort into a grid, and one
//! to steer.

use crate::engine::flock::{Flock, FlockEnvironment, PackedFish};
use crate::view::fish::gpu_frame::{glsl_declarations, GpuFlockFrame, MAX_SCHOOLS, STEP_BLOCK_BYTES};
use crate::view::gpu::{ComputeContext, Kernel, ShaderError, ShaderFile, StorageBuffer};
use crate::view::shaders;

/// The fewest cells along each side of a school's grid. The grid wraps around, and with fewer a search could meet a
/// cell twice.
const MIN_GRID_SIDE: usize = 8;
/// The words in the grid's buffer before its cells: the distance field's size, the counts, and for each school a
/// `Partition` and a cursor.
const GRID_HEADER_WORDS: usize = 8 + MAX_SCHOOLS * 5;

/// The cells along each side of a school's grid: the greatest power of two that gives at most four cells a fish. The
/// cells of a million fish then fit in the 65,535 work groups that every driver can dispatch.
fn grid_side(fish: usize) -> usize {
    (1 << ((fish * 4).max(1).ilog2() / 3)).max(MIN_GRID_SIDE)
}

pub struct FlockKernels {
    clear: Kernel,
    count: Kernel,
    allocate: Kernel,
    scatter: Kernel,
    steer: Kernel,
    pub build_instances: Kernel,
}

impl FlockKernels {
    pub fn compile(compute: ComputeContext, flock: &Flock) -> Result<Self, ShaderError> {
        let declarations = glsl_declarations(flock);
        let compile =
            |define, files: &[ShaderFile]| compute.compile(&format!("#define {define}\n{declarations}"), files);
        let sorting = |define| compile(define, &[shaders::FLOCK, shaders::FLOCK_SORT]);
        Ok(Self {
            clear: sorting("CLEAR")?,
            count: sorting("COUNT")?,
            allocate: sorting("ALLOCATE")?,
            scatter: sorting("SCATTER")?,
            steer: compile(
                "STEER",
                &[shaders::FLOCK, shaders::FLOCK_FORMATION, shaders::FLOCK_OBSTACLES, shaders::FLOCK_STEER],
            )?,
            build_instances: compile("INSTANCES", &[shaders::FLOCK, shaders::FLOCK_INSTANCES])?,
        })
    }
}

pub struct FlockBuffers {
    /// Every fish, school after school.
    pub fish: StorageBuffer,
    sorted: StorageBuffer,
    grid: StorageBuffer,
    field: StorageBuffer,
    step_block: StorageBuffer,
    /// For each school, the index after its last fish.
    school_ends: Vec<usize>,
    cells: usize,
}

impl FlockBuffers {
    pub fn new(compute: ComputeContext, flock: &Flock, environment: &FlockEnvironment) -> Self {
        let (mut fish, mut school_ends, mut partitions, mut cells) =
            (Vec::<PackedFish>::new(), Vec::new(), Vec::new(), 0);
        for school in 0..environment.guides.len() {
            let side = grid_side(flock.fish(school).len());
            let first = fish.len();
            fish.extend(flock.packed(school));
            partitions.extend([first, fish.len(), cells, side].map(|number| number as u32));
            school_ends.push(fish.len());
            cells += side.pow(3);
        }
        let [x, y, z] = environment.solids.map_or([0; 3], |field| field.size().to_array());
        let grid = compute.allocate((GRID_HEADER_WORDS + cells * 2) * 4);
        grid.write(0, &[x, y, z, 0, school_ends.len() as u32, fish.len() as u32, cells as u32, 0]);
        grid.write(32, &partitions);
        let field = compute.upload(environment.solids.map_or(&[][..], |field| field.millimetres()));
        let (sorted, step_block) = (compute.allocate(size_of_val(&fish[..])), compute.allocate(STEP_BLOCK_BYTES));
        Self { fish: compute.upload(&fish), sorted, grid, field, step_block, school_ends, cells }
    }

    pub fn len(&self) -> usize {
        self.school_ends.last().copied().unwrap_or(0)
    }

    pub fn school_ends(&self) -> impl Iterator<Item = usize> + '_ {
        self.school_ends.iter().copied()
    }

    pub fn step(&self, compute: ComputeContext, kernels: &FlockKernels, frame: &GpuFlockFrame) {
        if frame.step.is_empty() {
            return;
        }
        self.step_block.write(0, &frame.step);
        let FlockKernels { clear, count, allocate, scatter, steer, .. } = kernels;
        let (cells, fish) = (self.cells, self.len());
        for (kernel, invocations) in [(clear, cells), (count, fish), (allocate, cells), (scatter, fish), (steer, fish)]
        {
            compute.dispatch(
                kernel,
                invocations,
                &self.step_block,
                &[&self.fish, &self.sorted, &self.grid, &self.field],
            );
        }
    }
}
