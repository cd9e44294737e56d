<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:orientation="vertical" android:padding="16dp">

  <EditText android:id="@+id/title"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:hint="Title" android:inputType="text" android:textSize="20sp" />

  <EditText android:id="@+id/body"
      android:layout_width="match_parent" android:layout_height="0dp" android:layout_weight="1"
      android:background="@null" android:padding="4dp" android:gravity="top"
      android:hint="Write something" android:inputType="textMultiLine" />
</LinearLayout>
