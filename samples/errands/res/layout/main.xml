<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:orientation="vertical" android:padding="12dp" android:focusableInTouchMode="true">
  <LinearLayout android:layout_width="match_parent" android:layout_height="wrap_content">
    <AutoCompleteTextView android:id="@+id/errand" android:hint="New errand" android:inputType="text"
        android:layout_width="0dp" android:layout_height="wrap_content" android:layout_weight="1" />
    <Button android:id="@+id/add" android:text="Add"
        android:layout_width="wrap_content" android:layout_height="wrap_content" />
  </LinearLayout>
  <TextView android:id="@+id/status" android:layout_width="match_parent" android:layout_height="wrap_content" />
  <ListView android:id="@+id/errands" android:layout_width="match_parent" android:layout_height="0dp"
      android:layout_weight="1" />
</LinearLayout>
