// What Shoalfire adds to miniquad's MainActivity. Each section replaces the marker of its name there.
//
// Decisions are made in src/app/platform; this only carries them out. It is one file of nested classes,
// with no lambdas, because cargo-quad-apk injects one file and does not desugar.

//% IMPORTS
import android.app.*;
import android.content.*;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.graphics.Rect;
import android.graphics.SurfaceTexture;
import android.hardware.*;
import android.hardware.display.DisplayManager;
import android.hardware.input.InputManager;
import android.media.*;
import android.net.Uri;
import android.net.wifi.WifiManager;
import android.os.*;
import android.provider.MediaStore;
import android.provider.OpenableColumns;
import android.text.*;
import android.view.*;
import android.widget.*;
import android.window.*;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
//% END

//% MAIN_ACTIVITY_ON_CREATE
        prepareWindow();
        // An activity that is restored, or that replaces another, is given the old intent again.
        if (savedInstanceState == null) reportLink(getIntent());
//% END

//% MAIN_ACTIVITY_ON_RESUME
        nativeBackground(false);
//% END

//% MAIN_ACTIVITY_ON_PAUSE
        nativeBackground(true);
        endIfFinishing();
//% END

//% MAIN_ACTIVITY_BODY
    // Reports to Rust, all from the main thread: see src/app/platform/android/natives.rs.
    static native void nativeLaunched(boolean verbose, boolean benchmark, boolean endurance);
    static native void nativeCreated(Object activity, String folder, String language, float density, boolean gyroscope);
    static native void nativeBackground(boolean isThere);
    static native void nativeFocus(boolean hasFocus);
    static native void nativeQuit();
    static native void nativeStopHosting();
    static native void nativeSurfaceChanged();
    static native boolean nativeWantsSurface();
    static native void nativeSurfaceQueued();
    static native void nativeSurfaceDestroyed();
    static native void nativeRefreshRates(float current, float[] supported);
    static native void nativeTouch(int finger, int action, float x, float y);
    static native void nativeBack();
    static native void nativeKey(int keyCode, int scanCode, int metaState, boolean isDown, int codePoint);
    static native void nativeMouseMoved(boolean isCaptured, float x, float y);
    static native void nativeMouseButtons(int before, int now);
    static native void nativeWheel(float notches);
    static native void nativePadConnected(int pad, int vendor);
    static native void nativePadRemoved(int pad);
    static native void nativePadKey(int pad, int keyCode, boolean isDown);
    static native void nativePadAxis(int pad, int axis, float value);
    static native void nativeAudioAnswer(boolean isGranted);
    static native void nativeAudioLost();
    static native void nativeInsets(int left, int top, int right, int bottom);
    static native void nativeTextChanged(int serial, String text);
    static native void nativeTextSubmitted(int serial);
    static native void nativeTextDismissed(int serial);
    static native void nativeSpin(float x, float y, long nanoseconds, int quarterTurns);
    static native void nativeDevice(String name, String sharedFolder);
    static native void nativeApk(String path);
    static native void nativeLink(String link);
    static native void nativeVitals(int thermalStatus, int plugged, float percent, float celsius, float hertz);

    // Static, because the game lasts as long as the process, and outlives an activity. Main thread only.
    static MainActivity current;
    static File saves;
    static String failure; // Why the game has stopped, for each activity to show.
    static boolean screenOn, excludesGestures, askedToNotify;
    static int deadAccent; // The accent of a dead key that waits for its letter, or 0.
    static float refreshRate; // The one asked for, or 0.
    static WifiManager.WifiLock[] wifiLocks;
    static WifiManager.MulticastLock multicastLock;
    static final Gyroscope GYROSCOPE = new Gyroscope();
    static final Mouse MOUSE = new Mouse();
    static final Gamepads GAMEPADS = new Gamepads();
    static final Sound SOUND = new Sound();
    static final Surfaces SURFACES = new Surfaces();
    static final Handler MAIN_THREAD = new Handler(Looper.getMainLooper());

    TextBar textBar;

    // Shadows miniquad's QuadNative inside the activity. Its onDestroy would end the game's thread, and its match,
    // whenever Android replaces the activity, and its onResume aborts if the game has failed to start.
    static class QuadNative {
        static void activityOnCreate(MainActivity activity) {
            boolean isFirst = current == null;
            current = activity;
            if (isFirst) activity.launch();
            File shared = activity.getExternalFilesDir(null);
            nativeDevice(Build.MANUFACTURER + " " + Build.MODEL + ", Android " + Build.VERSION.RELEASE,
                shared == null ? "" : shared.getPath());
            String language = activity.getResources().getConfiguration().getLocales().get(0).toLanguageTag();
            float density = activity.getResources().getDisplayMetrics().density;
            nativeCreated(activity, saves.getPath(), language, density, Gyroscope.sensor() != null);
            quad_native.QuadNative.activityOnCreate(activity);
        }

        static void activityOnResume() {}
        static void activityOnPause() {}
        static void activityOnDestroy() { current.endIfFinishing(); }
    }

    static Object service(String name) { return current.getApplicationContext().getSystemService(name); }

    // Runs once in the process, for its first activity.
    void launch() {
        nativeLaunched(option("verbose"), option("benchmark"), option("endurance"));
        nativeApk(getApplicationInfo().sourceDir);
        saves = option("scratch") ? new File(getCacheDir(), "saves-" + System.currentTimeMillis()) : getFilesDir();
        ((DisplayManager) service(DISPLAY_SERVICE)).registerDisplayListener(SURFACES, MAIN_THREAD);
        ((InputManager) service(INPUT_SERVICE)).registerInputDeviceListener(GAMEPADS, MAIN_THREAD);
    }

    // The list of recent apps brings the old intent again.
    static boolean isReplayed(Intent intent) { return (intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0; }

    // An option of `adb shell am start --ez NAME true`. A web page's link can carry extras too, and may only turn the log on.
    boolean option(String name) {
        boolean isAllowed = getIntent().getDataString() == null || name.equals("verbose");
        return isAllowed && !isReplayed(getIntent()) && getIntent().getBooleanExtra(name, false);
    }

    @Override
    protected void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        reportLink(intent);
    }

    static void reportLink(Intent intent) {
        if (intent.getDataString() != null && !isReplayed(intent)) nativeLink(intent.getDataString());
    }

    void endIfFinishing() {
        if (isFinishing()) endProcess(this);
    }

    // Waits for the game to save and to tell any room that it leaves.
    static void endProcess(Context context) {
        nativeQuit();
        context.stopService(new Intent(context, HostService.class));
        android.os.Process.killProcess(android.os.Process.myPid());
    }

    void prepareWindow() {
        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        view.setKeepScreenOn(screenOn);
        view.getHolder().removeCallback(view);
        view.getHolder().addCallback(SURFACES);
        view.setOnTouchListener(new Fingers());
        view.setOnGenericMotionListener(MOUSE);
        view.setOnCapturedPointerListener(MOUSE);
        // Once a key has been pressed, Android would tint the whole view to show that it has the focus.
        view.setDefaultFocusHighlightEnabled(false);
        textBar = new TextBar();
        addContentView(textBar, new FrameLayout.LayoutParams(LayoutParams.MATCH_PARENT, LayoutParams.WRAP_CONTENT));

        // This replaces miniquad's listener, which would shrink the picture for the bars and the keyboard.
        View layout = (View) view.getParent();
        layout.setOnApplyWindowInsetsListener(new View.OnApplyWindowInsetsListener() {
            public WindowInsets onApplyWindowInsets(View layout, WindowInsets insets) {
                if (Build.VERSION.SDK_INT >= 30) {
                    Insets edges = insets.getInsets(WindowInsets.Type.displayCutout() | WindowInsets.Type.systemBars());
                    reportInsets(edges.left, edges.top, edges.right, edges.bottom);
                    textBar.keyboardShown(insets.isVisible(WindowInsets.Type.ime()));
                } else if (Build.VERSION.SDK_INT >= 28 && insets.getDisplayCutout() != null) {
                    DisplayCutout cut = insets.getDisplayCutout();
                    reportInsets(cut.getSafeInsetLeft(), cut.getSafeInsetTop(),
                        cut.getSafeInsetRight(), cut.getSafeInsetBottom());
                } else {
                    reportInsets(0, 0, 0, 0);
                }
                return insets;
            }
        });
        layout.requestApplyInsets();
        if (Build.VERSION.SDK_INT >= 28) {
            LayoutParams attributes = getWindow().getAttributes();
            attributes.layoutInDisplayCutoutMode = Build.VERSION.SDK_INT >= 30
                ? LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS
                : LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_SHORT_EDGES;
            getWindow().setAttributes(attributes);
        }
        if (Build.VERSION.SDK_INT >= 33) BackGesture.register(this);
        hideBars();
        if (failure != null) showFailureDialog();
    }

    void reportInsets(int left, int top, int right, int bottom) {
        nativeInsets(left, top, right, bottom);
        textBar.keepClearOf(left, top, right);
    }

    @SuppressWarnings("deprecation")
    void hideBars() {
        if (Build.VERSION.SDK_INT >= 30) {
            getWindow().setDecorFitsSystemWindows(false);
            WindowInsetsController bars = getWindow().getInsetsController();
            bars.setSystemBarsBehavior(WindowInsetsController.BEHAVIOR_SHOW_TRANSIENT_BARS_BY_SWIPE);
            bars.hide(WindowInsets.Type.systemBars());
        } else {
            getWindow().getDecorView().setSystemUiVisibility(View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY
                | View.SYSTEM_UI_FLAG_FULLSCREEN | View.SYSTEM_UI_FLAG_LAYOUT_FULLSCREEN
                | View.SYSTEM_UI_FLAG_HIDE_NAVIGATION | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION);
        }
    }

    @Override
    public void onWindowFocusChanged(boolean focused) {
        super.onWindowFocusChanged(focused);
        if (this == current) nativeFocus(focused);
        if (focused) {
            hideBars();
            MOUSE.applyCapture();
        }
    }

    // No key reaches miniquad's view, which would swallow them all. Returning false leaves volume and media keys to the
    // window.
    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        if (GAMEPADS.key(event)) return true;
        boolean isDown = event.getAction() == KeyEvent.ACTION_DOWN;
        if (event.getKeyCode() == KeyEvent.KEYCODE_BACK) {
            // Android also sends Back for a mouse's right button.
            if (!isDown && !event.isCanceled() && !event.isFromSource(InputDevice.SOURCE_MOUSE)) goBack();
        } else if (event.isSystem()) {
            return false;
        } else if (textBar.serial != 0) {
            return super.dispatchKeyEvent(event);
        } else {
            nativeKey(event.getKeyCode(), event.getScanCode(), event.getMetaState(), isDown, isDown ? typed(event) : 0);
        }
        return true;
    }

    static int typed(KeyEvent event) {
        int typed = event.getUnicodeChar(), accent = deadAccent;
        if (typed == 0) return 0;
        deadAccent = (typed & KeyCharacterMap.COMBINING_ACCENT) == 0 ? 0 : typed & KeyCharacterMap.COMBINING_ACCENT_MASK;
        if (deadAccent != 0) return 0;
        int composed = accent == 0 ? 0 : KeyEvent.getDeadChar(accent, typed);
        return composed == 0 ? typed : composed;
    }

    @Override
    public boolean dispatchGenericMotionEvent(MotionEvent event) {
        return GAMEPADS.motion(event) || super.dispatchGenericMotionEvent(event);
    }

    void goBack() {
        if (!textBar.dismiss()) nativeBack();
    }

    static class Fingers implements View.OnTouchListener {
        public boolean onTouch(View view, MotionEvent event) {
            if (event.isFromSource(InputDevice.SOURCE_MOUSE)) return MOUSE.onGenericMotion(view, event);
            int action = event.getActionMasked();
            if (action == MotionEvent.ACTION_POINTER_DOWN) action = MotionEvent.ACTION_DOWN;
            if (action == MotionEvent.ACTION_POINTER_UP) action = MotionEvent.ACTION_UP;
            boolean isForOne = action == MotionEvent.ACTION_DOWN || action == MotionEvent.ACTION_UP;
            boolean isForAll = action == MotionEvent.ACTION_MOVE || action == MotionEvent.ACTION_CANCEL;
            for (int index = 0; index < event.getPointerCount(); index++) {
                if (isForAll || (isForOne && index == event.getActionIndex())) {
                    nativeTouch(event.getPointerId(index), action, event.getX(index), event.getY(index));
                }
            }
            return true;
        }
    }

    static class Mouse implements View.OnGenericMotionListener, View.OnCapturedPointerListener {
        boolean wantsCapture;
        int buttons;

        // Android ends a capture whenever the window loses the focus.
        void applyCapture() {
            if (wantsCapture) current.view.requestPointerCapture(); else current.view.releasePointerCapture();
        }

        public boolean onGenericMotion(View view, MotionEvent event) {
            if (!event.isFromSource(InputDevice.SOURCE_MOUSE)) return false;
            nativeMouseMoved(false, event.getX(), event.getY());
            return reportButtons(event);
        }

        // Android batches movements. A captured mouse gives each as its X and Y, but a touchpad gives places there.
        public boolean onCapturedPointer(View view, MotionEvent event) {
            boolean isTouchpad = event.isFromSource(InputDevice.SOURCE_TOUCHPAD);
            if (event.getActionMasked() == MotionEvent.ACTION_MOVE) {
                nativeMouseMoved(true, total(event, isTouchpad ? MotionEvent.AXIS_RELATIVE_X : MotionEvent.AXIS_X),
                    total(event, isTouchpad ? MotionEvent.AXIS_RELATIVE_Y : MotionEvent.AXIS_Y));
            }
            return reportButtons(event);
        }

        static float total(MotionEvent event, int axis) {
            float sum = event.getAxisValue(axis);
            for (int sample = 0; sample < event.getHistorySize(); sample++) sum += event.getHistoricalAxisValue(axis, sample);
            return sum;
        }

        boolean reportButtons(MotionEvent event) {
            int action = event.getActionMasked(), now = event.getButtonState();
            // A tap on a touchpad is a press with no button.
            if (now == 0 && action == MotionEvent.ACTION_DOWN && !wantsCapture) now = MotionEvent.BUTTON_PRIMARY;
            nativeMouseButtons(buttons, now);
            buttons = now;
            if (action == MotionEvent.ACTION_SCROLL) nativeWheel(event.getAxisValue(MotionEvent.AXIS_VSCROLL));
            return true;
        }
    }

    static class Gamepads implements InputManager.InputDeviceListener {
        int announced; // The id of the last gamepad whose maker Rust was told.

        // Some keyboards claim to be gamepads too, so their arrow keys must not count as a D-pad.
        boolean key(KeyEvent event) {
            InputDevice device = event.getDevice();
            if (device == null) return false;
            boolean isOnPad = device.supportsSource(InputDevice.SOURCE_GAMEPAD)
                && device.getKeyboardType() != InputDevice.KEYBOARD_TYPE_ALPHABETIC;
            boolean isSystems = event.isSystem() && event.getKeyCode() != KeyEvent.KEYCODE_BACK;
            if (isSystems || !(isOnPad || KeyEvent.isGamepadButton(event.getKeyCode()))) return false;
            nativePadKey(announce(device), event.getKeyCode(), event.getAction() == KeyEvent.ACTION_DOWN);
            return true;
        }

        boolean motion(MotionEvent event) {
            InputDevice device = event.getDevice();
            if (device == null || !event.isFromSource(InputDevice.SOURCE_JOYSTICK)) return false;
            // The android.jar that android/toolchain makes has no type parameters.
            for (Object each : device.getMotionRanges()) {
                InputDevice.MotionRange range = (InputDevice.MotionRange) each;
                if (range.getSource() == event.getSource()) {
                    nativePadAxis(announce(device), range.getAxis(), event.getAxisValue(range.getAxis()));
                }
            }
            return true;
        }

        int announce(InputDevice device) {
            if (announced != device.getId()) nativePadConnected(device.getId(), device.getVendorId());
            return announced = device.getId();
        }

        public void onInputDeviceRemoved(int id) { nativePadRemoved(id); }
        public void onInputDeviceAdded(int id) {}
        public void onInputDeviceChanged(int id) {}
    }

    // Hands surfaces to miniquad when src/app/platform/frame_gate.rs says so, and reports the display's refresh rates.
    static class Surfaces implements SurfaceHolder.Callback, DisplayManager.DisplayListener {
        // The view's, while it has a surface. An old activity's surface may outlive the creation of a new one's.
        SurfaceHolder holder;
        int width, height;
        // Null until miniquad's thread runs. The texture is kept, since collecting it would abandon its surface.
        SurfaceTexture texture;
        Surface placeholder;

        void attachPlaceholder() {
            texture = new SurfaceTexture(false);
            placeholder = new Surface(texture);
            quad_native.QuadNative.surfaceOnSurfaceCreated(placeholder);
            quad_native.QuadNative.surfaceOnSurfaceChanged(placeholder, 1, 1);
        }

        void attachView() {
            if (!nativeWantsSurface()) return;
            quad_native.QuadNative.surfaceOnSurfaceCreated(holder.getSurface());
            quad_native.QuadNative.surfaceOnSurfaceChanged(holder.getSurface(), width, height);
            nativeSurfaceQueued();
        }

        public void surfaceCreated(SurfaceHolder created) {}

        public void surfaceChanged(SurfaceHolder changed, int format, int newWidth, int newHeight) {
            if (changed != current.view.getHolder()) return;
            if (changed != holder) surfaceDestroyed(holder);
            holder = changed;
            width = newWidth;
            height = newHeight;
            applyRefreshRate();
            applyGestureExclusion();
            reportRefreshRates();
            nativeSurfaceChanged();
        }

        public void surfaceDestroyed(SurfaceHolder destroyed) {
            if (holder == null || destroyed != holder) return;
            holder = null;
            if (placeholder != null) quad_native.QuadNative.surfaceOnSurfaceCreated(placeholder);
            nativeSurfaceDestroyed();
        }

        void applyRefreshRate() {
            if (Build.VERSION.SDK_INT < 30) {
                LayoutParams attributes = current.getWindow().getAttributes();
                attributes.preferredRefreshRate = refreshRate;
                current.getWindow().setAttributes(attributes);
            } else if (holder != null) {
                holder.getSurface().setFrameRate(refreshRate, Surface.FRAME_RATE_COMPATIBILITY_DEFAULT);
            }
        }

        // A thumb may land anywhere. Unless the bars are hidden, Android honours only the lowest 200 dp of each edge.
        void applyGestureExclusion() {
            if (Build.VERSION.SDK_INT < 29) return;
            current.view.setSystemGestureExclusionRects(
                excludesGestures ? Collections.singletonList(new Rect(0, 0, width, height)) : Collections.emptyList());
        }

        void reportRefreshRates() {
            Display display = current.view.getDisplay();
            if (display == null) return;
            Display.Mode now = display.getMode();
            Display.Mode[] modes = display.getSupportedModes();
            float[] rates = new float[modes.length];
            int count = 0;
            for (Display.Mode mode : modes) {
                if (mode.getPhysicalWidth() == now.getPhysicalWidth()) rates[count++] = mode.getRefreshRate();
            }
            nativeRefreshRates(display.getRefreshRate(), Arrays.copyOf(rates, count));
        }

        public void onDisplayChanged(int display) { reportRefreshRates(); }
        public void onDisplayAdded(int display) {}
        public void onDisplayRemoved(int display) {}
    }

    // Holds the audio focus, and reports what should silence the game. Android itself lowers it under a short chime.
    static class Sound extends BroadcastReceiver implements AudioManager.OnAudioFocusChangeListener {
        final AudioAttributes usage = new AudioAttributes.Builder().setUsage(AudioAttributes.USAGE_GAME).build();
        AudioFocusRequest request; // Null while the focus is not wanted.

        void hold(boolean held) {
            AudioManager audio = (AudioManager) service(AUDIO_SERVICE);
            Context app = current.getApplicationContext();
            if (held && request == null) {
                request = new AudioFocusRequest.Builder(AudioManager.AUDIOFOCUS_GAIN).setAudioAttributes(usage)
                    .setOnAudioFocusChangeListener(this, MAIN_THREAD).build();
                app.registerReceiver(this, new IntentFilter(AudioManager.ACTION_AUDIO_BECOMING_NOISY));
            }
            if (held) {
                nativeAudioAnswer(audio.requestAudioFocus(request) == AudioManager.AUDIOFOCUS_REQUEST_GRANTED);
            } else if (request != null) {
                audio.abandonAudioFocusRequest(request);
                app.unregisterReceiver(this);
                request = null;
            }
        }

        public void onAudioFocusChange(int change) {
            if (change == AudioManager.AUDIOFOCUS_GAIN) nativeAudioAnswer(true);
            else if (change != AudioManager.AUDIOFOCUS_LOSS_TRANSIENT_CAN_DUCK) nativeAudioLost();
        }

        @Override public void onReceive(Context context, Intent intent) { nativeAudioLost(); }
    }

    // From API 33 Back is a callback, not a key. It has its own class so that older systems never load the interface.
    static class BackGesture implements OnBackInvokedCallback {
        static void register(Activity activity) {
            activity.getOnBackInvokedDispatcher()
                .registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, new BackGesture());
        }

        public void onBackInvoked() { current.goBack(); }
    }

    // Runs a call from Rust, made on any thread, on the main thread and in order. See src/app/platform/java_call.rs.
    abstract static class Task implements Runnable {
        abstract void perform();
        void post() { MAIN_THREAD.post(this); }

        public void run() {
            try {
                perform();
            } catch (RuntimeException refusal) {
                Log.e("Shoalfire", "the system refused a request", refusal);
            }
        }
    }

    public void openText(int serial, String label, String text, boolean secret, boolean address) {
        new Task() { void perform() { current.textBar.open(serial, label, text, secret, address); } }.post();
    }

    public void closeText() {
        new Task() { void perform() { current.textBar.close(); } }.post();
    }

    @SuppressWarnings("deprecation")
    public void vibrate(int milliseconds, int strength) {
        new Task() { void perform() {
            // With no usage, a short vibration counts as touch feedback, which many people switch off.
            VibrationEffect effect = VibrationEffect.createOneShot(milliseconds, strength);
            ((Vibrator) service(VIBRATOR_SERVICE)).vibrate(effect, SOUND.usage);
        } }.post();
    }

    @SuppressWarnings("deprecation")
    public void rumble(int pad, int milliseconds, int strength) {
        new Task() { void perform() {
            InputDevice device = InputDevice.getDevice(pad);
            if (device == null) return;
            device.getVibrator().vibrate(VibrationEffect.createOneShot(milliseconds, strength), SOUND.usage);
        } }.post();
    }

    public void capturePointer(boolean captured) {
        new Task() { void perform() {
            MOUSE.wantsCapture = captured;
            MOUSE.applyCapture();
        } }.post();
    }

    public void attachSurface(boolean placeholder) {
        new Task() { void perform() {
            if (placeholder) SURFACES.attachPlaceholder(); else SURFACES.attachView();
        } }.post();
    }

    public void setRefreshRate(float hertz) {
        new Task() { void perform() {
            refreshRate = hertz;
            SURFACES.applyRefreshRate();
        } }.post();
    }

    public void excludeGestures(boolean excluded) {
        new Task() { void perform() {
            excludesGestures = excluded;
            SURFACES.applyGestureExclusion();
        } }.post();
    }

    public void holdAudioFocus(boolean held) {
        new Task() { void perform() { SOUND.hold(held); } }.post();
    }

    public void keepScreenOn(boolean on) {
        new Task() { void perform() {
            screenOn = on;
            current.view.setKeepScreenOn(on);
        } }.post();
    }

    static final int WIFI_MODE_FULL_LOW_LATENCY = 4; // From API 29; Debian's WifiManager is that of API 23.

    // The low-latency lock counts only while the screen is on, so a host needs the older kind too.
    @SuppressWarnings("deprecation")
    public void holdWifi(boolean held) {
        new Task() { void perform() {
            if (wifiLocks == null) {
                WifiManager wifi = (WifiManager) service(WIFI_SERVICE);
                WifiManager.WifiLock awake = wifi.createWifiLock(WifiManager.WIFI_MODE_FULL_HIGH_PERF, "shoalfire");
                wifiLocks = Build.VERSION.SDK_INT >= 29
                    ? new WifiManager.WifiLock[] {awake, wifi.createWifiLock(WIFI_MODE_FULL_LOW_LATENCY, "shoalfire")}
                    : new WifiManager.WifiLock[] {awake};
            }
            for (WifiManager.WifiLock lock : wifiLocks) {
                lock.setReferenceCounted(false);
                if (held) lock.acquire(); else lock.release();
            }
        } }.post();
    }

    public void holdMulticast(boolean held) {
        new Task() { void perform() {
            WifiManager wifi = (WifiManager) service(WIFI_SERVICE);
            if (multicastLock == null) multicastLock = wifi.createMulticastLock("shoalfire");
            multicastLock.setReferenceCounted(false);
            if (held) multicastLock.acquire(); else multicastLock.release();
        } }.post();
    }

    public void useGyroscope(boolean on) {
        new Task() { void perform() {
            if (on) Gyroscope.sensors().registerListener(GYROSCOPE, Gyroscope.sensor(), Gyroscope.PERIOD_MICROSECONDS);
            else Gyroscope.sensors().unregisterListener(GYROSCOPE);
        } }.post();
    }

    public void startHosting(String text, String stop) {
        new Task() { void perform() {
            // Unlike startForegroundService, this cannot crash the app if hosting stops again at once.
            current.startService(new Intent(current, HostService.class)
                .putExtra(Intent.EXTRA_TEXT, text).putExtra(Intent.EXTRA_TITLE, stop));
        } }.post();
    }

    public void askToNotify() {
        new Task() { void perform() {
            // The service runs even if this permission is refused, but then shows only in the list of active apps.
            String[] permission = {android.Manifest.permission.POST_NOTIFICATIONS};
            NotificationManager notifications = (NotificationManager) service(NOTIFICATION_SERVICE);
            if (Build.VERSION.SDK_INT >= 33 && !askedToNotify && !notifications.areNotificationsEnabled()) {
                askedToNotify = true;
                current.requestPermissions(permission, 0);
            }
        } }.post();
    }

    public void stopHosting() {
        new Task() { void perform() { current.stopService(new Intent(current, HostService.class)); } }.post();
    }

    public void shareText(String title, String text) {
        new Task() { void perform() {
            Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain");
            send.putExtra(Intent.EXTRA_SUBJECT, title).putExtra(Intent.EXTRA_TEXT, text);
            current.startActivity(Intent.createChooser(send, title));
        } }.post();
    }

    public void sendApk(String name) {
        new Task() { void perform() {
            Intent send = new Intent(Intent.ACTION_SEND).setType(ApkProvider.TYPE).addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
            send.putExtra(Intent.EXTRA_STREAM, Uri.parse("content://" + getPackageName() + ".apk/" + name));
            current.startActivity(Intent.createChooser(send, null));
        } }.post();
    }

    // Lets the app that the player picks in the share sheet read the installed APK, under any name, and nothing else.
    public static class ApkProvider extends ContentProvider {
        static final String TYPE = "application/vnd.android.package-archive";

        File apk() { return new File(getContext().getApplicationInfo().sourceDir); }

        // The android.jar that android/toolchain makes has no throws clauses, so this can name no checked exception.
        @Override
        public ParcelFileDescriptor openFile(Uri uri, String mode) {
            try {
                return ParcelFileDescriptor.open(apk(), ParcelFileDescriptor.MODE_READ_ONLY);
            } catch (Exception failure) {
                throw new IllegalStateException("cannot open " + apk(), failure);
            }
        }

        @Override
        public Cursor query(Uri uri, String[] columns, String selection, String[] arguments, String order) {
            if (columns == null) columns = new String[] {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE};
            Object[] row = new Object[columns.length];
            for (int index = 0; index < row.length; index++) {
                if (OpenableColumns.DISPLAY_NAME.equals(columns[index])) row[index] = uri.getLastPathSegment();
                if (OpenableColumns.SIZE.equals(columns[index])) row[index] = Long.valueOf(apk().length());
            }
            MatrixCursor cursor = new MatrixCursor(columns);
            cursor.addRow(row);
            return cursor;
        }

        @Override public boolean onCreate() { return true; }
        @Override public String getType(Uri uri) { return TYPE; }
        @Override public Uri insert(Uri uri, ContentValues values) { return null; }
        @Override public int update(Uri uri, ContentValues values, String selection, String[] arguments) { return 0; }
        @Override public int delete(Uri uri, String selection, String[] arguments) { return 0; }
    }

    public void readVitals() {
        new Task() { void perform() {
            PowerManager power = (PowerManager) service(POWER_SERVICE);
            int thermal = Build.VERSION.SDK_INT >= 29 ? power.getCurrentThermalStatus() : -1;
            // With a null receiver, registerReceiver only returns the last sticky broadcast.
            Intent battery = current.registerReceiver(null, new IntentFilter(Intent.ACTION_BATTERY_CHANGED));
            if (battery == null) battery = new Intent();
            float level = measure(battery, BatteryManager.EXTRA_LEVEL);
            float percent = 100 * level / measure(battery, BatteryManager.EXTRA_SCALE);
            float celsius = measure(battery, BatteryManager.EXTRA_TEMPERATURE) / 10;
            Display display = current.view.getDisplay();
            nativeVitals(thermal, battery.getIntExtra(BatteryManager.EXTRA_PLUGGED, -1), percent, celsius,
                display == null ? Float.NaN : display.getRefreshRate());
        } }.post();
    }

    static float measure(Intent intent, String name) {
        return intent.hasExtra(name) ? intent.getIntExtra(name, 0) : Float.NaN;
    }

    static final String JSON = "application/json";
    // MediaStore.Downloads.EXTERNAL_CONTENT_URI, from API 29; Debian's MediaStore is that of API 23.
    static final String DOWNLOADS = "content://media/external/downloads";

    // A trace is some megabytes, which is too much to copy on the main thread.
    public void exportFile(String path, boolean offer) {
        new Thread(new Task() { void perform() {
            Intent send = new Intent(Intent.ACTION_SEND).setType(JSON).addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
            send.putExtra(Intent.EXTRA_STREAM, addToDownloads(new File(path)));
            if (offer) new Task() { void perform() { current.startActivity(Intent.createChooser(send, null)); } }.post();
        } }).start();
    }

    // Before API 29 a copy would need a permission, so the list of downloads points at the file where it lies.
    @SuppressWarnings("deprecation")
    Uri addToDownloads(File file) {
        if (Build.VERSION.SDK_INT < 29) {
            DownloadManager downloads = (DownloadManager) service(DOWNLOAD_SERVICE);
            return downloads.getUriForDownloadedFile(downloads.addCompletedDownload(
                file.getName(), file.getName(), false, JSON, file.getPath(), file.length(), true));
        }
        ContentValues values = new ContentValues();
        values.put(MediaStore.MediaColumns.DISPLAY_NAME, file.getName());
        values.put(MediaStore.MediaColumns.MIME_TYPE, JSON);
        Uri copy = getContentResolver().insert(Uri.parse(DOWNLOADS), values);
        try {
            InputStream from = new FileInputStream(file);
            OutputStream to = getContentResolver().openOutputStream(copy);
            try {
                byte[] block = new byte[65536];
                for (int length; (length = from.read(block)) > 0; ) to.write(block, 0, length);
            } finally {
                from.close();
                to.close();
            }
        } catch (IOException failure) {
            getContentResolver().delete(copy, null, null);
            throw new IllegalStateException("cannot copy " + file + " to Downloads", failure);
        }
        return copy;
    }

    public void showFailure(String cause) {
        new Task() { void perform() {
            failure = cause;
            if (!current.isDestroyed()) current.showFailureDialog();
        } }.post();
    }

    void showFailureDialog() {
        new AlertDialog.Builder(this).setMessage(failure).setPositiveButton(android.R.string.ok, null)
            .setOnDismissListener(new DialogInterface.OnDismissListener() {
                public void onDismiss(DialogInterface dialog) { quitGame(); }
            }).show();
    }

    public void quitGame() {
        new Task() { void perform() {
            current.finishAndRemoveTask();
            // An activity that Android has already destroyed gets no more callbacks.
            if (current.isDestroyed()) endProcess(current);
        } }.post();
    }

    static class Gyroscope implements SensorEventListener {
        // 125 readings a second. More than 200 would need a permission.
        static final int PERIOD_MICROSECONDS = 8000;

        static SensorManager sensors() { return (SensorManager) service(SENSOR_SERVICE); }
        static Sensor sensor() { return sensors().getDefaultSensor(Sensor.TYPE_GYROSCOPE); }
        public void onAccuracyChanged(Sensor sensor, int accuracy) {}

        // Turning from one landscape to the other changes no configuration, so ask each time.
        public void onSensorChanged(SensorEvent event) {
            Display display = current.view.getDisplay();
            if (display != null) nativeSpin(event.values[0], event.values[1], event.timestamp, display.getRotation());
        }
    }

    // A label and a field along the top edge, where no keyboard reaches.
    class TextBar extends LinearLayout implements TextWatcher, TextView.OnEditorActionListener {
        // The keyboard may hide briefly while it changes fields, so a field is dismissed no sooner than this.
        static final long SETTLE_MILLISECONDS = 500;

        final TextView label = new TextView(MainActivity.this);
        final EditText field = new EditText(MainActivity.this) {
            // Before API 33 the keyboard would take Back, and leave the field open.
            @Override
            public boolean onKeyPreIme(int key, KeyEvent event) {
                return key == KeyEvent.KEYCODE_BACK && MainActivity.this.dispatchKeyEvent(event);
            }
        };
        final InputMethodManager keyboard = (InputMethodManager) getSystemService(INPUT_METHOD_SERVICE);
        int serial; // Tells Rust which opening of the field an event belongs to. 0 while closed.
        long openedAt;
        boolean keyboardWasShown;

        TextBar() {
            super(MainActivity.this);
            setVisibility(GONE);
            setGravity(Gravity.CENTER_VERTICAL);
            setClickable(true);
            setBackgroundColor(0xff0a2742);
            label.setTextColor(0xffa3c6d9);
            label.setTextSize(16);
            label.setPadding(0, 0, dp(16), 0);
            field.setTextColor(0xfff1fbff);
            field.setTextSize(20);
            field.setMinHeight(dp(48));
            field.setImeOptions(EditorInfo.IME_ACTION_DONE | EditorInfo.IME_FLAG_NO_FULLSCREEN);
            field.addTextChangedListener(this);
            field.setOnEditorActionListener(this);
            addView(label);
            addView(field, new LinearLayout.LayoutParams(0, LinearLayout.LayoutParams.WRAP_CONTENT, 1));
            keepClearOf(0, 0, 0);
        }

        int dp(int length) { return Math.round(length * getResources().getDisplayMetrics().density); }
        void keepClearOf(int left, int top, int right) { setPadding(left + dp(24), top + dp(4), right + dp(24), 0); }

        void open(int newSerial, String caption, String text, boolean secret, boolean address) {
            serial = 0;
            label.setText(caption);
            int variation = secret ? InputType.TYPE_TEXT_VARIATION_PASSWORD
                : address ? InputType.TYPE_TEXT_VARIATION_URI | InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS : 0;
            field.setInputType(InputType.TYPE_CLASS_TEXT | variation);
            field.setText(text);
            field.setSelection(field.length());
            serial = newSerial;
            openedAt = SystemClock.uptimeMillis();
            setVisibility(VISIBLE);
            field.requestFocus();
            // Posted, because the keyboard opens for a field only after the change of focus has been processed.
            new Task() { void perform() { if (serial != 0) keyboard.showSoftInput(field, 0); } }.post();
        }

        void close() {
            serial = 0;
            keyboard.hideSoftInputFromWindow(getWindowToken(), 0);
            field.setText("");
            view.requestFocus();
            setVisibility(GONE);
            hideBars();
        }

        // Closes the field because the player dismissed it, and returns whether it was open.
        boolean dismiss() {
            if (serial == 0) return false;
            nativeTextDismissed(serial);
            close();
            return true;
        }

        void keyboardShown(boolean shown) {
            if (keyboardWasShown && !shown) {
                int hiddenFor = serial;
                MAIN_THREAD.postDelayed(new Task() { void perform() {
                    if (!keyboardWasShown && serial == hiddenFor) dismiss();
                } }, openedAt + SETTLE_MILLISECONDS - SystemClock.uptimeMillis());
            }
            keyboardWasShown = shown;
        }

        public void beforeTextChanged(CharSequence text, int start, int removed, int added) {}
        public void onTextChanged(CharSequence text, int start, int removed, int added) {}
        public void afterTextChanged(Editable text) { nativeTextChanged(serial, text.toString()); }

        // A hardware Enter key arrives twice, down and up, so only its release counts.
        public boolean onEditorAction(TextView source, int action, KeyEvent key) {
            if (key == null || key.getAction() == KeyEvent.ACTION_UP) nativeTextSubmitted(serial);
            return true;
        }
    }

    // Keeps the process and the processor running while this phone hosts a match.
    public static class HostService extends Service {
        static final String CHANNEL = "hosting", STOP = "stop";
        PowerManager.WakeLock wakeLock;

        @Override
        public void onCreate() {
            PowerManager power = (PowerManager) getSystemService(POWER_SERVICE);
            wakeLock = power.newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "shoalfire:host");
            wakeLock.acquire();
        }

        @Override
        public int onStartCommand(Intent intent, int flags, int startId) {
            if (STOP.equals(intent.getAction())) {
                nativeStopHosting();
                stopSelf();
                return START_NOT_STICKY;
            }
            CharSequence name = getApplicationInfo().loadLabel(getPackageManager());
            ((NotificationManager) getSystemService(NOTIFICATION_SERVICE))
                .createNotificationChannel(new NotificationChannel(CHANNEL, name, NotificationManager.IMPORTANCE_LOW));
            Intent game = new Intent(this, MainActivity.class);
            PendingIntent open = PendingIntent.getActivity(this, 0, game, PendingIntent.FLAG_IMMUTABLE);
            Intent stopping = new Intent(this, HostService.class).setAction(STOP);
            PendingIntent stop = PendingIntent.getService(this, 0, stopping, PendingIntent.FLAG_IMMUTABLE);
            CharSequence label = intent.getStringExtra(Intent.EXTRA_TITLE);
            Notification notification = new Notification.Builder(this, CHANNEL).setSmallIcon(R.drawable.hosting)
                .setContentText(intent.getStringExtra(Intent.EXTRA_TEXT)).setContentIntent(open)
                .addAction(new Notification.Action.Builder(null, label, stop).build()).build();
            // From API 31 this throws if the player has just left. The service's type comes from the manifest.
            new Task() { void perform() { startForeground(1, notification); } }.run();
            return START_NOT_STICKY;
        }

        @Override public void onTaskRemoved(Intent intent) { endProcess(this); }
        @Override public void onDestroy() { wakeLock.release(); }
        @Override public IBinder onBind(Intent intent) { return null; }
    }
//% END
