package phone;

import android.os.Build;
import java.io.File;
import java.util.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.*;

/** The APK's manifest, which decides what the stand-ins refuse. */
public final class Manifest {
    static final Document XML = read();

    static Document read() {
        try {
            return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File(System.getProperty("phone.manifest")));
        } catch (Exception cause) {
            throw new IllegalStateException(cause);
        }
    }

    public static String packageName() { return XML.getDocumentElement().getAttribute("package"); }

    /** An attribute of the first element with this tag, or the empty string. */
    public static String attribute(String tag, String name) {
        var element = (Element) XML.getElementsByTagName(tag).item(0);
        return element == null ? "" : element.getAttribute("android:" + name);
    }

    static String className(String tag) { return packageName() + attribute(tag, "name"); }

    /** Whether a browser would open the app for this link. */
    static boolean takesLink(String link) {
        NodeList filters = XML.getElementsByTagName("intent-filter");
        for (int index = 0; index < filters.getLength(); index++) {
            var names = new HashSet<String>();
            boolean matches = false;
            NodeList parts = ((Element) filters.item(index)).getElementsByTagName("*");
            for (int part = 0; part < parts.getLength(); part++) {
                var element = (Element) parts.item(part);
                names.add(element.getAttribute("android:name").replace("android.intent.", ""));
                matches |= link.startsWith(element.getAttribute("android:scheme") + "://" + element.getAttribute("android:host"));
            }
            if (matches && names.containsAll(Set.of("action.VIEW", "category.DEFAULT", "category.BROWSABLE"))) return true;
        }
        return false;
    }

    public static void requirePermission(int fromApi, String name) {
        NodeList declared = XML.getElementsByTagName("uses-permission");
        for (int index = 0; index < declared.getLength(); index++) {
            if (((Element) declared.item(index)).getAttribute("android:name").equals("android.permission." + name)) return;
        }
        if (Build.VERSION.SDK_INT >= fromApi) throw new SecurityException("the manifest lacks " + name);
    }
}
