//! What the graphics driver says of itself, and the way to its functions that miniquad does not load.

use std::ffi::{c_char, c_void, CStr};
use std::sync::OnceLock;

use libloading::Library;
use macroquad::miniquad::gl::{self, GLenum};

use super::Gpu;

const RENDERER: GLenum = 0x1F01;

/// Each library that may have made the context, and its function that finds others.
const LOADERS: [(&str, &CStr); 4] = [
    ("libGL.so.1", c"glXGetProcAddressARB"),
    ("libEGL.so.1", c"eglGetProcAddress"),
    ("libEGL.so", c"eglGetProcAddress"),
    ("opengl32.dll", c"wglGetProcAddress"),
];

type Finder = unsafe extern "system" fn(*const c_char) -> *const c_void;

/// The driver's own words.
#[derive(Clone, Debug)]
pub struct Driver {
    /// The graphics processor, such as `Adreno (TM) 610`.
    pub renderer: String,
    /// Such as `OpenGL ES 3.2 V@0502.0`.
    pub version: String,
}

impl Driver {
    /// Whether it is OpenGL ES.
    pub(super) fn is_es(&self) -> bool {
        self.version.starts_with("OpenGL ES")
    }

    /// Whether it offers at least this major and minor version of OpenGL, or else that one of OpenGL ES.
    pub fn offers(&self, desktop: (u32, u32), es: (u32, u32)) -> bool {
        let mut numbers = self.version.split(|next: char| !next.is_ascii_digit()).filter_map(|part| part.parse().ok());
        numbers.next().zip(numbers.next()).is_some_and(|found| found >= if self.is_es() { es } else { desktop })
    }
}

impl Gpu {
    /// Asks the driver.
    pub fn driver(&self) -> Driver {
        Driver { renderer: self.text(RENDERER), version: self.text(gl::GL_VERSION) }
    }

    /// Only OpenGL ES lists them this way.
    pub(super) fn has_es_extension(&self, name: &str) -> bool {
        self.text(gl::GL_EXTENSIONS).split(' ').any(|known| known == name)
    }

    /// One of the driver's functions. A driver hands out addresses for those that it lacks too, so ask it first.
    ///
    /// # Safety
    /// `F` must be that function's type.
    pub(super) unsafe fn function<F>(&self, name: &CStr) -> Option<F> {
        static FINDER: OnceLock<Option<(Finder, Library)>> = OnceLock::new();
        let open = |&(library, finder): &(&str, &CStr)| {
            // SAFETY: these are the system's own GL libraries, and the standard gives each finder this type.
            unsafe {
                let library = Library::new(library).ok()?;
                Some((*library.get::<Finder>(finder.to_bytes_with_nul()).ok()?, library))
            }
        };
        let fits = |(_, finder): &&(&str, &CStr)| !self.driver().is_es() || finder.to_bytes().starts_with(b"egl");
        let (finder, _) = FINDER.get_or_init(|| LOADERS.iter().filter(fits).find_map(open)).as_ref()?;
        // SAFETY: the name ends with a NUL, and a function's address has the size of any other.
        unsafe {
            let address = finder(name.as_ptr());
            (!address.is_null()).then(|| std::mem::transmute_copy(&address))
        }
    }

    fn text(&self, name: GLenum) -> String {
        // SAFETY: a `Gpu` exists only where the context is current, and the driver ends each string with a NUL.
        unsafe {
            let start = gl::glGetString(name);
            if start.is_null() {
                String::new()
            } else {
                CStr::from_ptr(start.cast()).to_string_lossy().into_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Driver;

    #[test]
    fn versions_are_read_as_drivers_write_them() {
        let is_recent =
            |version: &str| Driver { renderer: String::new(), version: version.into() }.offers((3, 3), (3, 0));
        for version in ["3.3 (Compatibility Profile) Mesa 22.3.6", "4.1 Metal - 88", "OpenGL ES 3.2 V@0502.0"] {
            assert!(is_recent(version), "{version}");
        }
        for version in ["3.0 Mesa 22.3.6", "2.1.2 NVIDIA 390.1", "OpenGL ES 2.0 Mesa 22.3.6", ""] {
            assert!(!is_recent(version), "{version}");
        }
    }
}
