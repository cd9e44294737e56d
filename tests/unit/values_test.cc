// Numbers, the kinds of field, and whether a value has come back.

#include <gmock/gmock.h>

#include <random>

#include "base/numbers.h"
#include "oracle/list/same_value.h"
#include "plan/route_map.h"
#include "ui/input.h"
#include "ui/picker.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

TEST(Numbers, AreReadInAnyLocale) {
  for (const char* const text :
       {"1234.5", "$1,234.50", "1.234,50 €", "1\u202f234,5", "CHF 1'234.50",
        "−1234.5", "١٢٣٤٫٥"})
    EXPECT_TRUE(base::ShowsNumber(text, 1234.5)) << text;
  for (const char* const text : {"12345", "1234", "123.45", "0.00", ""})
    EXPECT_FALSE(base::ShowsNumber(text, 1234.5)) << text;
}

TEST(Numbers, ThePartsOfADateOrATimeAreNone) {
  for (const char* const text :
       {"2024-03-14", "14.03.2024", "3/14/24", "14:30"})
    EXPECT_FALSE(base::ShowsNumber(text, 14)) << text;
}

TEST(Numbers, AnyAmountIsFoundAsItIsWritten) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random(7);
  for (int i = 0; i < 500; ++i) {
    const auto thousands = 1 + random() % 999;
    const auto units = random() % 1000;
    const auto cents = random() % 100;
    const double amount =
        static_cast<double>((thousands * 1000 + units) * 100 + cents) / 100;
    for (const auto& [group, point] :
         {std::pair{",", "."}, {".", ","}, {"", "."}, {"", ","}}) {
      const std::string text = fmt::format(
          "Total {}{}{:03}{}{:02} kr", thousands, group, units, point, cents);
      EXPECT_TRUE(base::ShowsNumber(text, amount)) << text;
      EXPECT_FALSE(base::ShowsNumber(text, amount + 1)) << text;
    }
  }
}

TEST(Numbers, DamagedTextGivesOnlyMagnitudes) {
  for (const std::string& text :
       Mutations("-1,234.50 € on 3/14/24, ١٢٫٥ and 99999999999999999999")) {
    for (const base::Number& number : base::NumbersIn(text))
      EXPECT_THAT(number.readings, ::testing::Each(::testing::Ge(0)));
  }
}

ui::Input::Kind KindOfFieldWith(const std::string& attributes) {
  const ui::Screen screen =
      Page(Xml("EditText", {0, 100, 400, 150}, attributes));
  return ui::KindOfField(screen, screen[1]);
}

TEST(Inputs, TheInputTypeComesBeforeTheLabel) {
  using Is = ui::Input::Kind;
  EXPECT_EQ(KindOfFieldWith(R"(hint="Name" input-type="8194")"), Is::kDecimal);
  EXPECT_EQ(KindOfFieldWith(R"(hint="Idadi" input-type="2")"), Is::kInteger);
  EXPECT_EQ(KindOfFieldWith(R"(hint="Barua" input-type="33")"), Is::kEmail);
  EXPECT_EQ(KindOfFieldWith(R"(hint="Price" input-type="1")"), Is::kDecimal);
  EXPECT_EQ(KindOfFieldWith(R"(hint="Kichwa" input-type="1")"), Is::kText);
}

TEST(Inputs, TheDisplayOfAKeypadIsAField) {
  std::string keys;
  for (int digit = 0; digit < 10; ++digit) {
    const int left = digit % 3 * 130;
    const int top = 400 + digit / 3 * 90;
    keys += Button(std::to_string(digit), {left, top, left + 130, top + 90});
  }
  ui::Screen screen = Page(Label("0", {0, 300, 400, 390}) + keys);
  ui::MarkKeypadDisplay(screen);
  const std::vector<ui::Input> inputs = ui::InputsOf(screen);
  ASSERT_THAT(inputs, ::testing::SizeIs(1));
  EXPECT_EQ(inputs.front().node, &screen[1]);
  EXPECT_TRUE(inputs.front().is_number());
}

oracle::Sameness Compared(ui::Input::Kind kind, const char* entered,
                          const char* shown) {
  ui::Node field;
  field.editable = true;
  return oracle::CompareValues(
      {.input = {.node = &field, .kind = kind, .value = entered},
       .screen = nullptr,
       .touches = 1},
      {.node = &field, .kind = kind, .value = shown});
}

TEST(SameValue, AllowsForFormattingAndNothingElse) {
  using Is = ui::Input::Kind;
  using enum oracle::Sameness;
  EXPECT_EQ(Compared(Is::kDecimal, "54.5", "54,50 €"), kSame);
  EXPECT_EQ(Compared(Is::kDecimal, "54.5", "545"), kDifferent);
  EXPECT_EQ(Compared(Is::kDecimal, "54.5", "0.00"), kDifferent);
  EXPECT_EQ(Compared(Is::kDate, "2024-03-14", "14.03.2024"), kSame);
  EXPECT_NE(Compared(Is::kDate, "2024-03-14", "Mar 14, 2024"), kDifferent);
  EXPECT_EQ(Compared(Is::kDate, "2024-03-14", "2024-03-15"), kDifferent);
  EXPECT_EQ(Compared(Is::kText, "Kendal", "KENDAL"), kSame);
  EXPECT_EQ(Compared(Is::kText, "Kendal 🙂", "Kendal .."), kSame);
  EXPECT_EQ(Compared(Is::kText, "Kendal", ""), kDifferent);
}

TEST(RouteMap, LeadsToTheBestMoveThatIsUntried) {
  plan::RouteMap map;
  map.Offer("list", {{"menu", {40}}, {"icon", {20}}});
  map.Offer("menu", {{"add", {70}}, {"close", {10}}});
  map.NoteArrival("list", "menu", "menu");
  map.NoteArrival("menu", "close", "list");
  EXPECT_GT(map.ValueOf("list", "menu"), 40);
  map.NoteEnd("menu", "add");
  EXPECT_LT(map.ValueOf("list", "menu"), map.ValueOf("list", "icon"));
  map.NoteEnd("list", "icon");
  EXPECT_EQ(map.ValueOf("list"), 0);
}

}  // namespace
}  // namespace screenproof::test
