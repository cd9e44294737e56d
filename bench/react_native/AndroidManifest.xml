<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.screenproof.chores">
  <application android:name=".Chores" android:label="Chores" android:theme="@style/Theme.AppCompat.Light.NoActionBar">
    <activity android:name=".Chores$Main" android:exported="true" android:windowSoftInputMode="adjustResize"
              android:configChanges="keyboard|keyboardHidden|orientation|screenLayout|screenSize|smallestScreenSize|uiMode">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
