package phone;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.app.AlertDialog;
import android.content.*;
import android.media.AudioManager;
import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Takes one command on each connection to the socket `console` in the phone's folder, and answers with one line. */
final class Console {
    /** What a person does, as the steps that Android takes for it. */
    static final Map<String, String> GESTURES = Map.of(
        "open", "create, resume, surface on, focus on",
        "open-locked", "create, resume, pause, stop",
        "home", "cancel, pause, focus off, surface off, stop",
        "screen-off", "cancel, pause, stop, surface off, focus off",
        "recreate", "cancel, pause, stop, destroy, open",
        "allow", "answer yes, resume, focus on",
        "deny", "answer no, resume, focus on");

    static void serve() {
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            var socket = new File(Phone.root, "console");
            socket.delete();
            server.bind(UnixDomainSocketAddress.of(socket.toPath()));
            while (true) {
                try (SocketChannel client = server.accept()) {
                    String command = new BufferedReader(Channels.newReader(client, UTF_8)).readLine();
                    if (command != null) client.write(UTF_8.encode(run(command) + "\n"));
                }
            }
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** Each step is its own message, so that what the game posts meanwhile runs in between. */
    static Object run(String command) {
        if (GESTURES.containsKey(command)) {
            Arrays.stream(GESTURES.get(command).split(", ")).forEach(Console::run);
            return "ok";
        }
        var answer = new CompletableFuture<>();
        String[] parts = (command + " ").split(" ", 2);
        Phone.post(() -> answer.complete(parts[0].equals("get") ? get(parts[1].strip()) : step(parts[0], parts[1].strip())));
        return answer.join();
    }

    static Object step(String verb, String rest) {
        String[] words = rest.split(" ");
        boolean on = rest.equals("on") || rest.equals("yes");
        switch (verb) {
            case "extra" -> Tasks.intent.extras.put(rest, true);
            case "link" -> Tasks.openLink(rest);
            case "create" -> Tasks.create();
            case "resume" -> Tasks.resume();
            case "pause" -> Tasks.pause();
            case "stop" -> Tasks.stop();
            case "destroy" -> Tasks.destroy();
            case "finish" -> Tasks.finish(Tasks.activity);
            case "remove-task" -> Services.taskRemoved();
            case "focus" -> Tasks.focus(on);
            case "surface" -> { if (on) Tasks.createSurface(); else Tasks.destroySurface(); }
            case "resize" -> Tasks.resize(Integer.parseInt(rest));
            case "answer" -> Tasks.answerPrompt(on);
            case "back" -> Tasks.back();
            case "key" -> Tasks.key(Integer.parseInt(rest));
            case "touch" -> Fingers.touch(Integer.parseInt(words[0]), Float.parseFloat(words[1]), Float.parseFloat(words[2]));
            case "lift" -> Fingers.lift(Integer.parseInt(rest));
            case "cancel" -> Fingers.cancel();
            case "turn" -> Fingers.turn(Float.parseFloat(rest));
            case "pad-press" -> Gamepad.press(rest);
            case "pad-move" -> Gamepad.move(words[0], Float.parseFloat(words[1]));
            case "pad-unplug" -> Gamepad.unplug();
            case "mouse" -> Mouse.move(Float.parseFloat(words[0]), Float.parseFloat(words[1]));
            case "mouse-buttons" -> Mouse.setButtons(Integer.parseInt(rest));
            case "physical-key" -> Keyboard.physicalKey(Arrays.stream(words).mapToInt(Integer::parseInt).toArray());
            case "copy" -> ClipboardManager.clip = ClipData.newPlainText("", rest);
            case "type" -> Keyboard.type(rest);
            case "submit" -> Keyboard.submit();
            case "ring" -> AudioManager.setRinging(on);
            case "unplug" -> Speaker.unplugHeadphones();
            case "notification-button" -> Services.pressButton();
            case "dialog-ok" -> AlertDialog.pressOk.run();
            case "stall" -> Screen.isStalled = on;
            case "lose-context" -> Screen.isContextLost = true;
            case "crash" -> throw new IllegalStateException("the console asked for this");
            case "collect" -> System.gc();
            case "screenshot" -> Screen.save(rest);
            default -> throw new IllegalArgumentException("there is no command " + verb);
        }
        return "ok";
    }

    static Object get(String name) {
        return switch (name) {
            case "pid" -> android.os.Process.myPid();
            case "keyboard" -> Keyboard.describe();
            case "pointer_captured" -> Mouse.isCaptured;
            case "hertz" -> Math.round(Screen.hertz);
            case "lit_percent" -> Screen.litPercent();
            case "screen_kept_on" -> Tasks.views().anyMatch(view -> view.keepsScreenOn);
            case "gesture_exclusion" -> Tasks.views().flatMap(view -> view.gestureExclusions.stream())
                .map(rect -> "%d,%d,%d,%d".formatted(rect.left, rect.top, rect.right, rect.bottom))
                .collect(Collectors.joining(" "));
            default -> Phone.reports.getOrDefault(name, "none").toString().replace('\n', ' ');
        };
    }
}
