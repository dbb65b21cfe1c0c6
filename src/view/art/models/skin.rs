//! Stretches a surface over a row of closed outlines, which is how plates, lofts, lathes and hoses are meshed.

use glam::Vec3;

use crate::view::draw::mesh_builder::{Material, MeshBuilder, MeshVertex};

/// A face is an edge if it is narrower than this fraction of the faces on both sides.
const EDGE_WIDTH: f32 = 0.4;
/// A smooth surface keeps a crease between rings where their normals' dot product is below this.
const CREASE: f32 = 0.7;

/// The paints of one shape.
#[derive(Clone, Copy)]
pub struct Coat {
    pub base: Material,
    /// The paint at the shape's far end.
    pub end: Material,
    pub under: Option<Material>,
    /// How much lighter the edges are, from 0 to 1.
    pub edge: f32,
}

impl Coat {
    /// `material` as it is on an edge: brighter, and rubbed towards bare metal.
    pub fn on_edge(&self, material: Material) -> Material {
        let rubbed = (material.color * 1.7 + 0.16).min(Vec3::ONE);
        let wear = material.wear * (1.0 - self.edge);
        Material { color: material.color.lerp(rubbed, self.edge), wear, ..material }
    }
}

/// One outline of a skin. All have as many corners, and a point is an outline whose corners are all alike.
pub struct SkinRing {
    pub corners: Vec<Vec3>,
    /// How far along the shape it is, from 0 to 1.
    pub share: f32,
}

/// A closed surface through `rings`, which faces outward whichever way they run. The first and the last must be convex.
pub fn skin(rings: &[SkinRing], coat: &Coat, is_smooth: bool) -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    let [first, .., last] = rings else { return mesh };
    let (rows, sides) = (rings.len() - 1, first.corners.len());
    let at = |row: usize, column: usize| rings[row].corners[column % sides];
    let face_normal =
        |row, column| (at(row + 1, column + 1) - at(row, column)).cross(at(row + 1, column) - at(row, column + 1));
    let normals = Vec::from_iter((0..rows * sides).map(|face| face_normal(face / sides, face % sides)));
    let normal = |row: usize, column: usize| normals[row * sides + column % sides];
    let length = |row: usize, column| if row < rows { at(row, column).distance(at(row + 1, column)) } else { f32::MAX };
    let width = |row, column| {
        at(row, column).distance(at(row, column + 1)) + at(row + 1, column).distance(at(row + 1, column + 1))
    };
    let material = |row: usize| coat.base.lerp(coat.end, rings[row].share);

    for (row, column) in (0..rows).flat_map(|row| (sides..sides * 2).map(move |column| (row, column))) {
        let beside = length(row.wrapping_sub(1), column).min(length(row + 1, column));
        let is_edge = (rows > 1 && length(row, column) < beside * EDGE_WIDTH)
            || width(row, column) < width(row, column - 1).min(width(row, column + 1)) * EDGE_WIDTH;
        let own = normal(row, column).normalize_or_zero();
        let corner = |(up, right): (usize, usize)| {
            let next_row = (row + up * 2).wrapping_sub(1);
            let is_joined = next_row < rows && normal(next_row, column).normalize_or_zero().dot(own) > CREASE;
            let across = |row| normal(row, column + right - 1) + normal(row, column + right);
            let smooth = across(row) + if is_joined { across(next_row) } else { Vec3::ZERO };
            let paint = if is_edge { coat.on_edge(material(row + up)) } else { material(row + up) };
            vertex(at(row + up, column + right), if is_smooth { smooth } else { own }, paint)
        };
        add_quad(&mut mesh, [(0, 0), (0, 1), (1, 1), (1, 0)].map(corner));
    }
    // Rings that end where they began make a torus, which needs no caps.
    if first.corners != last.corners || rows == 1 {
        add_cap(&mut mesh, &Vec::from_iter(first.corners.iter().rev().copied()), material(0));
        add_cap(&mut mesh, &last.corners, material(rows));
    }
    if mesh.volume() < 0.0 {
        mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.map(|part| -part));
    }
    mesh
}

fn vertex(position: Vec3, normal: Vec3, material: Material) -> MeshVertex {
    MeshVertex { normal: normal.normalize_or(Vec3::Y).into(), ..MeshVertex::new(position, material) }
}

/// Fills an outline with a strip of quads, which costs the GPU fewer vertices than a fan.
fn add_cap(mesh: &mut MeshBuilder, corners: &[Vec3], material: Material) {
    let normal = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
    let last = corners.len() - 1;
    for step in 0..last / 2 {
        add_quad(mesh, [step, step + 1, last - step - 1, last - step].map(|at| vertex(corners[at], normal, material)));
    }
}

/// Adds those of a quad's two triangles that have an area.
fn add_quad(mesh: &mut MeshBuilder, corners: [MeshVertex; 4]) {
    let (first, points) = (mesh.vertices.len() as u32, corners.map(|corner| Vec3::from(corner.position)));
    let has_area = |&[a, b, c]: &[usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]).length() > 1e-8;
    mesh.indices.extend([[0, 1, 2], [0, 2, 3]].into_iter().filter(has_area).flatten().map(|at| first + at as u32));
    mesh.vertices.extend(corners);
}
