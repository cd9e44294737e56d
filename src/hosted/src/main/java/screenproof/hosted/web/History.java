package screenproof.hosted.web;

import android.graphics.Bitmap;
import android.webkit.WebBackForwardList;
import android.webkit.WebHistoryItem;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.json.JSONArray;
import org.json.JSONObject;

/** A copy of a page's history, without the blank page that its tab began with. */
@SuppressWarnings("serial")
final class History extends WebBackForwardList {
  private final JSONObject history;

  /** Takes the result of {@code Page.getNavigationHistory}. */
  History(JSONObject history) {
    this.history = history;
  }

  static List<JSONObject> entriesOf(JSONObject history) {
    JSONArray all = Objects.requireNonNullElse(history.optJSONArray("entries"), new JSONArray());
    return IntStream.range(0, all.length())
        .filter(i -> i > 0 || !all.optJSONObject(0).optString("url").equals("about:blank"))
        .mapToObj(all::optJSONObject)
        .toList();
  }

  @Override
  public int getSize() {
    return entriesOf(history).size();
  }

  @Override
  public int getCurrentIndex() {
    return getSize() == 0
        ? -1
        : history.optInt("currentIndex") - (history.optJSONArray("entries").length() - getSize());
  }

  @Override
  public WebHistoryItem getCurrentItem() {
    return getItemAtIndex(getCurrentIndex());
  }

  @Override
  public WebHistoryItem getItemAtIndex(int index) {
    return index < 0 || index >= getSize() ? null : new Item(entriesOf(history).get(index));
  }

  @Override
  protected History clone() {
    return this;
  }

  private static final class Item extends WebHistoryItem {
    private final JSONObject entry;

    Item(JSONObject entry) {
      this.entry = entry;
    }

    @Override
    public int getId() {
      return entry.optInt("id");
    }

    @Override
    public String getUrl() {
      return entry.optString("url");
    }

    @Override
    public String getOriginalUrl() {
      return entry.optString("userTypedURL");
    }

    @Override
    public String getTitle() {
      return entry.optString("title");
    }

    @Override
    public Bitmap getFavicon() {
      return null;
    }

    @Override
    protected Item clone() {
      return this;
    }
  }
}
