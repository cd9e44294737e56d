<?xml version="1.0" encoding="utf-8"?>
<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent">

  <LinearLayout android:layout_width="match_parent" android:layout_height="match_parent"
      android:orientation="vertical">

    <ListView android:id="@+id/shared" android:visibility="gone"
        android:layout_width="match_parent" android:layout_height="120dp"
        android:padding="12dp" android:divider="@null" />

    <ListView android:id="@+id/notes"
        android:layout_width="match_parent" android:layout_height="match_parent"
        android:padding="12dp" android:clipToPadding="false" android:scrollbarStyle="outsideOverlay"
        android:divider="@null" android:dividerHeight="8dp" />
  </LinearLayout>

  <ProgressBar android:id="@+id/progress" android:visibility="gone"
      android:layout_width="wrap_content" android:layout_height="wrap_content"
      android:layout_gravity="bottom|start" android:layout_margin="16dp" />

  <TextView android:id="@+id/empty"
      android:layout_width="wrap_content" android:layout_height="wrap_content"
      android:layout_gravity="center" android:gravity="center"
      android:drawableTop="@drawable/ic_note" android:drawablePadding="8dp"
      android:text="No notes here" android:textSize="16sp" />

  <ImageButton android:id="@+id/add"
      android:layout_width="56dp" android:layout_height="56dp"
      android:layout_gravity="bottom|end" android:layout_margin="16dp"
      android:background="@drawable/round" android:elevation="6dp"
      android:src="@drawable/ic_add" android:contentDescription="New note" android:onClick="onAdd" />
</FrameLayout>
