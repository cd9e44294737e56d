<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="primary">#00695C</color>
  <color name="accent">#F4511E</color>

  <style name="Notes" parent="android:Theme.Material.Light.DarkActionBar">
    <item name="android:colorPrimary">@color/primary</item>
    <item name="android:colorPrimaryDark">#004D40</item>
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:windowBackground">@drawable/page</item>
  </style>
  <drawable name="page">#F3F5F4</drawable>

  <style name="Heading">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">wrap_content</item>
    <item name="android:layout_marginTop">16dp</item>
    <item name="android:textColor">@color/primary</item>
    <item name="android:textStyle">bold</item>
  </style>

  <style name="Setting">
    <item name="android:layout_width">match_parent</item>
    <item name="android:layout_height">48dp</item>
    <item name="android:textSize">16sp</item>
  </style>
</resources>
