<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content"
    android:gravity="center_vertical" android:padding="8dp">

  <ImageView android:id="@+id/cover" android:layout_width="64dp" android:layout_height="64dp" />

  <TextView android:id="@+id/name"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:layout_marginStart="16dp" android:textSize="17sp" />
</LinearLayout>
