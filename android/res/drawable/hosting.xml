<?xml version="1.0" encoding="utf-8"?>
<!-- The fish of fish.xml as a status bar icon, of which Android keeps only the shape. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="180" android:viewportHeight="180">
    <group android:translateX="90" android:translateY="90" android:rotation="-20">
        <path android:fillColor="#ffffff"
            android:pathData="M-42,-7.9A76,76 0,0 1,81.6 0A76,76 0,0 1,-42 7.9L-74,36.1V-36.1ZM40,-6A7,7 0,0 0,54 -6A7,7 0,0 0,40 -6Z" />
    </group>
</vector>
