"""Writes the manifest and the Java sources that cargo-quad-apk would, from Cargo.toml and quad.toml.

The manifest also gets what that tool has no setting for: the filter for links, and the provider of the APK.

Usage, from the project's root: sources.py FOLDER
"""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Table = dict[str, Any]


def add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    """Adds an element whose attributes are in Android's namespace."""
    spelt = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in attributes.items()}
    return ElementTree.SubElement(parent, tag, {f"android:{name}": value for name, value in spelt.items()})


def manifest(android: Table, version: str) -> str:
    """Builds the manifest, removing each key that it reads from `android`. An unsupported key is an error."""
    take = android.pop
    root = ElementTree.Element("manifest", {"xmlns:android": "http://schemas.android.com/apk/res/android"})
    root.attrib |= {"package": take("package_name"), "android:versionName": version}
    root.set("android:versionCode", str(take("version_code")))
    add(root, "uses-sdk", minSdkVersion=take("min_sdk_version"), targetSdkVersion=take("target_sdk_version"))
    gles = take("opengles_version_major") << 16 | take("opengles_version_minor")
    add(root, "uses-feature", glEsVersion=f"{gles:#010x}", required=True)
    for feature in take("feature"):
        add(root, "uses-feature", **feature)
    for permission in take("permission"):
        add(root, "uses-permission", **permission)

    label = take("label")
    application = add(root, "application", hasCode=True, label=label, icon=take("icon"))
    if take("fullscreen"):
        application.set("android:theme", "@android:style/Theme.DeviceDefault.NoActionBar.Fullscreen")
    application.attrib |= take("application_attributes")
    for service in take("service"):
        add(application, "service", foregroundServiceType=service.pop("foreground_service_type"), **service)
    changes = "orientation|keyboardHidden|screenSize"
    activity = add(application, "activity", name=".MainActivity", label=label, configChanges=changes)
    activity.attrib |= take("activity_attributes")
    launcher = add(activity, "intent-filter")
    add(launcher, "action", name="android.intent.action.MAIN")
    add(launcher, "category", name="android.intent.category.LAUNCHER")
    links = add(activity, "intent-filter")
    add(links, "action", name="android.intent.action.VIEW")
    add(links, "category", name="android.intent.category.DEFAULT")
    add(links, "category", name="android.intent.category.BROWSABLE")
    add(links, "data", scheme="shoalfire", host="join")
    provider = {"name": ".MainActivity$ApkProvider", "authorities": f"{root.get('package')}.apk"}
    add(application, "provider", **provider, exported=False, grantUriPermissions=True)

    if unknown := android.keys() - {"android_version", "build_targets", "res"}:
        sys.exit(f"android/sources.py does not know these keys of Cargo.toml: {', '.join(sorted(unknown))}")
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def main_activity(template: str, additions: str, package: str) -> str:
    """Fills in miniquad's template. A marker with no matching section stays in the source as a comment."""
    java = template.replace("TARGET_PACKAGE_NAME", package).replace("LIBRARY_NAME", package.rpartition(".")[2])
    for marker, code in re.findall(r"^(//% \w+)\n(.*?)^//% END$", additions, re.MULTILINE | re.DOTALL):
        if java.count(marker) != 1:
            sys.exit(f"miniquad's MainActivity.java has no single marker {marker}")
        java = java.replace(marker, code)
    return java


def main(folder: Path) -> None:
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform=aarch64-linux-android"]
    packages = {package["name"]: package for package in json.loads(subprocess.check_output(command))["packages"]}
    game, miniquad = packages["shoalfire"], Path(packages["miniquad"]["manifest_path"]).with_name("java")
    android = game["metadata"]["android"]
    additions = Path(tomllib.loads(Path("quad.toml").read_text())["main_activity_inject"]).read_text()

    (folder / "java").mkdir()
    activity = main_activity((miniquad / "MainActivity.java").read_text(), additions, android["package_name"])
    (folder / "java/MainActivity.java").write_text(activity)
    (folder / "java/QuadNative.java").write_text((miniquad / "QuadNative.java").read_text())
    (folder / "AndroidManifest.xml").write_text(manifest(android, game["version"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
