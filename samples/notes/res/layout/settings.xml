<?xml version="1.0" encoding="utf-8"?>
<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:id="@+id/page" android:layout_width="match_parent" android:layout_height="match_parent">

  <ScrollView android:id="@+id/scroller"
      android:layout_width="match_parent" android:layout_height="match_parent">

    <LinearLayout android:id="@+id/form"
        android:layout_width="match_parent" android:layout_height="wrap_content"
        android:orientation="vertical" android:paddingStart="16dp" android:paddingEnd="16dp">

      <TextView style="@style/Heading" android:id="@+id/greeting" android:text="@string/profile" />
      <EditText style="@style/Setting" android:id="@+id/nickname"
          android:hint="Nickname" android:inputType="text" />

      <TextView style="@style/Heading" android:text="Theme" />
      <CheckBox style="@style/Setting" android:id="@+id/previews" android:text="Show previews" />
      <CheckBox style="@style/Setting" android:id="@+id/large" android:text="Large titles" />

      <Button android:id="@+id/done"
          android:layout_width="match_parent" android:layout_height="wrap_content"
          android:layout_marginTop="16dp" android:text="Done" android:onClick="onDone"
          style="@android:style/Widget.Material.Button.Colored" />
    </LinearLayout>
  </ScrollView>

  <TextView android:id="@+id/footer"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:layout_gravity="bottom" android:visibility="gone"
      android:text="Your notes never leave this device." />
</FrameLayout>
