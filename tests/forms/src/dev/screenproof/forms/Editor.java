package dev.screenproof.forms;

import android.app.Activity;
import android.app.DatePickerDialog;
import android.app.ListActivity;
import android.app.TimePickerDialog;
import android.content.Intent;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.text.InputType;
import android.view.View;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.NumberPicker;
import android.widget.RadioButton;
import android.widget.RadioGroup;
import android.widget.ScrollView;
import android.widget.SeekBar;
import android.widget.Spinner;
import android.widget.Switch;
import android.widget.TextView;
import android.widget.Toast;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The form. Every input must be changed before a new item is accepted. The switch "loses" stores
 * none of them, and "edit_resets" drops them at an update.
 */
public final class Editor extends Activity {
  private final Map<String, Supplier<String>> values = new LinkedHashMap<>();
  private final Map<String, String> defaults = new LinkedHashMap<>();
  private LinearLayout form;
  private Button place;
  private EditText code;
  private int item;
  private boolean isNew;

  /** The options of a choice that has a screen of its own. */
  public static final class Places extends ListActivity {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      setListAdapter(
          new ArrayAdapter<>(
              this, android.R.layout.simple_list_item_1, new String[] {"Museum", "Garden"}));
    }

    @Override
    protected void onListItemClick(ListView list, View row, int position, long id) {
      setResult(RESULT_OK, new Intent((String) list.getItemAtPosition(position)));
      finish();
    }
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    item = getIntent().getIntExtra("item", 0);
    isNew = !Visits.store(this).contains(item + "title");
    ScrollView page = new ScrollView(this);
    form = new LinearLayout(this);
    form.setOrientation(LinearLayout.VERTICAL);
    page.addView(form);
    setContentView(page);
    addField("title", "Title", InputType.TYPE_CLASS_TEXT);
    if (Visits.has(this, "wizard") && isNew) {
      addButton(getString(R.string.next))
          .setOnClickListener(
              view -> {
                form.removeAllViews();
                addInputs();
              });
    } else {
      addInputs();
    }
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    if (result == RESULT_OK) {
      place.setText(data.getAction());
    }
  }

  private String load(String name, String otherwise) {
    defaults.put(name, otherwise);
    return Visits.store(this).getString(item + name, otherwise);
  }

  private void addCaption(String text) {
    TextView caption = new TextView(this);
    caption.setText(text);
    form.addView(caption);
  }

  private Button addButton(String text) {
    Button button = new Button(this);
    button.setText(text);
    button.setAllCaps(false);
    form.addView(button);
    return button;
  }

  private EditText addField(String name, String hint, int type) {
    EditText field = new EditText(this);
    field.setHint(hint);
    field.setInputType(type);
    field.setText(load(name, ""));
    form.addView(field);
    values.put(name, () -> field.getText().toString());
    return field;
  }

  private Button addOpener(String name, String caption, String otherwise) {
    addCaption(caption);
    Button button = addButton(load(name, otherwise));
    values.put(name, () -> button.getText().toString());
    return button;
  }

  private void addInputs() {
    for (String name : getIntent().getStringExtra("form").split(" ")) {
      addInput(name);
    }
    addButton(getString(R.string.save)).setOnClickListener(view -> save());
  }

  private void addInput(String name) {
    switch (name) {
      case "gap":
        form.addView(new View(this), -1, 2600);
        break;
      case "decimal":
        addField(name, "Kiasi", InputType.TYPE_CLASS_NUMBER | InputType.TYPE_NUMBER_FLAG_DECIMAL);
        break;
      case "limited":
        code = addField(name, "Guests", InputType.TYPE_CLASS_NUMBER);
        break;
      case "date":
        Button date = addOpener(name, "Date", "2024-03-14");
        DatePickerDialog.OnDateSetListener onDate =
            (picker, year, month, day) ->
                date.setText(String.format(Locale.US, "%d-%02d-%02d", year, month + 1, day));
        date.setOnClickListener(view -> new DatePickerDialog(this, onDate, 2024, 2, 14).show());
        break;
      case "time":
        Button time = addOpener(name, "Time", "09:30");
        TimePickerDialog.OnTimeSetListener onTime =
            (picker, hour, minute) ->
                time.setText(String.format(Locale.US, "%02d:%02d", hour, minute));
        time.setOnClickListener(view -> new TimePickerDialog(this, onTime, 9, 30, false).show());
        break;
      case "screen":
        place = addOpener(name, "Category", getString(R.string.select));
        place.setOnClickListener(view -> startActivityForResult(new Intent(this, Places.class), 1));
        break;
      default:
        addChoice(name);
    }
  }

  private void addChoice(String name) {
    List<String> options = Arrays.asList("Walk", "Bicycle", "Ferry");
    switch (name) {
      case "dropdown":
        addCaption("Travel");
        Spinner spinner = new Spinner(this);
        spinner.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, options));
        spinner.setSelection(Integer.parseInt(load(name, "0")));
        form.addView(spinner);
        values.put(name, () -> "" + spinner.getSelectedItemPosition());
        break;
      case "radio":
        addCaption("Way home");
        RadioGroup group = new RadioGroup(this);
        for (String option : options) {
          RadioButton button = new RadioButton(this);
          button.setText(option);
          button.setId(group.getChildCount() + 1);
          group.addView(button);
        }
        group.check(Integer.parseInt(load(name, "1")));
        form.addView(group);
        values.put(name, () -> "" + group.getCheckedRadioButtonId());
        break;
      case "switch":
        Switch toggle = new Switch(this);
        toggle.setText("Guided");
        toggle.setChecked(Boolean.parseBoolean(load(name, "false")));
        form.addView(toggle);
        values.put(name, () -> "" + toggle.isChecked());
        break;
      case "slider":
        addCaption("Mood");
        SeekBar slider = new SeekBar(this);
        slider.setProgress(Integer.parseInt(load(name, "0")));
        form.addView(slider);
        values.put(name, () -> "" + slider.getProgress());
        break;
      case "wheel":
        addCaption("Nights");
        NumberPicker wheel = new NumberPicker(this);
        wheel.setMaxValue(9);
        wheel.setValue(Integer.parseInt(load(name, "4")));
        form.addView(wheel);
        values.put(name, () -> "" + wheel.getValue());
        break;
      default:
        break;
    }
  }

  private boolean isAccepted() {
    for (String name : values.keySet()) {
      if (values.get(name).get().equals(defaults.get(name)) && isNew) {
        Toast.makeText(this, "Something is missing", Toast.LENGTH_SHORT).show();
        return false;
      }
    }
    if (code != null && (Visits.has(this, "impossible") || code.length() > 1)) {
      code.setError("Must be between 1 and 9");
      return false;
    }
    return true;
  }

  private void save() {
    if (!isAccepted()) {
      return;
    }
    boolean drops = Visits.has(this, isNew ? "loses" : "edit_resets");
    SharedPreferences.Editor store = Visits.store(this).edit();
    for (String name : values.keySet()) {
      store.putString(item + name, drops && !name.equals("title") ? null : values.get(name).get());
    }
    store.commit();
    finish();
  }
}
