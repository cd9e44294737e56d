<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="wrap_content"
    android:orientation="vertical" android:padding="14dp" android:background="@drawable/card">

  <TextView android:id="@+id/row_title"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:singleLine="true" android:textColor="#1B2624" android:textSize="17sp" />

  <TextView android:id="@+id/row_body"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:maxLines="2" android:ellipsize="end" />
</LinearLayout>
