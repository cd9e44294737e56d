<hierarchy activity="com.android.launcher3/.Launcher" task="[0,0][1080,2400]">
    <node class="android.widget.FrameLayout" package="com.android.launcher3" bounds="[0,0][1080,2400]" checkable="false" checked="false" clickable="false" long-clickable="false" editable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" showing-hint="false">
        <node class="android.widget.TextView" package="com.android.launcher3" resource-id="com.android.launcher3:id/message" text="Home" bounds="[0,1127][1080,1274]" checkable="false" checked="false" clickable="false" long-clickable="false" editable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" showing-hint="false"/>
    </node>
</hierarchy>
