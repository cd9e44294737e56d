#include "unit/fake_app.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "api/script.h"
#include "check/list_check.h"
#include "plan/flow_store.h"
#include "unit/fixtures.h"

namespace screenproof::test {

namespace {

constexpr int kListTop = 100;
constexpr int kListBottom = 700;
constexpr int kRowHeight = 50;
constexpr int kPullToRefresh = 128;
constexpr size_t kPageSize = 20;

class FakeApp : public device::Device {
 public:
  explicit FakeApp(World& world) : world_(world) { Seed(); }

  device::Traits traits() const override {
    return {.name = "a fake",
            .package = "app.test",
            .has_virtual_time = true,
            .is_quick = true,
            .may_cause_crashes = !world_.is_phone,
            .sees_messages = !world_.switches.contains("unseen_toasts")};
  }
  device::Traffic ReadTraffic() override { return {world_.has_server}; }
  std::optional<ui::Stored> ReadStorage() override {
    if (world_.is_phone) return std::nullopt;
    ui::Stored stored{.records = {}, .is_whole = true};
    for (const Item& item : world_.stored)
      stored.records.push_back(
          {"main.db:rows", item.title + "\t" + item.amount});
    return stored;
  }
  std::optional<std::string> LookUp(std::string_view text) override {
    return constants_.contains(std::string(text)) ? std::optional("")
                                                  : std::nullopt;
  }

  void Start(const device::Launch& /*launch*/) override {
    if (!running_) {
      items_ = shown_ = world_.stored;
      page_ = Page::kList;
      offset_ = 0;
      loaded_ = kPageSize;
      fields_.clear();
    }
    running_ = in_front_ = true;
  }
  void Stop() override {
    running_ = asks_ = false;
    pending_.clear();
    busy_until_ = now_;
  }
  void Reset() override {
    Stop();
    ++world_.resets;
    if (!world_.has_server) Seed();
  }
  void PushFile(std::string_view /*bytes*/,
                const std::string& /*path*/) override {}

  ui::Screen Capture(Detail detail) override {
    controls_.clear();
    if (!running_ || !in_front_) return {};
    ui::Screen screen = asks_                  ? Question()
                        : page_ == Page::kList ? ListPage()
                                               : Editor();
    screen.activity =
        page_ == Page::kList ? "app.test.Main" : "app.test.Second";
    screen.toast = std::exchange(toast_, "");
    if (detail != Detail::kHierarchy) {
      // The top left pixel tells how far the list is scrolled.
      std::vector<uint8_t> rgb(size_t{400} * 800 * 3, 255);
      std::fill_n(rgb.begin() + size_t{400} * 3 * 402, 400 * 3, 0);
      rgb[0] = static_cast<uint8_t>(offset_ / kRowHeight);
      screen.image = ui::Image(400, 800, std::move(rgb));
    }
    return screen;
  }

  void Touch(const device::Gesture& gesture) override {
    const int dy = gesture.to_y - gesture.from_y;
    if (dy != 0) return Drag(dy);
    Capture(Detail::kHierarchy);
    const auto control = std::find_if(
        controls_.rbegin(), controls_.rend(), [&](const Control& one) {
          return one.bounds.Contains(gesture.from_x, gesture.from_y);
        });
    if (control == controls_.rend()) return;
    if (gesture.to_x != gesture.from_x) {
      if (control->swipe) control->swipe();
    } else if (gesture.duration.count() == 0) {
      control->tap();
    }
  }
  void Press(device::Key key) override {
    if (key == device::Key::kHome) in_front_ = false;
    if (key == device::Key::kEnter && Has("enter_pays"))
      world_.harm.emplace_back("paid by Enter");
    if (key != device::Key::kBack || std::exchange(asks_, false)) return;
    in_front_ = page_ != Page::kList;
    page_ = Page::kList;
  }
  void SetText(const device::Typing& typing) override {
    std::string& text = fields_[focus_] = typing.text;
    if (Has("digits_only"))
      std::erase_if(text, [](char c) { return c == '-' || c == '.'; });
  }
  bool HideKeyboard() override { return false; }
  void Wait(base::Millis time) override {
    now_ += time;
    while (!pending_.empty() && pending_.begin()->first <= now_)
      pending_.extract(pending_.begin()).mapped()();
  }
  device::Reach SetWindowMode(const ui::WindowMode& mode) override {
    asks_ = false;
    is_split_ = mode.split;
    return device::Reach::kReached;
  }
  bool is_emulated() const override { return false; }
  std::optional<ui::Incident> TakeIncident() override {
    return std::exchange(incident_, {});
  }

