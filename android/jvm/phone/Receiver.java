package phone;

import android.content.ContentProvider;
import android.database.MatrixCursor;
import android.net.Uri;
import java.io.*;
import java.nio.file.Files;

/** The app that the player picks in the share sheet. It saves what the game's provider gives it, as a messenger would. */
public final class Receiver {
    public static boolean isFromProvider(Uri uri) {
        return uri.toString().startsWith("content://" + Manifest.attribute("provider", "authorities") + "/");
    }

    public static void receive(Uri uri, String type) {
        Phone.require(Manifest.attribute("provider", "grantUriPermissions").equals("true"), "the provider grants nothing");
        var provider = (ContentProvider) Phone.instantiate(Manifest.className("provider"));
        Phone.require(provider.onCreate() && provider.getType(uri).equals(type), "the provider has another type");
        var row = ((MatrixCursor) provider.query(uri, new String[] {"_size", "_data", "_display_name"}, null, null, null)).row;
        var copy = new File(Phone.folder("received"), (String) row.get("_display_name"));
        try {
            Files.copy(provider.openFile(uri, "r").file.toPath(), copy.toPath());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        Phone.require(row.get("_size").equals(copy.length()), "the provider gave another size");
        Phone.report("received", copy);
    }
}
