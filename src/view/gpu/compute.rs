//! Compute shaders, the buffers that they work on, and draws whose instances they make.
//!
//! miniquad has none of this, and remembers some of GL's state. Whatever it remembers is put back.

use std::ffi::{c_void, CString};
use std::ptr;

use macroquad::miniquad::gl::{self, GLenum, GLuint};
use macroquad::miniquad::VertexFormat;

use super::entry_points::{self, EntryPoints};
use super::{Gpu, Layout};

const COMPUTE_SHADER: GLenum = 0x91B9;
const STORAGE_BUFFER: GLenum = 0x90D2;
const UNIFORM_BUFFER: GLenum = 0x8A11;
const INDIRECT_BUFFER: GLenum = 0x8F3F;
const DYNAMIC_COPY: GLenum = 0x88EA;
const CURRENT_PROGRAM: GLenum = 0x8B8D;
const VERTEX_ARRAY_BINDING: GLenum = 0x85B5;
const ARRAY_BUFFER_BINDING: GLenum = 0x8894;
const MAP_READ: u32 = 1;
const ALL_BARRIERS: u32 = u32::MAX;
/// The invocations in a work group. GLES 3.1 promises twice as many.
const GROUP: u32 = 64;

/// The proof that the driver can compute. Like a [`Gpu`], it is only for the window's thread.
#[derive(Clone, Copy)]
pub struct Compute(&'static EntryPoints, std::marker::PhantomData<*const ()>);

/// A compiled compute shader.
pub struct Kernel(GLuint);

/// Memory on the GPU.
pub struct Storage {
    name: GLuint,
    bytes: usize,
}

/// Triangles that are drawn as often as a command in a buffer says.
pub struct IndirectMesh {
    vertices: Storage,
    indices: Storage,
    layout: Layout,
    vertex_array: GLuint,
}

/// Where a shader has put the instances of one draw.
#[derive(Clone, Copy)]
pub struct Instances<'a> {
    /// Five numbers for each draw, of which the first is its mesh's count of indices and the second its instances.
    pub commands: &'a Storage,
    /// Which of those draws.
    pub index: usize,
    /// What holds them.
    pub buffer: &'a Storage,
    /// In bytes.
    pub offset: usize,
    /// What each holds.
    pub layout: Layout,
}

impl Gpu {
    /// Says why, if the driver has no compute shaders.
    pub fn compute(&mut self) -> Result<Compute, String> {
        entry_points::load(self).map(|points| Compute(points, std::marker::PhantomData))
    }

    /// Draws with the program in use, and with no word from the GPU of how many instances there are.
    pub fn draw_indirect(&mut self, compute: Compute, mesh: &IndirectMesh, instances: Instances) {
        (self.work.draw_calls, self.work.triangles) = (self.work.draw_calls + 1, None);
        let [program, vertex_array, array_buffer] =
            [CURRENT_PROGRAM, VERTEX_ARRAY_BINDING, ARRAY_BUFFER_BINDING].map(|name| {
                let mut value = 0;
                // SAFETY: the context is current, and each of these queries writes one integer.
                unsafe { gl::glGetIntegerv(name, &mut value) };
                value as GLuint
            });
        // SAFETY: the context is current, and every pointer is an offset into a buffer that is bound.
        unsafe {
            gl::glBindVertexArray(mesh.vertex_array);
            point_at(program, &mesh.vertices, 0, mesh.layout, 0);
            point_at(program, instances.buffer, instances.offset, instances.layout, 1);
            gl::glBindBuffer(gl::GL_ELEMENT_ARRAY_BUFFER, mesh.indices.name);
            gl::glBindBuffer(INDIRECT_BUFFER, instances.commands.name);
            (compute.0.draw_elements_indirect)(
                gl::GL_TRIANGLES,
                gl::GL_UNSIGNED_INT,
                (instances.index * 20) as *const c_void,
            );
            gl::glBindVertexArray(vertex_array);
            gl::glBindBuffer(gl::GL_ARRAY_BUFFER, array_buffer);
        }
    }
}

/// Feeds the attributes of `layout` from `buffer`, once for every `divisor` instances, or for every vertex if that is 0.
fn point_at(program: GLuint, buffer: &Storage, mut offset: usize, layout: Layout, divisor: GLuint) {
    let stride = layout.iter().map(|(_, format)| format.size_bytes()).sum();
    for &(name, format) in layout {
        let kind = if format == VertexFormat::Byte4 { gl::GL_UNSIGNED_BYTE } else { gl::GL_FLOAT };
        let mut terminated = [0_u8; 32];
        terminated[..name.len()].copy_from_slice(name.as_bytes());
        // SAFETY: a `Storage` exists only where the context is current; the name ends with a NUL; the pointer is an offset.
        unsafe {
            if let Ok(location) = GLuint::try_from(gl::glGetAttribLocation(program, terminated.as_ptr().cast())) {
                gl::glBindBuffer(gl::GL_ARRAY_BUFFER, buffer.name);
                gl::glVertexAttribPointer(location, format.components(), kind, 0, stride, offset as *const c_void);
                gl::glVertexAttribDivisor(location, divisor);
                gl::glEnableVertexAttribArray(location);
            }
        }
        offset += format.size_bytes() as usize;
    }
}

