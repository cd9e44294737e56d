<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="visits">Visits</string>
  <string name="add_visit">Add visit</string>
  <string name="add_account">Add account</string>
  <string name="new_account">New account</string>
  <string name="needs_account">Create an account first</string>
  <string name="save">Save</string>
  <string name="next">Next</string>
  <string name="select">Select a category</string>
</resources>
