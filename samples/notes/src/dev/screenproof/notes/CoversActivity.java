package dev.screenproof.notes;

import android.app.Activity;
import android.graphics.Color;
import android.graphics.drawable.ColorDrawable;
import android.os.Bundle;
import android.view.Gravity;
import android.view.View;
import android.view.ViewGroup;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.ImageView;
import android.widget.LinearLayout;
import android.widget.ListView;

/** Pictures: notes://covers lists the notebooks' covers, and notes://cover shows one. */
public final class CoversActivity extends Activity {
  private static final long SLOW_COVER_MILLIS = 6000;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Faults.load(this);
    setContentView(getIntent().getData().getHost().equals("covers") ? list() : single());
  }

  private View single() {
    LinearLayout page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    ImageView cover = new ImageView(this);
    cover.setId(R.id.cover);
    cover.setImageResource(R.drawable.ic_note);
    cover.setAdjustViewBounds(true);
    cover.setScaleType(ImageView.ScaleType.FIT_CENTER);
    int side = getResources().getDisplayMetrics().widthPixels;
    page.addView(
        cover,
        Faults.has("square_cover")
            ? new LinearLayout.LayoutParams(side, side)
            : new LinearLayout.LayoutParams(ViewGroup.LayoutParams.MATCH_PARENT, 0, 1));
    Button open = new Button(this);
    open.setText("Go");
    LinearLayout.LayoutParams place = new LinearLayout.LayoutParams(dp(64), dp(48));
    place.gravity = Faults.has("button_on_hinge") ? Gravity.CENTER_HORIZONTAL : Gravity.END;
    page.addView(open, place);
    if (Faults.has("under_bars") || Faults.has("edge_to_edge")) {
      getActionBar().hide();
      getWindow().setNavigationBarColor(Color.TRANSPARENT);
      page.setSystemUiVisibility(
          View.SYSTEM_UI_FLAG_LAYOUT_STABLE | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION);
      page.setFitsSystemWindows(Faults.has("edge_to_edge"));
    }
    return page;
  }

  private View list() {
    ArrayAdapter<String> rows =
        new ArrayAdapter<String>(this, R.layout.cover, R.id.name) {
          private boolean scrolledAway;

          @Override
          public View getView(int position, View recycled, ViewGroup parent) {
            View row = super.getView(position, recycled, parent);
            scrolledAway |= position == getCount() - 1;
            load(row.<ImageView>findViewById(R.id.cover), position == 1, scrolledAway);
            return row;
          }
        };
    for (int i = 1; i <= 24; i++) {
      rows.add("Notebook " + i);
    }
    ListView list = new ListView(this);
    list.setAdapter(rows);
    return list;
  }

  private void load(final ImageView cover, boolean isSecond, boolean again) {
    cover.setImageResource(R.drawable.ic_note);
    if (isSecond && (Faults.has("slow_cover") || (again && Faults.has("dark_cover")))) {
      cover.setImageDrawable(new ColorDrawable(0xff101010));
    }
    if (isSecond && Faults.has("slow_cover")) {
      cover.postDelayed(
          new Runnable() {
            @Override
            public void run() {
              cover.setImageResource(R.drawable.ic_note);
            }
          },
          SLOW_COVER_MILLIS);
    }
  }

  private int dp(int dp) {
    return Math.round(dp * getResources().getDisplayMetrics().density);
  }
}
