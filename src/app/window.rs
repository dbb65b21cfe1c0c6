//! Opens the window, or says in one line why it cannot.

use std::cell::Cell;
use std::fmt::Display;
use std::future::Future;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, process};

use glam::UVec2;
use macroquad::miniquad::conf::{Conf, LinuxX11Gl, Platform};
use macroquad::window::get_internal_gl;

use super::icon::icon;

/// miniquad asks Windows for OpenGL 3.1, and some drivers then give no more than that.
const MIN_GL: (u32, u32) = if cfg!(windows) { (3, 1) } else { (3, 3) };
const MIN_GLES: (u32, u32) = (3, 0);

/// Until this is set, a panic is miniquad's way of saying that it cannot start.
static OPENED: AtomicBool = AtomicBool::new(false);

/// How the window starts.
#[derive(Clone, Debug)]
pub struct Options {
    /// For its title bar.
    pub title: String,
    /// In pixels.
    pub size: UVec2,
    /// Whether it covers the display instead.
    pub fullscreen: bool,
}

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// `SHOALFIRE_GL` holds something unknown.
    #[error("SHOALFIRE_GL must be egl or glx, not {0:?}")]
    UnknownInterface(String),
    /// No X server answered.
    #[error("cannot open a window: there is no display (is DISPLAY set to a running X11 or XWayland server?)")]
    NoDisplay,
    /// A library that the window system needs is not installed.
    #[error("cannot open a window: a system library is missing ({0})")]
    NoLibrary(String),
    /// No context could be made.
    #[error("cannot open a window: OpenGL 3.3 or OpenGL ES 3 is needed, and no driver offers it")]
    NoGl,
    /// A context was made, of this version.
    #[error("OpenGL 3.3 or OpenGL ES 3 is needed, but the graphics driver offers only {0}")]
    OldGl(String),
}

/// Runs `main` in a window, with a depth buffer and with 4× multisampling if the driver has it.
///
/// On some systems the event loop never returns. So once the window is open, a failure is printed
/// here and ends the process with status 1.
pub fn open<E: Display>(
    options: &Options,
    main: impl Future<Output = Result<(), E>> + 'static,
) -> Result<(), WindowError> {
    let linux_x11_gl = match env::var("SHOALFIRE_GL").unwrap_or_default().as_str() {
        "" => LinuxX11Gl::GLXWithEGLFallback,
        "glx" => LinuxX11Gl::GLXOnly,
        "egl" => LinuxX11Gl::EGLOnly,
        other => return Err(WindowError::UnknownInterface(other.to_owned())),
    };
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));

    // A failed try drops its future unpolled, so `main` waits here for the one that succeeds.
    let waiting = Rc::new(Cell::new(Some(main)));
    let try_with = |sample_count| {
        let conf = Conf {
            window_title: options.title.clone(),
            window_width: options.size.x as i32,
            window_height: options.size.y as i32,
            fullscreen: options.fullscreen,
            high_dpi: true,
            sample_count,
            icon: Some(icon()),
            platform: Platform { linux_x11_gl, linux_wm_class: "shoalfire", ..Platform::default() },
            ..Conf::default()
        };
        let waiting = waiting.clone();
        let inside = async move {
            OPENED.store(true, Ordering::Relaxed);
            #[cfg(target_os = "linux")]
            super::hush::end();
            check_gl().unwrap_or_else(|error| fail(error));
            if let Some(main) = waiting.take() {
                main.await.unwrap_or_else(|error| fail(error));
            }
        };
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, inside))).map_err(|panic| {
            if OPENED.load(Ordering::Relaxed) {
                panic::resume_unwind(panic);
            }
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            message.unwrap_or_default().to_owned()
        })
    };
    #[cfg(target_os = "linux")]
    super::hush::begin();
    // EGL does not settle for fewer samples by itself, and fails on this assertion.
    let outcome = try_with(4).or_else(|message| if message.contains("cfg_count") { try_with(0) } else { Err(message) });
    #[cfg(target_os = "linux")]
    super::hush::end();
    outcome.map_err(|message| explain(&message))
}

fn fail(cause: impl Display) -> ! {
    eprintln!("shoalfire: {cause}");
    process::exit(1)
}

fn explain(panic_message: &str) -> WindowError {
    log::info!("the window did not open: {panic_message}");
    if panic_message.contains("XOpenDisplay") {
        WindowError::NoDisplay
    } else if panic_message.contains("LibraryNotFound") {
        WindowError::NoLibrary(panic_message.split('"').nth(1).unwrap_or("X11").to_owned())
    } else {
        WindowError::NoGl
    }
}

fn check_gl() -> Result<(), WindowError> {
    // SAFETY: the borrow of macroquad's context ends with this statement.
    let version = unsafe { get_internal_gl() }.quad_context.info().gl_version_string;
    log::info!("gl: {version}");
    if is_recent(&version) {
        Ok(())
    } else {
        Err(WindowError::OldGl(version))
    }
}

fn is_recent(version: &str) -> bool {
    let minimum = if version.starts_with("OpenGL ES") { MIN_GLES } else { MIN_GL };
    let mut numbers = version.split(|next: char| !next.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.next().zip(numbers.next()).is_some_and(|found| found >= minimum)
}

#[cfg(test)]
mod tests {
    use super::is_recent;

    #[test]
    fn versions_are_read_as_drivers_write_them() {
        for version in ["3.3 (Compatibility Profile) Mesa 22.3.6", "4.1 Metal - 88", "OpenGL ES 3.2 V@0502.0"] {
            assert!(is_recent(version), "{version}");
        }
        for version in ["3.0 Mesa 22.3.6", "2.1.2 NVIDIA 390.1", "OpenGL ES 2.0 Mesa 22.3.6", ""] {
            assert!(!is_recent(version), "{version}");
        }
    }
}
