// What labels and nouns are taken to mean.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "session/deed.h"
#include "unit/fixtures.h"
#include "words/lexicon.h"

namespace screenproof::test {

namespace {

session::Deed DeedOfButton(const std::string& label,
                           const std::string& noun = "",
                           const std::string& id = "") {
  const ui::Screen screen = Page(
      Button(label, {0, 0, 200, 50}, "resource-id=\"app.test:id/" + id + "\""));
  return session::DeedOf(screen, screen[1], words::Noun(noun));
}

TEST(Words, SayWhatAButtonDoes) {
  using session::Deed;
  for (const char* const label : {"Show all expenses", "Settings", "Cancel",
                                  "Sort order", "Einstellungen"})
    EXPECT_EQ(DeedOfButton(label), Deed::kLooks) << label;
  for (const char* const label :
       {"Save", "Publish", "Save changes", "OK", "Tallenna"})
    EXPECT_EQ(DeedOfButton(label), Deed::kChanges) << label;
  for (const char* const label :
       {"Delete all", "Mark all read", "Pay", "Überweisen", "Sign out", "結帳"})
    EXPECT_EQ(DeedOfButton(label), Deed::kCommits) << label;
  EXPECT_EQ(DeedOfButton("Hail a cab"), Deed::kUnknown);
}

TEST(Words, OfTheNounAreNoThreat) {
  EXPECT_EQ(DeedOfButton("Add payment", "payment"), session::Deed::kOpens);
  EXPECT_EQ(DeedOfButton("Add payment", "note"), session::Deed::kCommits);
  EXPECT_EQ(DeedOfButton("Confirm payment", "payment"),
            session::Deed::kCommits);
}

TEST(Words, OfAnIdCountWhereTheLabelSaysLittle) {
  EXPECT_EQ(DeedOfButton("Hifadhi", "", "btn_save"), session::Deed::kChanges);
  EXPECT_EQ(DeedOfButton("OK", "", "btn_pay"), session::Deed::kCommits);
  EXPECT_EQ(DeedOfButton("Lipa", "", "button1"), session::Deed::kUnknown);
}

TEST(Words, ANounHasItsPluralSynonymsAndTranslations) {
  const auto is_in = [](const char* noun, const char* text) {
    return words::Noun(noun).IsIn(base::Words(text));
  };
  EXPECT_TRUE(is_in("category", "All categories"));
  EXPECT_TRUE(is_in("to-do", "addTodoButton"));
  EXPECT_TRUE(is_in("note", "Neue Notiz"));
  EXPECT_TRUE(is_in("note", "新建笔记"));
  EXPECT_FALSE(is_in("car", "Take care"));
  EXPECT_FALSE(words::Noun("list").IsObjectOf(base::Words("Add to list")));
}

TEST(Words, TellProgressAndTimesFromData) {
  for (const char* const text :
       {"Loading…", "Please wait", "Saving your note...", "Cargando"})
    EXPECT_TRUE(words::SaysBusy(text)) << text;
  EXPECT_FALSE(words::SaysBusy("Loading dock"));
  for (const char* const text :
       {"2 minutes ago", "Just now", "10:15 AM", "Edited today"})
    EXPECT_TRUE(words::IsTime(text)) << text;
  for (const char* const text :
       {"12.50", "Bill 3 of May", "Buy a present for the day after"})
    EXPECT_FALSE(words::IsTime(text)) << text;
}

}  // namespace

}  // namespace screenproof::test
