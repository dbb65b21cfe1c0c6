//! The reasons why the window may not open.

/// Why the window could not open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// `SHOALFIRE_GL` has an unknown value.
    #[error("SHOALFIRE_GL must be egl or glx, not {0:?}")]
    UnknownInterface(String),
    /// No X server answered.
    #[error("cannot open a window: there is no display (is DISPLAY set to a running X11 or XWayland server?)")]
    NoDisplay,
    /// A library that the window system needs is not installed.
    #[error("cannot open a window: a system library is missing ({0})")]
    NoLibrary(String),
    /// No OpenGL context could be created.
    #[error("cannot open a window: OpenGL 3.3 or OpenGL ES 3 is needed, and no driver offers it")]
    NoGl,
    /// The context's version, given here, is too old.
    #[error("OpenGL 3.3 or OpenGL ES 3 is needed, but the graphics driver offers only {0}")]
    OldGl(String),
}
