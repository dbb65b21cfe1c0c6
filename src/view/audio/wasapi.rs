//! Finds Windows' sound device, and notices when it goes. quad-snd panics without one, and says nothing of a loss.

use std::ptr::{self, NonNull};

use winapi::shared::winerror::{FAILED, HRESULT, SUCCEEDED};
use winapi::um::audioclient::IAudioClient;
use winapi::um::audiosessiontypes::AUDCLNT_SHAREMODE_SHARED;
use winapi::um::combaseapi::{CoCreateInstance, CoInitializeEx, CoTaskMemFree, CLSCTX_ALL};
use winapi::um::mmdeviceapi::{eConsole, eRender, CLSID_MMDeviceEnumerator, IMMDevice, IMMDeviceEnumerator};
use winapi::um::objbase::COINIT_MULTITHREADED;
use winapi::um::unknwnbase::IUnknown;
use winapi::Interface;

/// A stream on the device that quad-snd will choose. It never plays, but whatever invalidates quad-snd's stream
/// invalidates it too: unplugging, a change of format, or a restart of the audio service.
pub struct DeviceWatch(ComPointer<IAudioClient>);

impl DeviceWatch {
    /// Returns `None` if there is no device, or another program has it to itself.
    pub fn open() -> Option<Self> {
        // SAFETY: each call gets the id of the interface that its result is then used as. The format is used only
        // between its successful allocation and its one release.
        unsafe {
            CoInitializeEx(ptr::null_mut(), COINIT_MULTITHREADED);
            let devices = ComPointer::<IMMDeviceEnumerator>::from_call(|out| {
                let interface = IMMDeviceEnumerator::uuidof();
                CoCreateInstance(&CLSID_MMDeviceEnumerator, ptr::null_mut(), CLSCTX_ALL, &interface, out.cast())
            })?;
            let device = ComPointer::<IMMDevice>::from_call(|out| {
                devices.get().GetDefaultAudioEndpoint(eRender, eConsole, out)
            })?;
            let client = ComPointer::<IAudioClient>::from_call(|out| {
                device.get().Activate(&IAudioClient::uuidof(), CLSCTX_ALL, ptr::null_mut(), out.cast())
            })?;
            let mut format = ptr::null_mut();
            if FAILED(client.get().GetMixFormat(&mut format)) {
                return None;
            }
            let status = client.get().Initialize(AUDCLNT_SHAREMODE_SHARED, 0, 0, 0, format, ptr::null());
            CoTaskMemFree(format.cast());
            SUCCEEDED(status).then_some(Self(client))
        }
    }

    /// Whether the call that quad-snd makes before each buffer now fails.
    pub fn is_lost(&self) -> bool {
        // SAFETY: the stream is initialised, and the call writes one integer.
        FAILED(unsafe { self.0.get().GetCurrentPadding(&mut 0) })
    }

    /// Always false: Windows reports a device that stops as lost.
    pub fn is_stalled(&self) -> bool {
        false
    }
}

/// One reference to a COM object, which is released when this is dropped.
struct ComPointer<T: Interface>(NonNull<T>);

impl<T: Interface> ComPointer<T> {
    /// # Safety
    /// If `call` succeeds, it must have written a reference that the caller owns.
    unsafe fn from_call(call: impl FnOnce(*mut *mut T) -> HRESULT) -> Option<Self> {
        let mut object = ptr::null_mut();
        SUCCEEDED(call(&mut object)).then(|| NonNull::new(object)).flatten().map(Self)
    }

    fn get(&self) -> &T {
        // SAFETY: the reference that this holds keeps the object alive.
        unsafe { self.0.as_ref() }
    }
}

impl<T: Interface> Drop for ComPointer<T> {
    fn drop(&mut self) {
        // SAFETY: every COM interface begins with `IUnknown`, and the reference is not used again.
        unsafe { self.0.cast::<IUnknown>().as_ref().Release() };
    }
}
