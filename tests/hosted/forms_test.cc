// Each kind of input is filled with no hint, and its value is judged.

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

class Forms : public AppTest {
 protected:
  AppOptions Options() const override {
    return {FORMS_APK, "", {{"form", form_}}, true};
  }

  // Editor.java says what the words mean.
  std::string form_;
};

struct KindOfInput {
  const char* name;
  const char* label;
};

void PrintTo(const KindOfInput& kind, std::ostream* out) { *out << kind.name; }

class EachInput : public Forms,
                  public ::testing::WithParamInterface<KindOfInput> {
 protected:
  const std::string label_ = std::string("\"") + GetParam().label + "\"";
};

TEST_P(EachInput, IsFilledAndComesBack) {
  form_ = GetParam().name;
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kPass, label_ + " came back"));
}

TEST_P(EachInput, FailsIfItIsLost) {
  form_ = std::string("loses ") + GetParam().name;
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kFail, label_ + " was given"));
}

INSTANTIATE_TEST_SUITE_P(, EachInput,
                         ::testing::Values(KindOfInput{"decimal", "Kiasi"},
                                           KindOfInput{"limited", "Guests"},
                                           KindOfInput{"date", "Date"},
                                           KindOfInput{"time", "Time"},
                                           KindOfInput{"screen", "Category"},
                                           KindOfInput{"dropdown", "Travel"},
                                           KindOfInput{"radio", "Way home"},
                                           KindOfInput{"switch", "Guided"},
                                           KindOfInput{"slider", "Mood"},
                                           KindOfInput{"wheel", "Nights"}),
                         [](const auto& info) { return info.param.name; });

TEST_F(Forms, WhatIsBelowTheFoldIsFilled) {
  form_ = "date gap decimal";
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kPass, R"("Date", "Kiasi" came back)"));
}

TEST_F(Forms, EveryPageOfAWizardIsFilled) {
  form_ = "wizard decimal dropdown";
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kPass, R"("Kiasi", "Travel" came back)"));
}

TEST_F(Forms, WhatAnItemNeedsIsMadeFirst) {
  form_ = "needs_account";
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kPass, "tap \"ADD ACCOUNT\""));
}

TEST_F(Forms, AnUpdateKeepsTheOtherValues) {
  form_ = "date radio";
  EXPECT_THAT(CheckUpdate(app(), "visit"),
              Is(Verdict::kPass, R"("Date", "Way home" came back)"));
}

TEST_F(Forms, AnUpdateThatResetsAValueFails) {
  form_ = "edit_resets date";
  EXPECT_THAT(CheckUpdate(app(), "visit"),
              Is(Verdict::kFail,
                 "before the update, and its editor shows \"2024-03-14\""));
}

TEST_F(Forms, AFormThatCannotBeFilledNamesTheFieldAndTheOption) {
  form_ = "impossible limited";
  EXPECT_THAT(CheckCreate(app(), "visit"),
              Is(Verdict::kInconclusive,
                 "at \"Guests\". Say what that takes with FieldValue"));
}

TEST_F(Forms, TheTestMayChooseAnOption) {
  form_ = "dropdown";
  EXPECT_THAT(
      CheckCreate(app(), "visit", FieldValue(ClassName("Spinner"), "Ferry")),
      Is(Verdict::kPass, "tap \"Ferry\""));
}

}  // namespace
}  // namespace screenproof::test
