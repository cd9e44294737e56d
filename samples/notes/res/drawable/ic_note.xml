<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="96dp" android:height="96dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:fillColor="#80CBC4" android:pathData="M4,2h16v20h-16z" />
  <path android:strokeColor="#FFFFFF" android:strokeWidth="1.5" android:pathData="M7,8h10M7,12h10M7,16h6" />
</vector>
