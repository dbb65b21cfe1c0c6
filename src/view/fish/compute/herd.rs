//! The fish in the GPU's memory, and the five kernels of one step.

use super::frame::{declarations, GpuFrame, MAX_SCHOOLS, STEP_BYTES};
use crate::engine::content::Assets;
use crate::engine::flock::{Flock, PackedFish, Surroundings};
use crate::view::gpu::{Compute, Kernel, Storage};

/// A school's grid wraps round, and has at least this many cells each way, so that no search meets a cell twice.
const MIN_SIDE: usize = 8;
/// The words of the grid's buffer before its cells: two counts, the field's size, and for each school a `Part` and a cursor.
const GRID_HEADER: usize = 8 + MAX_SCHOOLS * 5;

pub struct Kernels {
    clear: Kernel,
    count: Kernel,
    allot: Kernel,
    scatter: Kernel,
    steer: Kernel,
    pub show: Kernel,
}

impl Kernels {
    pub fn compile(compute: Compute, assets: &Assets, flock: &Flock) -> Result<Self, String> {
        let compile = |define: &str, files: &[&str]| {
            let mut source = format!("#define {define}\n{}", declarations(flock));
            for (index, file) in files.iter().enumerate() {
                let text = assets.text(&format!("shaders/{file}.glsl")).map_err(|fault| fault.to_string())?;
                source += &format!("\n#line 1 {index}\n{text}");
            }
            compute.compile(&source).map_err(|words| format!("{}: {words}", files.join(" + ")))
        };
        let sorting = |define| compile(define, &["flock", "flock_sort"]);
        Ok(Self {
            clear: sorting("CLEAR")?,
            count: sorting("COUNT")?,
            allot: sorting("ALLOT")?,
            scatter: sorting("SCATTER")?,
            steer: compile("STEER", &["flock", "flock_station", "flock_solids", "flock_steer"])?,
            show: compile("SHOW", &["flock", "flock_show"])?,
        })
    }
}

pub struct Herd {
    /// School after school.
    pub fish: Storage,
    sorted: Storage,
    grid: Storage,
    field: Storage,
    block: Storage,
    /// For each school, the end of its fish.
    ends: Vec<usize>,
    cells: usize,
}

impl Herd {
    pub fn new(compute: Compute, flock: &Flock, surroundings: &Surroundings) -> Self {
        let (mut fish, mut ends, mut parts, mut cells) = (Vec::<PackedFish>::new(), Vec::new(), Vec::new(), 0);
        for school in 0..surroundings.guides.len() {
            let side = ((flock.fish(school).len() as f32).cbrt() as usize).next_power_of_two().max(MIN_SIDE);
            let first = fish.len();
            fish.extend(flock.packed(school));
            parts.extend([first, fish.len(), cells, side].map(|number| number as u32));
            ends.push(fish.len());
            cells += side.pow(3);
        }
        let [x, y, z] = surroundings.solids.map_or([0; 3], |field| field.size().to_array());
        let grid = compute.allocate((GRID_HEADER + cells * 2) * 4);
        grid.write(0, &[x, y, z, 0, ends.len() as u32, fish.len() as u32, cells as u32, 0]);
        grid.write(32, &parts);
        let field = compute.upload(surroundings.solids.map_or(&[][..], |field| field.millimetres()));
        let (sorted, block) = (compute.allocate(size_of_val(&fish[..])), compute.allocate(STEP_BYTES));
        Self { fish: compute.upload(&fish), sorted, grid, field, block, ends, cells }
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn ends(&self) -> impl Iterator<Item = usize> + '_ {
        self.ends.iter().copied()
    }

    pub fn step(&self, compute: Compute, kernels: &Kernels, frame: &GpuFrame) {
        if frame.step.is_empty() {
            return;
        }
        self.block.write(0, &frame.step);
        let Kernels { clear, count, allot, scatter, steer, .. } = kernels;
        let (cells, fish) = (self.cells, self.len());
        for (kernel, times) in [(clear, cells), (count, fish), (allot, cells), (scatter, fish), (steer, fish)] {
            compute.run(kernel, times, &self.block, &[&self.fish, &self.sorted, &self.grid, &self.field]);
        }
    }
}