impl Compute {
    /// Compiles `source`, which has no version line. A failure carries the driver's words.
    pub fn compile(self, source: &str) -> Result<Kernel, String> {
        let source = format!("{}\nlayout(local_size_x = {GROUP}) in;\n{source}", self.0.version_line);
        let source = CString::new(source).map_err(|_| "a shader cannot hold a NUL character")?;
        let (mut linked, mut log, mut length) = (0, [0_u8; 1024], 0);
        // SAFETY: the context is current, the source ends with a NUL, and each log is asked for no more than fits.
        let kernel = unsafe {
            let (shader, program) = (gl::glCreateShader(COMPUTE_SHADER), gl::glCreateProgram());
            gl::glShaderSource(shader, 1, &source.as_ptr(), ptr::null());
            gl::glCompileShader(shader);
            gl::glAttachShader(program, shader);
            gl::glLinkProgram(program);
            gl::glGetProgramiv(program, gl::GL_LINK_STATUS, &mut linked);
            gl::glGetShaderInfoLog(shader, log.len() as i32, &mut length, log.as_mut_ptr().cast());
            if length == 0 {
                gl::glGetProgramInfoLog(program, log.len() as i32, &mut length, log.as_mut_ptr().cast());
            }
            gl::glDeleteShader(shader);
            Kernel(program)
        };
        let words = String::from_utf8_lossy(&log[..length as usize]);
        (linked != 0).then_some(kernel).ok_or_else(|| Vec::from_iter(words.split_whitespace()).join(" "))
    }

    /// A buffer of `bytes` that hold nothing in particular.
    pub fn allocate(self, bytes: usize) -> Storage {
        let (mut name, bytes) = (0, bytes.next_multiple_of(16).max(16));
        // SAFETY: the context is current, one name is asked for, and no data is read.
        unsafe {
            gl::glGenBuffers(1, &mut name);
            gl::glBindBuffer(STORAGE_BUFFER, name);
            gl::glBufferData(STORAGE_BUFFER, bytes as _, ptr::null(), DYNAMIC_COPY);
        }
        Storage { name, bytes }
    }

    /// A buffer that starts with `items`.
    pub fn upload<T: Copy>(self, items: &[T]) -> Storage {
        let storage = self.allocate(size_of_val(items));
        storage.write(0, items);
        storage
    }

    /// Sends triangles to the GPU.
    pub fn mesh<V: Copy>(self, vertices: &[V], layout: Layout, indices: &[u32]) -> IndirectMesh {
        let mut vertex_array = 0;
        // SAFETY: the context is current, and one name is asked for.
        unsafe { gl::glGenVertexArrays(1, &mut vertex_array) };
        IndirectMesh { vertices: self.upload(vertices), indices: self.upload(indices), layout, vertex_array }
    }

    /// Runs a kernel at least `count` times, with a uniform block and up to four buffers bound in order.
    /// Whatever comes next sees what it wrote.
    pub fn run(self, kernel: &Kernel, count: usize, uniforms: &Storage, buffers: &[&Storage]) {
        // SAFETY: the context is current, and every name is a live one.
        unsafe {
            gl::glUseProgram(kernel.0);
            (self.0.bind_buffer_base)(UNIFORM_BUFFER, 0, uniforms.name);
            (0..)
                .zip(buffers)
                .for_each(|(binding, buffer)| (self.0.bind_buffer_base)(STORAGE_BUFFER, binding, buffer.name));
            (self.0.dispatch_compute)((count as u32).div_ceil(GROUP), 1, 1);
            (self.0.memory_barrier)(ALL_BARRIERS);
        }
    }

    /// Waits for the GPU, and copies the first `count` floats of a buffer.
    pub fn read(self, storage: &Storage, count: usize) -> Option<Vec<f32>> {
        assert!(count * size_of::<f32>() <= storage.bytes);
        // SAFETY: the context is current; a mapping is aligned for floats, as long as was asked, and used only until it ends.
        unsafe {
            gl::glBindBuffer(STORAGE_BUFFER, storage.name);
            let mapped = (self.0.map_buffer_range)(STORAGE_BUFFER, 0, storage.bytes as isize, MAP_READ).cast::<f32>();
            let floats = (!mapped.is_null()).then(|| std::slice::from_raw_parts(mapped, count).to_vec())?;
            ((self.0.unmap_buffer)(STORAGE_BUFFER) != 0).then_some(floats)
        }
    }
}

impl Storage {
    /// Overwrites it from `offset` bytes on.
    pub fn write<T: Copy>(&self, offset: usize, items: &[T]) {
        assert!(offset + size_of_val(items) <= self.bytes);
        // SAFETY: the context is current, and the driver reads only the slice.
        unsafe {
            gl::glBindBuffer(STORAGE_BUFFER, self.name);
            gl::glBufferSubData(STORAGE_BUFFER, offset as _, size_of_val(items) as _, items.as_ptr().cast());
        }
    }
}

// Their owner is the frame loop, which ends while the context is still current.
impl Drop for Storage {
    fn drop(&mut self) {
        // SAFETY: the context is current, and the name is not used again.
        unsafe { gl::glDeleteBuffers(1, &self.name) }
    }
}

impl Drop for IndirectMesh {
    fn drop(&mut self) {
        // SAFETY: as above.
        unsafe { gl::glDeleteVertexArrays(1, &self.vertex_array) }
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        // SAFETY: as above.
        unsafe { gl::glDeleteProgram(self.0) }
    }
}
