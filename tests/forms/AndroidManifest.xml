<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.screenproof.forms">
  <application android:label="@string/visits" android:theme="@android:style/Theme.Material.Light">
    <activity android:name=".Visits" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".Editor" />
    <activity android:name=".Editor$Places" />
  </application>
</manifest>
