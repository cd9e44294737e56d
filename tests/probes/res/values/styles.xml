<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Probes" parent="android:Theme.Material.Light.NoActionBar" />
  <item type="id" name="log" />
  <item type="id" name="field" />
  <string name="styled"><b>Second</b></string>
</resources>
