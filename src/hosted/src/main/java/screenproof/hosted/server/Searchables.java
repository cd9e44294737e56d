package screenproof.hosted.server;

import android.app.ActivityThread;
import android.app.ISearchManager;
import android.app.SearchableInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import java.util.List;

/** Says which activity takes another's searches, so that a {@code SearchView} can send a query. */
final class Searchables extends ISearchManager.Default {
  private static final String DEFAULT_SEARCHABLE = "android.app.default_searchable";

  private final Packages packages;

  Searchables(Packages packages) {
    this.packages = packages;
  }

  /** An activity is searchable itself, or it or its application names the one that is. */
  @Override
  public SearchableInfo getSearchableInfo(ComponentName activity) {
    SearchableInfo own = declaredBy(activity);
    List<ActivityInfo> asking = packages.activitiesFor(new Intent().setComponent(activity));
    if (own != null || asking.isEmpty()) {
      return own;
    }
    for (Bundle data :
        new Bundle[] {asking.get(0).metaData, asking.get(0).applicationInfo.metaData}) {
      String name = data == null ? null : data.getString(DEFAULT_SEARCHABLE);
      if (name != null) {
        return declaredBy(ComponentName.createRelative(activity.getPackageName(), name));
      }
    }
    return null;
  }

  @Override
  public List<SearchableInfo> getSearchablesInGlobalSearch() {
    return List.of();
  }

  private SearchableInfo declaredBy(ComponentName activity) {
    for (ActivityInfo info : packages.activitiesFor(new Intent(Intent.ACTION_SEARCH))) {
      if (info.getComponentName().equals(activity)) {
        return SearchableInfo.getActivityMetaData(ActivityThread.currentApplication(), info, 0);
      }
    }
    return null;
  }
}
