//! Probes for a sound device before quad-snd is started, since quad-snd panics without one. Windows has `wasapi`.

#[cfg(target_os = "linux")]
use alsa::has_device;

/// A device that was there when it was probed.
pub struct DeviceWatch;

impl DeviceWatch {
    pub fn open() -> Option<Self> {
        #[cfg(target_os = "linux")]
        super::alsa_hook::restart_stall_timer();
        has_device().then_some(Self)
    }

    /// Always false: on these systems quad-snd panics at a loss, or the system moves the sound to another device.
    pub fn is_lost(&self) -> bool {
        false
    }

    /// Whether quad-snd has stopped mixing, and so reading its queue, because a sound server hangs.
    pub fn is_stalled(&self) -> bool {
        #[cfg(target_os = "linux")]
        return super::alsa_hook::is_stalled();
        #[cfg(not(target_os = "linux"))]
        false
    }
}

/// Always true: phones and Macs have a speaker built in.
#[cfg(not(target_os = "linux"))]
fn has_device() -> bool {
    true
}

#[cfg(target_os = "linux")]
mod alsa {
    use std::ffi::{c_char, c_int, CStr};
    use std::ptr::null_mut;

    use quad_alsa_sys as sys;

    use crate::view::audio::clip::{MIX_BUFFER_FRAMES, SAMPLE_RATE};

    /// The ALSA devices that quad-snd tries. It takes the first that opens.
    const DEVICE_NAMES: [&CStr; 2] = [c"default", c"pipewire"];

    /// Whether the device that quad-snd will choose accepts the format that quad-snd requires.
    pub fn has_device() -> bool {
        // SAFETY: the handler has the type that ALSA asks for, and touches none of its arguments.
        let printing = unsafe { sys::snd_lib_error_set_local(Some(ignore_error)) };
        let found = DEVICE_NAMES.into_iter().find_map(Pcm::open).is_some_and(|pcm| pcm.accepts_settings());
        // SAFETY: this puts back the handler that ALSA returned for this thread.
        unsafe { sys::snd_lib_error_set_local(printing) };
        if !found {
            // ALSA decides what "default" means as it reads its configuration, by the cards and servers then present.
            // SAFETY: ALSA counts references to the configuration under its own lock, and reads it again when needed.
            unsafe { sys::snd_config_update_free_global() };
        }
        found
    }

    /// Replaces ALSA's default error handler, which prints every failure to stderr.
    extern "C" fn ignore_error(
        _file: *const c_char,
        _line: c_int,
        _function: *const c_char,
        _error: c_int,
        _format: *const c_char,
        _arguments: *mut sys::__va_list_tag,
    ) {
    }

    /// An open ALSA playback device.
    struct Pcm(*mut sys::snd_pcm_t);

    impl Pcm {
        /// Opens a device without waiting for another program to release it.
        fn open(name: &CStr) -> Option<Self> {
            let mut handle = null_mut();
            // SAFETY: `name` ends in a zero, and `handle` is a place that ALSA may write to.
            let status = unsafe {
                sys::snd_pcm_open(&mut handle, name.as_ptr(), sys::SND_PCM_STREAM_PLAYBACK, sys::SND_PCM_NONBLOCK)
            };
            (status >= 0).then(|| Self(handle))
        }

        fn accepts_settings(&self) -> bool {
            let (pcm, mut settings, mut rate) = (self.0, null_mut(), SAMPLE_RATE as u32);
            // SAFETY: `pcm` is open while `self` lives. `settings` is used only between its
            // successful allocation and its one release.
            unsafe {
                if sys::snd_pcm_hw_params_malloc(&mut settings) < 0 {
                    return false;
                }
                let accepted = sys::snd_pcm_hw_params_any(pcm, settings) >= 0
                    && sys::snd_pcm_hw_params_set_access(pcm, settings, sys::SND_PCM_ACCESS_RW_INTERLEAVED) >= 0
                    && sys::snd_pcm_hw_params_set_format(pcm, settings, sys::SND_PCM_FORMAT_FLOAT_LE) >= 0
                    && sys::snd_pcm_hw_params_set_buffer_size(pcm, settings, MIX_BUFFER_FRAMES as _) >= 0
                    && sys::snd_pcm_hw_params_set_channels(pcm, settings, 2) >= 0
                    && sys::snd_pcm_hw_params_set_rate_near(pcm, settings, &mut rate, null_mut()) >= 0
                    && sys::snd_pcm_hw_params(pcm, settings) >= 0;
                sys::snd_pcm_hw_params_free(settings);
                accepted
            }
        }
    }

    impl Drop for Pcm {
        fn drop(&mut self) {
            // SAFETY: the handle came from `snd_pcm_open`, and this is the only place that closes it.
            unsafe { sys::snd_pcm_close(self.0) };
        }
    }
}
