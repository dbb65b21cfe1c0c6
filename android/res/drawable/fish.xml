<?xml version="1.0" encoding="utf-8"?>
<!-- The fish of src/app/window/icon.rs, in hundredths of its units, inside the 66 dp that every launcher shows. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android" xmlns:aapt="http://schemas.android.com/aapt"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <group android:translateX="54" android:translateY="54" android:scaleX="0.36" android:scaleY="0.36"
        android:rotation="-20">
        <path android:pathData="M-42,-7.9A76,76 0,0 1,81.6 0A76,76 0,0 1,-42 7.9L-74,36.1V-36.1ZM40,-6A7,7 0,0 0,54 -6A7,7 0,0 0,40 -6Z">
            <aapt:attr name="android:fillColor">
                <gradient android:type="linear" android:startX="-57" android:startY="0" android:endX="86"
                    android:endY="0" android:startColor="#ff7a59" android:endColor="#ffc45c" />
            </aapt:attr>
        </path>
    </group>
</vector>
