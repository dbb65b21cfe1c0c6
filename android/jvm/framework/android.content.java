package android.content;

import android.content.pm.*;
import android.content.res.Resources;
import android.database.Cursor;
import android.net.Uri;
import android.os.*;
import java.io.*;
import java.util.*;
import phone.*;

public class Context {
    @Hide public static final Map<BroadcastReceiver, String> receivers = new HashMap<>();
    static final Context APPLICATION = new Context();

    public Context getApplicationContext() { return APPLICATION; }
    public ApplicationInfo getApplicationInfo() { return new ApplicationInfo(); }
    public String getPackageName() { return Manifest.packageName(); }
    public PackageManager getPackageManager() { return new PackageManager(); }
    public Resources getResources() { return new Resources(); }
    public ContentResolver getContentResolver() { return new ContentResolver(); }
    public File getFilesDir() { return Phone.folder("files"); }
    public File getCacheDir() { return Phone.folder("cache"); }
    public File getExternalFilesDir(String type) { return Phone.shared; }
    public ComponentName startService(Intent intent) { Services.start(intent); return new ComponentName(); }
    public boolean stopService(Intent intent) { return Services.stop(); }

    public Object getSystemService(String name) {
        return switch (name) {
            case "audio" -> new android.media.AudioManager();
            case "clipboard" -> new ClipboardManager();
            case "display" -> new android.hardware.display.DisplayManager();
            case "download" -> new android.app.DownloadManager();
            case "input" -> new android.hardware.input.InputManager();
            case "input_method" -> new android.view.inputmethod.InputMethodManager();
            case "notification" -> new android.app.NotificationManager();
            case "power" -> new PowerManager();
            case "sensor" -> new android.hardware.SensorManager();
            case "vibrator" -> new Vibrator();
            case "wifi" -> new android.net.wifi.WifiManager();
            default -> null;
        };
    }

    // Only the share sheet. Another app can read a content URI only if the intent grants that.
    public void startActivity(Intent chooser) {
        var send = (Intent) chooser.extras.get(Intent.EXTRA_INTENT);
        Object stream = send.extras.get(Intent.EXTRA_STREAM);
        Phone.require(stream == null || (send.flags & Intent.FLAG_GRANT_READ_URI_PERMISSION) != 0, "no right to read");
        if (stream instanceof Uri uri && Receiver.isFromProvider(uri)) Receiver.receive(uri, send.type);
        Phone.report("shared", stream == null ? send.extras.get(Intent.EXTRA_TEXT) : stream);
    }

    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter) {
        if (Build.VERSION.SDK_INT >= 34 && !filter.action.startsWith("android.")) {
            throw new SecurityException("One of RECEIVER_EXPORTED or RECEIVER_NOT_EXPORTED should be specified");
        }
        if (receiver != null) receivers.put(receiver, filter.action);
        if (!filter.action.equals(Intent.ACTION_BATTERY_CHANGED)) return null;
        var battery = new Intent(filter.action);
        battery.extras.putAll(Map.of("level", 57, "scale", 100, "temperature", 315, "plugged", 0));
        return battery;
    }

    public void unregisterReceiver(BroadcastReceiver receiver) {
        if (receivers.remove(receiver) == null) throw new IllegalArgumentException("Receiver not registered");
    }
}

public class Intent implements Parcelable {
    public static final String ACTION_BATTERY_CHANGED = "android.intent.action.BATTERY_CHANGED";
    public static final String EXTRA_INTENT = "android.intent.extra.INTENT";
    public static final String EXTRA_STREAM = "android.intent.extra.STREAM";
    public static final String EXTRA_TEXT = "android.intent.extra.TEXT";
    public static final int FLAG_GRANT_READ_URI_PERMISSION = 1;
    @Hide public final Map<String, Object> extras = new HashMap<>();
    @Hide public Class<?> component;
    @Hide public String link, type;
    String action;
    int flags;

    public Intent() {}
    public Intent(String action) { this.action = action; }
    public Intent(Context context, Class<?> component) { this.component = component; }
    public static Intent createChooser(Intent target, CharSequence title) { return new Intent().putExtra(EXTRA_INTENT, target); }
    public Intent setAction(String action) { this.action = action; return this; }
    public Intent setType(String type) { this.type = type; return this; }
    public Intent addFlags(int more) { flags |= more; return this; }
    public Intent putExtra(String name, String value) { extras.put(name, value); return this; }
    public Intent putExtra(String name, Parcelable value) { extras.put(name, value); return this; }
    public String getAction() { return action; }
    public String getDataString() { return link; }
    public int getFlags() { return flags; }
    public boolean hasExtra(String name) { return extras.containsKey(name); }
    public String getStringExtra(String name) { return (String) extras.get(name); }
    public int getIntExtra(String name, int fallback) { return (int) extras.getOrDefault(name, fallback); }
    public boolean getBooleanExtra(String name, boolean fallback) { return (boolean) extras.getOrDefault(name, fallback); }
}

public class IntentFilter {
    final String action;

    public IntentFilter(String action) { this.action = action; }
}

// Only MediaStore's downloads, which exist from API 29.
public class ContentResolver {
    public final Uri insert(Uri table, ContentValues row) {
        if (Build.VERSION.SDK_INT < 29 || !table.toString().equals("content://media/external/downloads")) {
            throw new IllegalArgumentException("Unknown URL " + table);
        }
        return Uri.parse(table + "/" + row.values.get("_display_name"));
    }

    public final OutputStream openOutputStream(Uri row) throws FileNotFoundException {
        var file = new File(Phone.folder("sdcard/Download"), new File(row.toString()).getName());
        return new FileOutputStream(file) {
            @Override public void close() throws IOException {
                super.close();
                Phone.report("download", file);
            }
        };
    }
}

public abstract class ContentProvider {
    public final Context getContext() { return Context.APPLICATION; }
    public abstract boolean onCreate();
    public abstract String getType(Uri uri);
    public abstract Cursor query(Uri uri, String[] columns, String selection, String[] arguments, String order);
    public abstract Uri insert(Uri uri, ContentValues values);
    public abstract int update(Uri uri, ContentValues values, String selection, String[] arguments);
    public abstract int delete(Uri uri, String selection, String[] arguments);

    public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
        throw new FileNotFoundException("No files supported by provider at " + uri);
    }
}

public final class ContentValues {
    final Map<String, String> values = new HashMap<>();

    public ContentValues() {}
    public void put(String column, String value) { values.put(column, value); }
}

public abstract class BroadcastReceiver {
    public abstract void onReceive(Context context, Intent intent);
}

public interface DialogInterface {
    interface OnClickListener {}
    interface OnDismissListener { void onDismiss(DialogInterface dialog); }
}

public final class ComponentName {}

public class ClipboardManager {
    @Hide public static ClipData clip;

    // From API 29, only the app that has the focus can read it.
    public ClipData getPrimaryClip() { return Build.VERSION.SDK_INT < 29 || Tasks.hasFocus ? clip : null; }
    public boolean hasPrimaryClip() { return getPrimaryClip() != null; }
    public void setPrimaryClip(ClipData copied) { clip = copied; }
}

public class ClipData {
    final Item item = new Item();

    public static class Item {
        CharSequence text;

        public CharSequence getText() { return text; }
    }

    public static ClipData newPlainText(CharSequence label, CharSequence text) {
        var clip = new ClipData();
        clip.item.text = text;
        return clip;
    }

    public int getItemCount() { return 1; }
    public Item getItemAt(int index) { return item; }
}
