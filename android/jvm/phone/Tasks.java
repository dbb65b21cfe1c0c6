package phone;

import android.app.*;
import android.content.Intent;
import android.os.*;
import android.view.*;
import java.util.stream.Stream;

/**
 * The activity's lifecycle and its window. Each step is one message on the main thread, and does nothing where Android
 * would not take it, so steps in any order make a valid history.
 */
public final class Tasks {
    enum Stage { STOPPED, PAUSED, RESUMED }

    static Activity activity;
    static Intent intent = new Intent();
    static volatile Stage stage = Stage.STOPPED;
    public static boolean hasFocus;
    static boolean isPrompting;
    static Bundle savedState;

    public static boolean isResumed() { return stage == Stage.RESUMED; }
    public static boolean isVisible() { return stage != Stage.STOPPED; }

    static void create() {
        if (activity != null) return;
        activity = (Activity) Phone.instantiate(Manifest.className("activity"));
        activity.intent = intent;
        activity.savedState = savedState;
        savedState = new Bundle();
        activity.perform("create");
        Phone.count("activities", 1);
    }

    /** A browser opens a link. It starts the activity at the next `create`, or else reaches the one that exists. */
    static void openLink(String link) {
        Phone.require(Manifest.takesLink(link), "no activity takes " + link);
        Intent view = activity == null ? intent : new Intent();
        view.link = link;
        if (activity == null) return;
        activity.newIntent = view;
        activity.perform("new-intent");
    }

    static void resume() {
        if (activity == null || isResumed() || isPrompting) return;
        stage = Stage.RESUMED;
        activity.perform("resume");
        activity.getWindow().isAttached = true;
    }

    static void pause() {
        if (!isResumed()) return;
        stage = Stage.PAUSED;
        activity.perform("pause");
    }

    static void stop() {
        if (stage != Stage.PAUSED) return;
        stage = Stage.STOPPED;
        activity.perform("stop");
    }

    /** The window outlasts `onDestroy`, and so may its surface. */
    static void destroy() {
        if (activity == null || isVisible()) return;
        activity.destroyed = true;
        activity.perform("destroy");
        destroySurface();
        activity.getWindow().isAttached = hasFocus = false;
        activity = null;
        Keyboard.show(false);
        Phone.reports.remove("dialog");
    }

    public static void finish(Activity finished) {
        finished.finishing = true;
        Stream.<Runnable>of(Tasks::pause, Tasks::stop, Tasks::destroy).forEach(Phone::post);
    }

    static void focus(boolean focused) {
        if (activity == null || hasFocus == focused || (focused && !isResumed())) return;
        hasFocus = focused;
        Mouse.isCaptured &= focused;
        activity.onWindowFocusChanged(focused);
    }

    static void createSurface() {
        if (!isVisible() || hasSurface()) return;
        applyInsets();
        SurfaceView view = surfaceView();
        view.surface = new Surface();
        view.callbacks.forEach(callback -> callback.surfaceCreated(view.getHolder()));
        resize(Screen.WIDTH);
    }

    static void resize(int width) {
        if (!hasSurface()) return;
        SurfaceView view = surfaceView();
        view.surface.width = width;
        view.surface.height = Screen.HEIGHT;
        view.callbacks.forEach(callback -> callback.surfaceChanged(view.getHolder(), 4, width, Screen.HEIGHT));
    }

    /** The surface may be used until the last callback returns, and no longer. */
    static void destroySurface() {
        if (!hasSurface()) return;
        SurfaceView view = surfaceView();
        view.callbacks.forEach(callback -> callback.surfaceDestroyed(view.getHolder()));
        view.surface.isDestroyed = true;
        Screen.requestRate(0);
    }

    public static void applyInsets() {
        views().filter(view -> view.insetsListener != null && view.isAttachedToWindow())
            .forEach(view -> view.insetsListener.onApplyWindowInsets(view, new WindowInsets()));
    }

    /** The permission prompt is another app's activity, through which this one can still be seen. */
    public static void prompt(String permission) {
        Phone.since(33);
        Manifest.requirePermission(33, permission.substring(permission.lastIndexOf('.') + 1));
        isPrompting = true;
        Phone.post(Tasks::pause);
        Phone.post(() -> focus(false));
        Phone.post(() -> Phone.report("prompt", permission));
    }

    static void answerPrompt(boolean allows) {
        NotificationManager.isAllowed |= isPrompting && allows;
        isPrompting = false;
        Phone.reports.remove("prompt");
    }

    /** From API 33, an app that opts in gets Back only as a callback. The keyboard takes it first. */
    static void back() {
        if (!isResumed()) return;
        boolean usesCallback = Manifest.attribute("application", "enableOnBackInvokedCallback").equals("true");
        if (Build.VERSION.SDK_INT < 33 || !usesCallback) key(KeyEvent.KEYCODE_BACK);
        else if (Keyboard.isShown) Keyboard.show(false);
        else if (activity.backCallback != null) activity.backCallback.onBackInvoked();
        else activity.onBackPressed();
    }

    static void key(int code) {
        if (!isResumed()) return;
        for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
            if (!dispatch(new KeyEvent(action, code))) Phone.report("key_left_to_system", code);
        }
    }

    static boolean dispatch(KeyEvent event) {
        return hasFocus && (View.focused.onKeyPreIme(event.getKeyCode(), event) || activity.dispatchKeyEvent(event));
    }

    static boolean hasSurface() {
        return activity != null && surfaceView().surface != null && surfaceView().surface.isValid();
    }

    static SurfaceView surfaceView() { return (SurfaceView) views().filter(SurfaceView.class::isInstance).findFirst().get(); }
    static Stream<View> views() { return activity == null ? Stream.empty() : tree(activity.getWindow().decor); }

    static Stream<View> tree(View view) {
        return Stream.concat(Stream.of(view), view instanceof ViewGroup group ? group.children.stream().flatMap(Tasks::tree) : Stream.empty());
    }
}