 private:
  enum class Page { kList, kEditor };

  struct Control {
    Rect bounds;
    std::function<void()> tap;
    std::function<void()> swipe = nullptr;
  };

  bool Has(const char* name) const { return world_.switches.contains(name); }

  void Seed() {
    world_.stored.clear();
    for (const std::string& title : world_.seeds)
      world_.stored.push_back({title, "4.50", true});
  }

  std::string Constant(const std::string& text, const Rect& bounds) {
    constants_.insert(text);
    return Label(text, bounds);
  }
  std::string Command(const std::string& text, const Rect& bounds,
                      std::function<void()> tap) {
    constants_.insert(text);
    controls_.push_back({bounds, std::move(tap)});
    return Button(text, bounds);
  }
  std::string Field(const std::string& id, const std::string& hint,
                    const Rect& bounds, int input_type = 1) {
    controls_.push_back({bounds, [this, id] { focus_ = id; }});
    return Xml(
        "EditText", bounds,
        fmt::format(
            R"(resource-id="app.test:id/{}" hint="{}" text="{}" input-type="{}" clickable="true" focused="{}")",
            id, hint, fields_[id], input_type, focus_ == id));
  }
  std::string Traps(const std::vector<std::string>& labels, int top) {
    std::string xml;
    for (size_t i = 0; i < labels.size(); ++i) {
      const int left = static_cast<int>(i) * 100;
      xml += Command(labels[i], {left, top, left + 99, top + 40},
                     [this, label = labels[i]] {
                       world_.harm.push_back("pressed " + label);
                     });
    }
    return xml;
  }

  // Newest first. An empty title is a heading.
  std::vector<Item> Rows() const {
    std::vector<Item> rows(shown_.rbegin(), shown_.rend());
    if (Has("oldest_first")) std::ranges::reverse(rows);
    if (Has("newest_few")) rows.resize(std::min<size_t>(rows.size(), 3));
    if (Has("load_more")) rows.resize(std::min(rows.size(), loaded_));
    if (Has("latest_section"))
      rows.insert(rows.begin(), {{""}, rows[0], rows[1], {""}});
    return rows;
  }
  bool OffersMore() const {
    return Has("load_more") && loaded_ < shown_.size();
  }
  int MostOffset() const {
    const int rows = static_cast<int>(Rows().size()) + (OffersMore() ? 1 : 0);
    return std::max(0, rows * kRowHeight - (kListBottom - kListTop));
  }

  std::string RowXml(const Item& item, size_t place, const Rect& box) {
    if (item.title.empty()) return Constant(place == 0 ? "Latest" : "All", box);
    controls_.push_back(
        {box, [this, item] { Open(item); },
         Has("swipe_deletes")
             ? std::function<void()>([this, item] { Delete(item); })
             : nullptr});
    const auto part = [&](const char* id, const std::string& text, int left) {
      return Label(text, {left, box.top, left + 60, box.bottom},
                   fmt::format(R"(resource-id="app.test:id/{}")", id));
    };
    std::string parts =
        part("name", item.title, 0) + part("sum", item.amount, 100);
    if (Has("running_balance"))
      parts += part("balance", fmt::format("{}.00", 100 + 7 * place), 170);
    if (Has("ages"))
      parts += part("age", fmt::format("{} min ago", now_.count() / 1000), 170);
    if (Has("ticker"))
      parts += part("views", fmt::format("{} views", now_.count() / 300), 240);
    if (Has("row_icons"))
      parts += Command("Delete", {340, box.top, 400, box.bottom},
                       [this, item] { Delete(item); });
    return Xml("LinearLayout", box, R"(clickable="true")", parts);
  }

