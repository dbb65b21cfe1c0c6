//! Levels of detail for structures. A face is a grid, cut finely only to hold baked lighting, so each level leaves out
//! the rows and columns that their neighbours can stand for.

use std::collections::BTreeMap;

use glam::Vec3Swizzles;

use super::chunked_mesh::{ChunkTriangles, ChunkedMesh, SEABED_TOLERANCES};
use super::structures::{Patch, StructureMesh, StructureVertex};
use crate::engine::geometry::lerp;
use crate::view::draw::lod::simplify_line;

/// The width of a chunk, in metres.
const CHUNK_SIZE: f32 = 8.0;
/// The error in metres that a vertex counts as, if it goes from full light to none.
const SHADING_WEIGHT: f32 = 0.4;
/// Fog and the lamp are worked out at a cell's corners. So its length in metres stays under the first number plus the
/// second times the root of the tolerance.
const LONGEST_CELL: (f32, f32) = (2.0, 12.0);

pub(super) fn simplify(mesh: &StructureMesh) -> ChunkedMesh<StructureVertex> {
    let mut chunks = BTreeMap::<_, ChunkTriangles>::new();
    for patch in &mesh.patches {
        let middle = mesh.vertices[index(patch, patch.rows / 2, patch.columns / 2)].position();
        let levels = chunks.entry((middle.zx() / CHUNK_SIZE).floor().as_ivec2().to_array()).or_default();
        for (level, (indices, tolerance)) in levels.iter_mut().zip(SEABED_TOLERANCES).enumerate() {
            if level == 0 || tolerance < patch.vanishes_at {
                triangulate(patch, &mesh.vertices, tolerance, indices);
            }
        }
    }
    ChunkedMesh::new(&mesh.vertices, StructureVertex::position, chunks.into_values().collect())
}

fn index(patch: &Patch, row: usize, column: usize) -> usize {
    patch.first_vertex + row * (patch.columns + 1) + column
}

fn triangulate(patch: &Patch, vertices: &[StructureVertex], tolerance: f32, indices: &mut Vec<u32>) {
    let at = |row: usize, column: usize| &vertices[index(patch, row, column)];
    let rows = simplify_line(patch.rows, |from, row, to| {
        (0..=patch.columns).all(|column| is_between([from, row, to].map(|row| at(row, column)), tolerance))
    });
    let columns = simplify_line(patch.columns, |from, column, to| {
        rows.iter().all(|&row| is_between([from, column, to].map(|column| at(row, column)), tolerance))
    });
    for (rows, columns) in rows.windows(2).flat_map(|rows| columns.windows(2).map(move |columns| (rows, columns))) {
        let corner = |up: usize, right: usize| index(patch, rows[up], columns[right ^ usize::from(patch.is_mirrored)]);
        for triangle in [[corner(0, 0), corner(0, 1), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(1, 0)]] {
            let [a, b, c] = triangle.map(|corner| vertices[corner].position());
            if (b - a).cross(c - a).length() > 1e-8 {
                indices.extend(triangle.map(|corner| corner as u32));
            }
        }
    }
}

/// Whether a straight line from the first vertex to the last can stand for the middle one.
fn is_between([from, middle, to]: [&StructureVertex; 3], tolerance: f32) -> bool {
    let (run, offset) = (to.position() - from.position(), middle.position() - from.position());
    let along = (offset.dot(run) / run.length_squared().max(1e-9)).clamp(0.0, 1.0);
    let [first, own, last] = [from, middle, to].map(StructureVertex::shading);
    let bytes = first.as_flattened().iter().zip(last.as_flattened()).zip(own.as_flattened());
    let shading = bytes.map(|((&first, &last), &own)| (lerp(first.into(), last.into(), along) - f32::from(own)).abs());
    // A round face keeps six sides and a square one its corners, however small they are.
    let turn = offset.normalize_or_zero().dot((run - offset).normalize_or_zero());
    (turn > 0.8 || run.length() + offset.length() < 1e-4)
        && run.length() < LONGEST_CELL.0 + LONGEST_CELL.1 * tolerance.sqrt()
        && offset.distance(run * along) < tolerance
        && shading.fold(0.0, f32::max) / 255.0 * SHADING_WEIGHT < tolerance
}
