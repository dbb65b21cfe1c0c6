package android.app;

import android.content.*;
import android.graphics.drawable.Icon;
import android.net.Uri;
import android.os.*;
import android.view.*;
import android.window.OnBackInvokedDispatcher;
import java.io.File;
import java.util.*;
import phone.*;

public class Activity extends Context {
    @Hide public Intent intent, newIntent;
    @Hide public Bundle savedState;
    @Hide public boolean finishing, destroyed;
    @Hide public android.window.OnBackInvokedCallback backCallback;
    final Window window = new Window();

    protected void onCreate(Bundle state) {}
    protected void onNewIntent(Intent intent) {}
    protected void onResume() {}
    protected void onPause() {}
    protected void onStop() {}
    protected void onDestroy() {}
    public void onWindowFocusChanged(boolean focused) {}
    public void onBackPressed() { finishAndRemoveTask(); }

    // The callbacks are protected, so the system reaches them through this.
    @Hide public void perform(String callback) {
        switch (callback) {
            case "create" -> onCreate(savedState);
            case "new-intent" -> onNewIntent(newIntent);
            case "resume" -> onResume();
            case "pause" -> onPause();
            case "stop" -> onStop();
            default -> onDestroy();
        }
    }

    public Intent getIntent() { return intent; }
    public Window getWindow() { return window; }
    public boolean isFinishing() { return finishing; }
    public boolean isDestroyed() { return destroyed; }
    public void finishAndRemoveTask() { Tasks.finish(this); }
    public final void setVolumeControlStream(int stream) {}
    public final void requestPermissions(String[] permissions, int code) { Tasks.prompt(permissions[0]); }
    public void setContentView(View view) { window.decor.addView(view); }
    public void addContentView(View view, ViewGroup.LayoutParams layout) { window.decor.addView(view); }
    public boolean dispatchKeyEvent(KeyEvent event) { return window.dispatch(event); }

    public boolean dispatchGenericMotionEvent(MotionEvent event) {
        return View.focused.motionListener != null && View.focused.motionListener.onGenericMotion(View.focused, event);
    }

    public final boolean requestWindowFeature(int feature) {
        Phone.require(window.decor.children.isEmpty(), "requestFeature() must be called before adding content");
        return true;
    }

    public OnBackInvokedDispatcher getOnBackInvokedDispatcher() {
        Phone.since(33);
        return (priority, callback) -> backCallback = callback;
    }
}

public abstract class Service extends Context {
    public void onCreate() {}
    public void onDestroy() {}
    public void onTaskRemoved(Intent root) {}
    public int onStartCommand(Intent intent, int flags, int startId) { return 0; }
    public abstract IBinder onBind(Intent intent);
    public final void stopSelf() { Services.stop(); }
    public final void startForeground(int id, Notification notification) { Services.startForeground(notification); }
}

public class AlertDialog implements DialogInterface {
    @Hide public static Runnable pressOk;

    public static class Builder {
        final Activity owner;
        CharSequence message;
        DialogInterface.OnDismissListener listener;

        public Builder(Context context) { owner = (Activity) context; }
        public Builder setMessage(CharSequence text) { message = text; return this; }
        public Builder setPositiveButton(int label, DialogInterface.OnClickListener click) { return this; }
        public Builder setOnDismissListener(DialogInterface.OnDismissListener dismissed) { listener = dismissed; return this; }

        public AlertDialog show() {
            Looper.requireMainThread();
            Phone.require(!owner.destroyed, "Unable to add window: is your activity running?");
            var dialog = new AlertDialog();
            pressOk = () -> listener.onDismiss(dialog);
            Phone.report("dialog", message);
            return dialog;
        }
    }
}

public class DownloadManager {
    public long addCompletedDownload(
        String title, String about, boolean scan, String type, String path, long length, boolean notify
    ) {
        if (!Phone.shared.toPath().equals(new File(path).toPath().getParent().getParent()) || Build.VERSION.SDK_INT >= 29) {
            throw new SecurityException("Unsupported path " + path);
        }
        Phone.report("download", path);
        return 1;
    }

    public Uri getUriForDownloadedFile(long id) { return Uri.parse("content://downloads/all_downloads/" + id); }
}

public class Notification {
    @Hide public String channel;
    @Hide public int icon;
    @Hide public CharSequence text;
    @Hide public Action button;

    public static class Action {
        public CharSequence title;
        public PendingIntent actionIntent;

        public static final class Builder {
            final Action action = new Action();

            public Builder(Icon icon, CharSequence title, PendingIntent intent) {
                action.title = title;
                action.actionIntent = intent;
            }

            public Action build() { return action; }
        }
    }

    public static class Builder {
        final Notification built = new Notification();

        public Builder(Context context, String channel) { built.channel = channel; }
        public Builder setSmallIcon(int icon) { built.icon = icon; return this; }
        public Builder setContentText(CharSequence text) { built.text = text; return this; }
        public Builder setContentIntent(PendingIntent intent) { return this; }
        public Builder addAction(Action action) { built.button = action; return this; }
        public Notification build() { return built; }
    }
}

public final class NotificationChannel {
    final String id;

    public NotificationChannel(String id, CharSequence name, int importance) { this.id = id; }
}

public class NotificationManager {
    @Hide public static final Set<String> channels = new HashSet<>();
    @Hide public static boolean isAllowed = Build.VERSION.SDK_INT < 33;

    public boolean areNotificationsEnabled() { return isAllowed; }
    public void createNotificationChannel(NotificationChannel channel) { channels.add(channel.id); }
}

public final class PendingIntent {
    public static final int FLAG_MUTABLE = 1 << 25, FLAG_IMMUTABLE = 1 << 26;
    @Hide public Intent intent;

    public static PendingIntent getActivity(Context context, int code, Intent intent, int flags) { return of(intent, flags); }
    public static PendingIntent getService(Context context, int code, Intent intent, int flags) { return of(intent, flags); }

    static PendingIntent of(Intent intent, int flags) {
        if (Build.VERSION.SDK_INT >= 31 && (flags & (FLAG_MUTABLE | FLAG_IMMUTABLE)) == 0) {
            throw new IllegalArgumentException("one of FLAG_IMMUTABLE or FLAG_MUTABLE must be specified");
        }
        var pending = new PendingIntent();
        pending.intent = intent;
        return pending;
    }
}
