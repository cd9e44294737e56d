<?xml version="1.0" encoding="utf-8"?>
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent"
    android:orientation="vertical" android:padding="16dp">

  <EditText android:id="@+id/user"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:hint="User" android:inputType="text" />

  <EditText android:id="@+id/password"
      android:layout_width="match_parent" android:layout_height="wrap_content"
      android:hint="Password" android:inputType="textPassword" />

  <Button android:id="@+id/sign_in"
      android:layout_width="wrap_content" android:layout_height="wrap_content"
      android:layout_gravity="end" android:text="Sign in" android:onClick="onSignIn" />
</LinearLayout>
