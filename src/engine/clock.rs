//! Time, and the threads that keep it or that something waits for: real in the game, and simulated in tests.
//!
//! Each function here does what its namesake in `std` does, unless its thread runs in [`SimulatedTime`].

use std::cell::OnceCell;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle, ThreadId};
use std::time::{Duration, Instant, UNIX_EPOCH};

/// The date on which simulated time starts, as the time since 1970.
const SIMULATED_START: Duration = Duration::from_secs(1_800_000_000);
/// How late a timed wait for a message may end. Windows rounds one up to a whole millisecond, and then to its timer's
/// period of 15.6 ms. `thread::sleep` has a high-resolution timer there.
const WAIT_OVERSHOOT: Duration = Duration::from_millis(if cfg!(windows) { 17 } else { 0 });

thread_local! {
    static SIMULATION: OnceCell<SimulatedTime> = const { OnceCell::new() };
}

/// The present moment, on a monotonic clock.
pub fn now() -> Instant {
    simulation().map_or_else(Instant::now, |time| time.0.origin + time.elapsed())
}

/// The time since `earlier`, which came from [`now`].
pub fn elapsed(earlier: Instant) -> Duration {
    now().saturating_duration_since(earlier)
}

/// The date, as the time since 1970; zero if the system's clock is set before that.
pub fn since_epoch() -> Duration {
    simulation().map_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default(), |time| SIMULATED_START + time.elapsed())
}

/// Starts a named thread, which keeps the same time as the caller's.
pub fn spawn<T: Send + 'static>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    let builder = thread::Builder::new().name(name.to_owned());
    match simulation() {
        Some(time) => time.spawn(builder, work),
        None => builder.spawn(work),
    }
}

/// Blocks a thread that [`spawn`] started for `duration`.
pub fn sleep(duration: Duration) {
    match simulation() {
        Some(time) => time.sleep_until(time.elapsed().saturating_add(duration)),
        None => thread::sleep(duration),
    }
}

/// Blocks a thread that [`spawn`] started until a message arrives, for at most `timeout`.
///
/// The timeout is exact even where the system's timed waits are coarse. There the last stretch is slept, and a message
/// that arrives in it is returned at its end.
pub fn recv_timeout<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let overshoot = simulation().map_or(WAIT_OVERSHOOT, |time| time.schedule().wait_overshoot);
    let start = now();
    match timed_wait(receiver, timeout.saturating_sub(overshoot)) {
        Err(RecvTimeoutError::Timeout) if !overshoot.is_zero() => {
            sleep(timeout.saturating_sub(elapsed(start)));
            timed_wait(receiver, Duration::ZERO)
        }
        outcome => outcome,
    }
}

fn timed_wait<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let Some(time) = simulation() else { return receiver.recv_timeout(timeout) };
    let overshoot = if timeout.is_zero() { Duration::ZERO } else { time.schedule().wait_overshoot };
    let deadline = time.elapsed().saturating_add(timeout).saturating_add(overshoot);
    loop {
        match receiver.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            Err(TryRecvError::Empty) if time.elapsed() >= deadline => return Err(RecvTimeoutError::Timeout),
            Err(TryRecvError::Empty) => time.yield_until(deadline),
        }
    }
}

/// Waits for a thread that [`spawn`] started to end. Simulated time advances for as long as that takes.
pub fn join<T>(handle: JoinHandle<T>) -> thread::Result<T> {
    if let Some(time) = simulation() {
        time.advance(Duration::ZERO);
        while let Some(wait) = time.time_until_due(handle.thread().id()) {
            time.advance(wait);
        }
    }
    handle.join()
}

fn simulation() -> Option<SimulatedTime> {
    SIMULATION.with(|cell| cell.get().cloned())
}

/// A clock that moves only when a test advances it, with a deterministic scheduler for the threads that keep it.
///
/// Threads from [`spawn`] run only inside [`SimulatedTime::advance`], one at a time, each until it sleeps, waits for a
/// message or ends. Work takes no simulated time, so a slow or busy machine changes nothing that a test can see.
#[derive(Clone)]
pub struct SimulatedTime(Arc<Simulation>);

