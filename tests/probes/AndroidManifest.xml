<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.screenproof.probes">
  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.POST_NOTIFICATIONS" />
  <uses-permission android:name="android.permission.READ_CALENDAR" />
  <uses-permission android:name="android.permission.READ_CONTACTS" />

  <application android:name=".Parts$App" android:theme="@style/Probes">
    <activity android:name=".Main" android:exported="true" android:windowSoftInputMode="adjustResize|stateHidden">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <meta-data android:name="android.app.default_searchable" android:value=".Parts$Second" />
    <activity android:name=".Parts$Second" android:label="@string/styled" android:exported="false">
      <intent-filter>
        <action android:name="android.intent.action.SEARCH" />
      </intent-filter>
      <meta-data android:name="android.app.searchable" android:resource="@xml/searchable" />
    </activity>
    <activity android:name=".Parts$Sheer" android:theme="@android:style/Theme.Material.Light.Dialog" />
    <activity android:name=".Parts$Single" android:launchMode="singleTask" />
    <activity android:name=".Parts$Flexible"
        android:configChanges="screenSize|smallestScreenSize|screenLayout|orientation" />
    <service android:name=".Parts$Worker" />
    <service android:name=".SystemProbes$Job" android:permission="android.permission.BIND_JOB_SERVICE" />
    <receiver android:name=".Parts$Receiver" />
    <provider android:name=".Parts$Provider" android:authorities="dev.screenproof.probes" />
  </application>
</manifest>
