<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="dev.screenproof.notes" android:versionCode="1" android:versionName="1.0">

  <uses-permission android:name="android.permission.INTERNET" />
  <uses-permission android:name="android.permission.POST_NOTIFICATIONS" />

  <application android:label="Notes" android:icon="@drawable/ic_note" android:theme="@style/Notes"
      android:usesCleartextTraffic="true">
    <activity android:name=".ListActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".EditorActivity" android:label="Note" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <category android:name="android.intent.category.BROWSABLE" />
        <data android:scheme="notes" android:host="new" />
      </intent-filter>
    </activity>
    <activity android:name=".CoversActivity" android:label="Covers" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.VIEW" />
        <category android:name="android.intent.category.DEFAULT" />
        <data android:scheme="notes" android:host="cover" />
        <data android:host="covers" />
      </intent-filter>
    </activity>
    <activity android:name=".SettingsActivity" android:label="Settings" />
    <activity android:name=".SignInActivity" android:label="Sign in" />
  </application>
</manifest>
