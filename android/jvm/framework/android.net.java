package android.net;

public class Uri implements android.os.Parcelable {
    String text;

    public static Uri parse(String text) {
        var uri = new Uri();
        uri.text = text;
        return uri;
    }

    public String getLastPathSegment() { return text.substring(text.lastIndexOf('/') + 1); }
    @Override public String toString() { return text; }
}
