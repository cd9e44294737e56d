// Each seeded list fault is a failure with its witness, and its healthy twin
// passes. bench/faults repeats these.

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using Check = CheckResult (*)(App&);

template <typename... Options>
CheckResult Create(App& app) {
  return CheckCreate(app, "note", Options()...);
}
template <typename... Options>
CheckResult Update(App& app) {
  return CheckUpdate(app, "note", Options()...);
}
template <typename... Options>
CheckResult Delete(App& app) {
  return CheckDelete(app, "note", Options()...);
}
CheckResult Read(App& app) { return CheckRead(app, "note"); }
CheckResult Search(App& app) { return CheckSearch(app, "note"); }
CheckResult CreateInSplitScreen(App& app) {
  const PostureScope split = app.Hold(SplitScreen(Pane::kBottom));
  return CheckCreate(app, "note");
}

struct Case {
  // The sample's switches.
  const char* faults;
  Check check;
  const char* words;
  const char* suffix = "";
};

void PrintTo(const Case& value, std::ostream* out) { *out << value.faults; }

std::string NameOf(const ::testing::TestParamInfo<Case>& info) {
  std::string name = std::string(info.param.faults) + info.param.suffix;
  std::ranges::replace(name, ',', '_');
  return name;
}

class ListFault : public NotesWithFaults,
                  public ::testing::WithParamInterface<Case> {};
class HealthyList : public ListFault {};

TEST_P(ListFault, Fails) {
  faults_ = GetParam().faults;
  EXPECT_THAT(GetParam().check(app()), Is(Verdict::kFail, GetParam().words));
}

TEST_P(HealthyList, Passes) {
  faults_ = GetParam().faults;
  EXPECT_THAT(GetParam().check(app()), Is(Verdict::kPass, GetParam().words));
}

const Case kFaults[] = {
    {"stale_create", Create, "stored the change and did not show it"},
    {"stale_update", Update, "the row still shows"},
    {"stale_delete", Delete, "is still in the list"},
    {"long_list,stale_delete", Delete, "is still in the list"},
    {"permission,stale_when_granted", Create, "did not show it"},
    {"emptying_delete", Delete, "the other row"},
    {"double_create", Create, "2 rows show"},
    {"double_update", Update, "the list shows both"},
    {"wrong_update", Update, "changed the wrong item"},
    {"wrong_delete", Delete, "changed the wrong item"},
    {"wrong_read", Read, " opens "},
    {"garbled_title", Create, "%20"},
    {"cut_title", Create, "its editor has lost the end too"},
    {"unsaved_create", Create<Persisting>, "did not save the change"},
    {"unsaved_update", Update<Persisting>, "did not save the change"},
    {"unsaved_delete", Delete<Persisting>, "did not save the change"},
    {"stale_search", Search, "the results keep"},
    {"sticky_search", Search, "the first search's results stay"},
    {"stale_results", Update<InSearchResults>, "in the search's results",
     "_update"},
    {"stale_results", Delete<InSearchResults>,
     "On opening that row, the app crashed", "_delete"},
    {"save_on_back,lost_in_split", CreateInSplitScreen,
     "the same steps work at full size"},
    {"crash_on_save", Create, "(EditorActivity.java:"},
};

const Case kTwins[] = {
    {"none", Create<Persisting>, "also after a relaunch", "_create"},
    {"none", Update<Persisting>, "also after a relaunch", "_update"},
    {"none", Delete<Persisting>, "also after a relaunch", "_delete"},
    {"none", Read, "a new screen shows", "_read"},
    {"none", Search, "In a second search", "_search"},
    {"none", Update<InSearchResults>, "one row shows", "_update_result"},
    {"none", Delete<InSearchResults>, "no row shows", "_delete_result"},
    {"permission", Create, "one row shows"},
    {"save_on_back", CreateInSplitScreen, "press Back"},
    {"lost_in_split,save_on_back", Create, "press Back"},
    {"long_list", Delete, "no row shows"},
    {"slow_delete", Delete, "no row shows"},
    {"short_rows", Create, "and opens as"},
    {"ticking", Update, "one row shows"},
};

INSTANTIATE_TEST_SUITE_P(, ListFault, ::testing::ValuesIn(kFaults), NameOf);
INSTANTIATE_TEST_SUITE_P(, HealthyList, ::testing::ValuesIn(kTwins), NameOf);

}  // namespace
}  // namespace screenproof::test
