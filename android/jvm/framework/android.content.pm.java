package android.content.pm;

public class ApplicationInfo {
    public String sourceDir = System.getProperty("phone.apk");

    public CharSequence loadLabel(PackageManager packages) { return phone.Manifest.attribute("application", "label"); }
}

public class PackageManager {}