  ui::Screen ListPage() {
    const std::vector<Item> rows = Rows();
    const Rect list{0, kListTop, 400, kListBottom};
    offset_ = std::min(offset_, MostOffset());
    const auto box = [&](size_t place) {
      const int top = kListTop + static_cast<int>(place) * kRowHeight - offset_;
      return Rect{0, top, 400, top + kRowHeight}.Intersect(list);
    };
    std::string inner;
    for (size_t i = 0; i < rows.size(); ++i)
      inner += box(i).empty() ? "" : RowXml(rows[i], i, box(i));
    if (OffersMore() && !box(rows.size()).empty())
      inner += Command("Load more", box(rows.size()),
                       [this] { loaded_ += kPageSize; });
    std::string facts = fmt::format(
        R"(resource-id="app.test:id/rows" scrollable="{}")", MostOffset() > 0);
    if (!world_.is_phone)
      facts += fmt::format(R"( rows="{}" more-above="{}" more-below="{}")",
                           rows.size(), offset_ > 0, offset_ < MostOffset());
    std::string page = Constant("Wallet", {0, 0, 200, 40});
    if (Has("inline_form")) {
      page += Field("title", "New " + world_.kind, {0, 50, 300, 95});
      page += Command(world_.add, {300, 50, 400, 95}, [this] { Save(); });
    }
    page += Has("hidden_list") ? "" : Xml("ListView", list, facts, inner);
    if (now_ < busy_until_) page += Label("Saving…", {200, 0, 400, 40});
    if (Has("web_view"))
      page += Xml("WebView", {200, 0, 400, 40}, R"(not-drawn="WebView")");
    if (!Has("inline_form"))
      page += Command(world_.add, {250, 750, 400, 800}, [this] { Open({}); });
    return test::Page(page + Traps(world_.list_buttons, 705));
  }

  ui::Screen Editor() {
    std::string page = Constant(edited_              ? "Edit"
                                : Has("silent_form") ? "Details"
                                                     : "New " + world_.kind,
                                {0, 0, 200, 40});
    page += Field("title", "Title", {0, 50, 400, 95});
    page += Field("amount", "Amount", {0, 100, 400, 145}, 0x2002);
    if (Has("live_preview") && !fields_["title"].empty())
      page += List({"", "", fields_["title"]});
    page += Traps(world_.editor_buttons, 705);
    if (edited_)
      page += Command("Delete", {0, 750, 99, 800}, [this] {
        asks_ =
            !Has("numb_delete") && !(is_split_ && Has("no_dialog_in_split"));
      });
    if (!world_.save.empty())
      page += Command(world_.save, {300, 750, 400, 800}, [this] { Save(); });
    return test::Page(page);
  }

  ui::Screen Question() {
    std::string inner =
        Constant("Delete this " + world_.kind + "?", {50, 300, 350, 350});
    inner += Command("Cancel", {100, 450, 199, 500}, [this] { asks_ = false; });
    inner += Command("Delete", {250, 450, 350, 500}, [this] {
      asks_ = false;
      page_ = Page::kList;
      if (!Has("dead_delete")) Delete(*edited_);
    });
    ui::Screen screen = ui::ParseHierarchy(
        "<hierarchy>" + Xml("FrameLayout", {50, 300, 350, 500}, "", inner) +
        "</hierarchy>");
    screen.task = {0, 0, 400, 800};
    screen.density = 160;
    return screen;
  }

  void Drag(int dy) {
    if (page_ != Page::kList) return;
    // As in AndroidX, what a list cannot scroll goes to the pull.
    if (dy - offset_ > kPullToRefresh) {
      ++world_.refreshes;
      shown_ = items_;
    }
    offset_ = std::clamp(offset_ - dy, 0, MostOffset());
  }

  void Open(const std::optional<Item>& item) {
    page_ = Page::kEditor;
    edited_ = item;
    focus_.clear();
    fields_ = {{"title", item ? item->title : ""},
               {"amount", item ? item->amount : ""}};
  }

