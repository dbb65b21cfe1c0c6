package android.os;

import android.media.AudioAttributes;
import java.util.Locale;
import java.util.concurrent.*;
import phone.*;

public class Build {
    public static final String MANUFACTURER = String.valueOf("Stand-in"), MODEL = String.valueOf("JVM");

    public static class VERSION {
        public static final int SDK_INT = Integer.getInteger("phone.api");
        public static final String RELEASE = "API " + SDK_INT;
    }
}

public final class Looper {
    static final BlockingQueue<Runnable> messages = new LinkedBlockingQueue<>();
    static final long NOT_RESPONDING_SECONDS = 5;
    static Thread mainThread;

    public static Looper getMainLooper() { return new Looper(); }

    @Hide public static void run() throws InterruptedException {
        mainThread = Thread.currentThread();
        var watchdog = new ScheduledThreadPoolExecutor(1);
        while (true) {
            Runnable message = messages.take();
            Future<?> alarm = watchdog.schedule(() -> Phone.notResponding(mainThread), NOT_RESPONDING_SECONDS, TimeUnit.SECONDS);
            message.run();
            alarm.cancel(false);
        }
    }

    @Hide public static void requireMainThread() {
        Phone.require(Thread.currentThread() == mainThread, "Only the original thread can touch its views");
    }
}

public class Handler {
    public Handler(Looper looper) {}
    public final boolean post(Runnable message) { return Looper.messages.add(message); }

    public final boolean postDelayed(Runnable message, long milliseconds) {
        CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS).execute(() -> post(message));
        return true;
    }
}

public final class PowerManager {
    public WakeLock newWakeLock(int level, String tag) { return new WakeLock(); }
    public int getCurrentThermalStatus() { Phone.since(29); return 1; }

    public final class WakeLock {
        final Lock lock = new Lock("wake_locks", "WAKE_LOCK");

        public void acquire() { lock.acquire(); }
        public void release() { lock.release(); }
    }
}

// This phone's touch feedback is switched off, so only a vibration that says what it is for is felt.
public class Vibrator {
    @Hide public String countedAs = "vibrations";

    public void vibrate(VibrationEffect effect) { vibrate(effect, null); }

    public void vibrate(VibrationEffect effect, AudioAttributes attributes) {
        Manifest.requirePermission(1, "VIBRATE");
        boolean isForGame = attributes != null && attributes.getUsage() == AudioAttributes.USAGE_GAME;
        if (isForGame && Tasks.isVisible()) Phone.count(countedAs, 1);
    }
}

public class VibrationEffect {
    public static VibrationEffect createOneShot(long milliseconds, int amplitude) {
        if (milliseconds <= 0 || amplitude < -1 || amplitude == 0 || amplitude > 255) throw new IllegalArgumentException();
        return new VibrationEffect();
    }
}

public class Process {
    static final int KILLED = 137;

    public static final int myPid() { return (int) ProcessHandle.current().pid(); }
    public static final void killProcess(int pid) { if (pid == myPid()) Runtime.getRuntime().halt(KILLED); }
}

public final class SystemClock {
    public static long uptimeMillis() { return System.nanoTime() / 1_000_000; }
}

public final class LocaleList {
    public Locale get(int index) { return Locale.UK; }
}

public final class Bundle {}
public interface IBinder {}
public interface Parcelable {}

public class ParcelFileDescriptor {
    public static final int MODE_READ_ONLY = 0x10000000;
    @phone.Hide public java.io.File file;

    public static ParcelFileDescriptor open(java.io.File file, int mode) throws java.io.FileNotFoundException {
        if (mode != MODE_READ_ONLY || !file.isFile()) throw new java.io.FileNotFoundException("open failed: " + file);
        var descriptor = new ParcelFileDescriptor();
        descriptor.file = file;
        return descriptor;
    }
}