struct Simulation {
    origin: Instant,
    schedule: Mutex<Schedule>,
    turn_changed: Condvar,
}

#[derive(Default)]
struct Schedule {
    elapsed: Duration,
    start_delay: Duration,
    wait_overshoot: Duration,
    /// Each living thread, oldest first, with the value of `elapsed` at which it is next due to run.
    threads: Vec<(ThreadId, Duration)>,
    /// The thread whose turn it is. With `None`, it is the test's.
    running: Option<ThreadId>,
}

impl SimulatedTime {
    /// Puts the calling thread in simulated time for the rest of its life. A second call gives the same clock.
    pub fn enter() -> Self {
        let start = || Simulation { origin: Instant::now(), schedule: Mutex::default(), turn_changed: Condvar::new() };
        SIMULATION.with(|cell| cell.get_or_init(|| Self(Arc::new(start()))).clone())
    }

    /// The simulated time since the first [`SimulatedTime::enter`].
    pub fn elapsed(&self) -> Duration {
        self.schedule().elapsed
    }

    /// Makes each thread that is spawned from now on wait this long before it starts, as if its work were slow.
    pub fn delay_new_threads(&self, delay: Duration) {
        self.schedule().start_delay = delay;
    }

    /// Makes each timed wait for a message end this late, as a coarse timer does at its worst. Sleeps stay exact.
    pub fn coarsen_timed_waits(&self, overshoot: Duration) {
        self.schedule().wait_overshoot = overshoot;
    }

    /// Lets every thread read its messages, and then moves the clock on, running each thread as it falls due.
    pub fn advance(&self, duration: Duration) {
        let mut schedule = self.schedule();
        let end = schedule.elapsed.saturating_add(duration);
        for (thread, _) in schedule.threads.clone() {
            schedule = self.give_turn(schedule, thread);
        }
        while let Some(&(thread, due)) =
            schedule.threads.iter().filter(|(_, due)| *due <= end).min_by_key(|(_, due)| *due)
        {
            schedule.elapsed = due;
            schedule = self.give_turn(schedule, thread);
        }
        schedule.elapsed = end;
    }

    fn spawn<T: Send + 'static>(
        &self,
        builder: thread::Builder,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> io::Result<JoinHandle<T>> {
        let (time, mut schedule) = (self.clone(), self.schedule());
        let start = schedule.elapsed.saturating_add(schedule.start_delay);
        let handle = builder.spawn(move || {
            SIMULATION.with(|cell| _ = cell.set(time.clone()));
            time.await_turn(time.schedule());
            let _exit = ThreadExit(&time);
            time.sleep_until(start);
            work()
        })?;
        schedule.threads.push((handle.thread().id(), start));
        Ok(handle)
    }

    /// `None` once `thread` has ended.
    fn time_until_due(&self, thread: ThreadId) -> Option<Duration> {
        let schedule = self.schedule();
        schedule.threads.iter().find(|(id, _)| *id == thread).map(|(_, due)| *due - schedule.elapsed)
    }

    fn sleep_until(&self, deadline: Duration) {
        while self.elapsed() < deadline {
            self.yield_until(deadline);
        }
    }

    /// Ends the calling thread's turn. Its next is at `deadline`, or at the start of any earlier `advance`.
    fn yield_until(&self, deadline: Duration) {
        let (mut schedule, own) = (self.schedule(), thread::current().id());
        let entry = schedule.threads.iter_mut().find(|(id, _)| *id == own);
        entry.expect("in simulated time, only a thread from `clock::spawn` may wait").1 = deadline;
        schedule.running = None;
        self.0.turn_changed.notify_all();
        self.await_turn(schedule);
    }

    fn await_turn(&self, schedule: MutexGuard<'_, Schedule>) {
        let own = Some(thread::current().id());
        drop(self.0.turn_changed.wait_while(schedule, |schedule| schedule.running != own));
    }

