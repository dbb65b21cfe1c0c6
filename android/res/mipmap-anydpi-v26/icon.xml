<?xml version="1.0" encoding="utf-8"?>
<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
    <background android:drawable="@drawable/water" />
    <foreground android:drawable="@drawable/fish" />
    <monochrome android:drawable="@drawable/fish" />
</adaptive-icon>
