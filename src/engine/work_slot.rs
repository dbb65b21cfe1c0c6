//! A place for the result of slow work that several threads may want, so that only one of them does it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

/// How often a waiting thread looks at the progress.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A result, and a lock that is held while it is made. Those who wait for the lock can follow the work's progress.
pub struct WorkSlot<T> {
    result: Mutex<Option<T>>,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

impl<T> Default for WorkSlot<T> {
    fn default() -> Self {
        Self { result: Mutex::new(None), progress: AtomicU32::new(0) }
    }
}

impl<T> WorkSlot<T> {
    /// A slot whose work is done.
    pub fn holding(result: T) -> Self {
        Self { result: Mutex::new(Some(result)), ..Self::default() }
    }

    /// A copy of the result, without waiting. There is none while another thread holds the lock.
    pub fn peek(&self) -> Option<T>
    where
        T: Clone,
    {
        self.result.try_lock().ok()?.clone()
    }

    /// Waits for any work in progress. `keep_waiting` gets its share done, or 0, and gives up by returning false.
    pub fn lock(&self, keep_waiting: impl Fn(f32) -> bool) -> Option<MutexGuard<'_, Option<T>>> {
        let result = loop {
            match self.result.try_lock() {
                Ok(result) => break result,
                Err(TryLockError::Poisoned(error)) => break error.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    keep_waiting(f32::from_bits(self.progress.load(Ordering::Relaxed))).then_some(())?;
                    thread::sleep(POLL_INTERVAL);
                }
            }
        };
        self.report(0.0);
        keep_waiting(0.0).then_some(result)
    }

    /// Tells those who wait how much of the work is done, from 0 to 1.
    pub fn report(&self, share: f32) {
        self.progress.store(share.to_bits(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_second_thread_follows_the_work_of_the_first_and_gets_its_result_or_gives_up() {
        let (slot, (seen, progress)) = (WorkSlot::default(), channel());
        let mut first = slot.lock(|_| true).unwrap();
        slot.report(0.5);
        assert!(slot.lock(|_| false).is_none());
        thread::scope(|scope| {
            let second = scope.spawn(|| *slot.lock(|share| seen.send(share).is_ok()).unwrap());
            assert_eq!(progress.recv(), Ok(0.5));
            *first = Some("result");
            drop(first);
            assert_eq!(second.join().unwrap(), Some("result"));
        });
    }
}
