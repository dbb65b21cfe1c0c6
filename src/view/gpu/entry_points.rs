//! The functions of GL 4.3 and GLES 3.1 that miniquad does not load.

use std::ffi::{c_char, c_void, CStr};
use std::sync::OnceLock;

use libloading::Library;
use macroquad::miniquad::gl::{self, GLenum, GLuint};

pub struct EntryPoints {
    pub dispatch_compute: unsafe extern "system" fn(GLuint, GLuint, GLuint),
    pub memory_barrier: unsafe extern "system" fn(u32),
    pub bind_buffer_base: unsafe extern "system" fn(GLenum, GLuint, GLuint),
    pub draw_elements_indirect: unsafe extern "system" fn(GLenum, GLenum, *const c_void),
    pub map_buffer_range: unsafe extern "system" fn(GLenum, isize, isize, u32) -> *mut c_void,
    pub unmap_buffer: unsafe extern "system" fn(GLenum) -> u8,
    /// What a compute shader starts with.
    pub version_line: &'static str,
    /// The functions live in it.
    _library: Library,
}

/// Each library that may have made the context, and its function that finds others.
const LOADERS: [(&str, &CStr); 4] = [
    ("libGL.so.1", c"glXGetProcAddressARB"),
    ("libEGL.so.1", c"eglGetProcAddress"),
    ("libEGL.so", c"eglGetProcAddress"),
    ("opengl32.dll", c"wglGetProcAddress"),
];

/// Loads them once, or says why there is no compute. The window's context must be current.
pub fn load() -> Result<&'static EntryPoints, String> {
    static LOADED: OnceLock<Result<EntryPoints, String>> = OnceLock::new();
    let find = || {
        // SAFETY: the context is current, and the driver ends this string with a NUL.
        let version = unsafe { CStr::from_ptr(gl::glGetString(gl::GL_VERSION).cast()) }.to_string_lossy();
        let is_es = version.starts_with("OpenGL ES");
        let numbers = Vec::from_iter(
            version.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse::<u32>().ok()).take(2),
        );
        // A loader hands out functions whether the context has them or not, so the version decides.
        let least = if is_es { [3, 1] } else { [4, 3] };
        if numbers[..] < least[..] {
            return Err(format!("compute shaders need OpenGL 4.3 or OpenGL ES 3.1, and this is {version}"));
        }
        let version_line =
            if is_es { "#version 310 es\nprecision highp float;\nprecision highp int;" } else { "#version 430" };
        let mut loaders = LOADERS.iter().filter(|(_, finder)| !is_es || finder.to_bytes().starts_with(b"egl"));
        loaders
            .find_map(|&(library, finder)| from_library(library, finder, version_line))
            .ok_or_else(|| "the driver's compute functions were not found".to_owned())
    };
    LOADED.get_or_init(find).as_ref().map_err(String::clone)
}

fn from_library(name: &str, finder: &CStr, version_line: &'static str) -> Option<EntryPoints> {
    type Finder = unsafe extern "system" fn(*const c_char) -> *const c_void;
    // SAFETY: these are the system's own GL libraries, and each function is given the type that the standard gives it.
    unsafe {
        let library = Library::new(name).ok()?;
        let finder = *library.get::<Finder>(finder.to_bytes_with_nul()).ok()?;
        /// `F` must be the named function's type.
        unsafe fn find<F>(finder: Finder, name: &CStr) -> Option<F> {
            // SAFETY: the name ends with a NUL, and a function's address has the size of any other.
            unsafe {
                Some(finder(name.as_ptr()))
                    .filter(|address| !address.is_null())
                    .map(|address| std::mem::transmute_copy(&address))
            }
        }
        Some(EntryPoints {
            dispatch_compute: find(finder, c"glDispatchCompute")?,
            memory_barrier: find(finder, c"glMemoryBarrier")?,
            bind_buffer_base: find(finder, c"glBindBufferBase")?,
            draw_elements_indirect: find(finder, c"glDrawElementsIndirect")?,
            map_buffer_range: find(finder, c"glMapBufferRange")?,
            unmap_buffer: find(finder, c"glUnmapBuffer")?,
            version_line,
            _library: library,
        })
    }
}