    /// Runs `thread` until it yields or ends.
    fn give_turn<'a>(&self, mut schedule: MutexGuard<'a, Schedule>, thread: ThreadId) -> MutexGuard<'a, Schedule> {
        schedule.running = Some(thread);
        self.0.turn_changed.notify_all();
        let turn = self.0.turn_changed.wait_while(schedule, |schedule| schedule.running.is_some());
        turn.unwrap_or_else(PoisonError::into_inner)
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.0.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes the running thread off the schedule when it ends, even by a panic.
struct ThreadExit<'a>(&'a SimulatedTime);

impl Drop for ThreadExit<'_> {
    fn drop(&mut self) {
        let mut schedule = self.0.schedule();
        let own = schedule.running.take();
        schedule.threads.retain(|(id, _)| Some(*id) != own);
        self.0 .0.turn_changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn threads_run_only_as_time_advances_and_in_the_order_that_they_fall_due() {
        let (time, start, (sender, log)) = (SimulatedTime::enter(), now(), channel());
        for (name, period) in [("slow", 3), ("fast", 2)] {
            let sender = sender.clone();
            let beat = move || {
                for _ in 0..3 {
                    sleep(SECOND * period);
                    sender.send((name, (now() - start).as_secs())).unwrap();
                }
            };
            spawn(name, beat).unwrap();
        }
        time.advance(SECOND);
        assert_eq!(log.try_recv(), Err(TryRecvError::Empty));
        time.advance(SECOND * 5);
        assert_eq!(Vec::from_iter(log.try_iter()), [("fast", 2), ("slow", 3), ("fast", 4), ("slow", 6), ("fast", 6)]);
    }

    #[test]
    fn work_takes_no_simulated_time_unless_it_is_delayed() {
        let (time, (sender, results)) = (SimulatedTime::enter(), channel());
        let start_work = || {
            let sender = sender.clone();
            let work = move || {
                thread::sleep(Duration::from_millis(20));
                sender.send(since_epoch() - SIMULATED_START).unwrap();
            };
            spawn("work", work).unwrap();
        };
        start_work();
        time.delay_new_threads(SECOND * 2);
        start_work();
        time.advance(SECOND);
        assert_eq!(Vec::from_iter(results.try_iter()), [Duration::ZERO]);
        time.advance(SECOND * 9);
        assert_eq!(Vec::from_iter(results.try_iter()), [SECOND * 2]);
    }

    #[test]
    fn a_wait_ends_with_a_message_a_timeout_or_the_sender_and_a_join_lets_time_pass() {
        let (time, (sender, receiver)) = (SimulatedTime::enter(), channel());
        let listen = move || {
            let heard = [SECOND * 9, SECOND, Duration::MAX].map(|timeout| recv_timeout(&receiver, timeout));
            sleep(SECOND * 4);
            heard
        };
        let listener = spawn("listener", listen).unwrap();
        time.advance(SECOND);
        sender.send(7).unwrap();
        time.advance(SECOND * 2);
        drop(sender);
        assert_eq!(
            join(listener).unwrap(),
            [Ok(7), Err(RecvTimeoutError::Timeout), Err(RecvTimeoutError::Disconnected)]
        );
        assert_eq!(time.elapsed(), SECOND * 7);
    }

    #[test]
    fn with_a_coarse_timer_a_wait_ends_on_time_and_a_long_one_still_ends_with_a_message() {
        let (time, (sender, receiver)) = (SimulatedTime::enter(), channel());
        time.coarsen_timed_waits(Duration::from_millis(16));
        let listen = move || {
            [1, 15, 17, 100, 60_000].map(|millis| {
                let start = now();
                (recv_timeout(&receiver, Duration::from_millis(millis)).ok(), elapsed(start).as_millis())
            })
        };
        let listener = spawn("listener", listen).unwrap();
        time.advance(SECOND);
        sender.send(7).unwrap();
        assert_eq!(join(listener).unwrap(), [(None, 1), (None, 15), (None, 17), (None, 100), (Some(7), 867)]);
    }

    #[test]
    fn a_thread_that_panics_does_not_stop_the_clock() {
        let time = SimulatedTime::enter();
        let doomed = spawn("doomed", || panic!("on purpose")).unwrap();
        time.advance(SECOND);
        assert!(join::<()>(doomed).is_err() && time.elapsed() == SECOND);
    }
}