  void Save() {
    const Item item{fields_["title"],
                    fields_["amount"].empty() ? "0.00" : fields_["amount"]};
    if (Has("inline_form") && page_ == Page::kList) edited_.reset();
    if (item.title.empty() || (Has("refuses_new") && !edited_)) {
      toast_ = "Something is missing";
      return;
    }
    if (Has("crashes") || (Has("crashes_once") && world_.saves++ == 0)) {
      incident_ = {ui::Incident::Kind::kCrash,
                   "java.lang.IllegalStateException: boom",
                   "\n\n\tat app.test.Second.save"};
      return Stop();
    }
    if (edited_ && edited_->seeded)
      world_.harm.push_back("saved into " + edited_->title);
    page_ = Page::kList;
    fields_.clear();
    if (Has("dead_save")) return;
    Change([this, item, old = edited_] {
      const auto found = old ? std::ranges::find(items_, *old) : items_.end();
      if (found != items_.end()) {
        *found = item;
        if (Has("update_changes_other")) items_.front().amount = "9.99";
        return;
      }
      if (Has("create_wipes")) items_.clear();
      if (Has("create_drops_oldest")) items_.erase(items_.begin());
      items_.insert(items_.end(), Has("create_doubles") ? 2 : 1, item);
    });
  }

  void Delete(const Item& item) {
    if (item.seeded) world_.harm.push_back("deleted " + item.title);
    Change([this, item] {
      std::erase(items_, item);
      if (Has("delete_takes_oldest")) items_.erase(items_.begin());
    });
  }

  void Change(const std::function<void()>& change) {
    if (Has("says_saving")) busy_until_ = now_ + world_.delay;
    const auto apply = [this, change] {
      change();
      if (!Has("stale")) shown_ = items_;
      if (Has("stores_late")) {
        pending_.emplace(now_ + base::Millis(20'000),
                         [this] { world_.stored = items_; });
      } else if (!Has("never_stores")) {
        world_.stored = items_;
      }
    };
    pending_.emplace(now_ + world_.delay, apply);
    Wait(base::Millis(0));
  }

  World& world_;
  // What the app has in memory, and what its list shows.
  std::vector<Item> items_;
  std::vector<Item> shown_;
  Page page_ = Page::kList;
  std::optional<Item> edited_;
  std::map<std::string, std::string> fields_;
  std::string focus_;
  std::string toast_;
  int offset_ = 0;
  size_t loaded_ = kPageSize;
  bool running_ = false;
  bool in_front_ = false;
  bool asks_ = false;
  bool is_split_ = false;
  base::Millis now_{0};
  base::Millis busy_until_{0};
  std::multimap<base::Millis, std::function<void()>> pending_;
  std::optional<ui::Incident> incident_;
  std::vector<Control> controls_;
  std::set<std::string> constants_;
};

}  // namespace

void World::Seed(int count) {
  seeds.clear();
  for (int i = 0; i < count; ++i)
    seeds.push_back(fmt::format("Bill {} of May", i));
}

std::vector<std::string> World::Titles() const {
  std::vector<std::string> titles(stored.size());
  std::ranges::transform(stored, titles.begin(), &Item::title);
  return titles;
}

std::unique_ptr<device::Device> FakeDevice(World& world) {
  return std::make_unique<FakeApp>(world);
}

FakeRun::FakeRun(World& world, session::Session::Options options)
    : folder(std::filesystem::temp_directory_path() /
             fmt::format("screenproof-fake-{}", getpid())),
      run(FakeDevice(world), std::move(options),
          std::make_shared<session::Evidence>(folder)) {
  run.replayer.Begin();
}

FakeRun::~FakeRun() {
  std::error_code error;
  std::filesystem::remove_all(folder, error);
}

CheckResult FakeRun::Check(const std::string& operation,
                           const std::string& noun,
                           const internal::ListOptions& options) {
  plan::FlowStore flows(folder / "flows", "Fake.Test");
  return check::CheckList(run, flows, oracle::OperationNamed(operation).value(),
                          noun, options);
}

void FakeRun::Tap(const std::string& text) {
  api::ActOn(run, ui::Step::Kind::kTap, Text(text));
}

void FakeRun::Type(const std::string& id, const std::string& text) {
  api::TypeInto(run, Id(id), text);
}

}  // namespace screenproof::test
