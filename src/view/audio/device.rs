//! The sound device's thread: it waits for a device, plays on it until it is lost, and waits for the next.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::backend::QuadSndBackend;
use super::bank::SoundBank;
use super::failure;
use super::mixer::AudioCommand;
#[cfg(not(windows))]
use super::probe::DeviceWatch;
#[cfg(windows)]
use super::wasapi::DeviceWatch;

/// The most frames of commands that may be queued, in case a sound server never answers.
const MAX_QUEUED_FRAMES: usize = 256;
/// How often to look for a device while there is none.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// Each loss sooner than this after opening doubles the wait, since each opening renders the loops again.
const STEADY_AFTER: Duration = Duration::from_secs(10);
/// How often bursts and loops are looked after while no frames come.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

enum DeviceMessage {
    /// One frame's commands.
    Play(Vec<AudioCommand>),
    /// Replaces the bank. Later commands index the new one.
    Load(Box<SoundBank>),
}

/// The handle to the device's thread. Dropping it ends all sound.
pub struct AudioDevice {
    sender: Arc<SyncSender<DeviceMessage>>,
    muted: Arc<AtomicBool>,
}

/// Mutes and unmutes all sound from any thread, even while no frames run.
#[derive(Clone)]
pub struct MuteSwitch {
    sender: Weak<SyncSender<DeviceMessage>>,
    muted: Arc<AtomicBool>,
}

impl MuteSwitch {
    /// Muting drops the one-shots that are playing, and any requested while muted. Loops resume on unmuting.
    pub fn set_muted(&self, muted: bool) {
        self.muted.store(muted, Ordering::Release);
        // The empty message only wakes the thread, which a full queue does anyway.
        if let Some(sender) = self.sender.upgrade() {
            let _ = sender.try_send(DeviceMessage::Play(Vec::new()));
        }
    }
}

impl AudioDevice {
    /// Starts the device's thread.
    pub fn open(bank: SoundBank) -> Self {
        failure::intercept_panics();
        let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED_FRAMES);
        let muted = Arc::new(AtomicBool::new(false));
        let device_thread = DeviceThread { bank, receiver, muted: muted.clone() };
        // A thread that cannot start leaves the game silent, as a missing device does.
        let _ = thread::Builder::new().name("sound".to_owned()).spawn(move || device_thread.run());
        Self { sender: Arc::new(sender), muted }
    }

    /// A mute switch that does not keep the device open.
    pub fn mute_switch(&self) -> MuteSwitch {
        MuteSwitch { sender: Arc::downgrade(&self.sender), muted: self.muted.clone() }
    }

    /// Queues one frame's commands without blocking. With no device or a full queue, they are discarded.
    pub fn send(&self, commands: Vec<AudioCommand>) {
        let _ = self.sender.try_send(DeviceMessage::Play(commands));
    }

    /// Asks the thread to change to another bank. Returns whether the request was queued.
    pub fn load(&self, bank: SoundBank) -> bool {
        self.sender.try_send(DeviceMessage::Load(Box::new(bank))).is_ok()
    }
}

struct DeviceThread {
    bank: SoundBank,
    receiver: Receiver<DeviceMessage>,
    muted: Arc<AtomicBool>,
}

/// The [`AudioDevice`] has been dropped, so its thread should end.
struct HandleDropped;

impl DeviceThread {
    fn run(mut self) -> Result<(), HandleDropped> {
        let mut wait_after_loss = PROBE_INTERVAL;
        loop {
            let watch = self.wait_for_device()?;
            let opened = Instant::now();
            self.play_until_lost(&watch)?;
            log::info!("sound: the device is gone");
            if opened.elapsed() > STEADY_AFTER {
                wait_after_loss = PROBE_INTERVAL;
            }
            self.discard_commands(wait_after_loss)?;
            wait_after_loss *= 2;
        }
    }

    fn wait_for_device(&mut self) -> Result<DeviceWatch, HandleDropped> {
        let mut found = DeviceWatch::open();
        if found.is_none() {
            log::info!("sound: no device");
        }
        loop {
            if let Some(watch) = found {
                return Ok(watch);
            }
            self.discard_commands(PROBE_INTERVAL)?;
            found = DeviceWatch::open();
        }
    }

    /// Nothing is sent after a loss: quad-snd would complain of each command, or on Windows queue them for ever.
    fn play_until_lost(&mut self, watch: &DeviceWatch) -> Result<(), HandleDropped> {
        let earlier_failures = *failure::count();
        let Some(mut backend) = QuadSndBackend::open() else { return Ok(()) };
        let (mut next, mut is_loaded, mut is_stalled) = (Ok(Vec::new()), false, false);
        loop {
            let failures = failure::count();
            if *failures != earlier_failures || watch.is_lost() {
                return next.map(drop);
            }
            let Ok(commands) = next else {
                backend.reset(&[]);
                backend.set_muted(true);
                return Err(HandleDropped);
            };
            if !std::mem::replace(&mut is_loaded, true) {
                backend.reset(&self.bank.loops);
                log::info!("sound: playing");
            }
            if is_stalled != watch.is_stalled() {
                is_stalled = !is_stalled;
                log::info!("sound: the device {}", if is_stalled { "does not answer" } else { "answers again" });
            }
            // A muted backend sends nothing, so quad-snd's queue does not grow during a stall.
            backend.set_muted(is_stalled || self.muted.load(Ordering::Acquire));
            backend.execute(&commands, &self.bank.clips);
            drop(failures);

            let timeout = if backend.needs_polling() { POLL_INTERVAL } else { Duration::MAX };
            next = self.receive(timeout).map(|message| match message {
                Some(DeviceMessage::Play(commands)) => commands,
                Some(DeviceMessage::Load(bank)) => {
                    (self.bank, is_loaded) = (*bank, false);
                    Vec::new()
                }
                None => Vec::new(),
            });
        }
    }

    /// Waits for `duration`, and keeps any new bank.
    fn discard_commands(&mut self, duration: Duration) -> Result<(), HandleDropped> {
        let start = Instant::now();
        while let Some(left) = duration.checked_sub(start.elapsed()) {
            if let Some(bank) = self.receive(left)?.and_then(DeviceMessage::into_bank) {
                self.bank = bank;
            }
        }
        Ok(())
    }

    fn receive(&self, timeout: Duration) -> Result<Option<DeviceMessage>, HandleDropped> {
        match self.receiver.recv_timeout(timeout) {
            Err(RecvTimeoutError::Disconnected) => Err(HandleDropped),
            received => Ok(received.ok()),
        }
    }
}

impl DeviceMessage {
    fn into_bank(self) -> Option<SoundBank> {
        match self {
            Self::Load(bank) => Some(*bank),
            Self::Play(_) => None,
        }
    }
}
