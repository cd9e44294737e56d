// How promising each move of the rule planner is. About 90 is a control that
// says just what is wanted, 50 a likely way to one, and 10 a guess. Only the
// order matters. It was set on the apps of docs/benchmarks.md.

#ifndef SCREENPROOF_PLAN_SCORES_H_
#define SCREENPROOF_PLAN_SCORES_H_

namespace screenproof::plan::score {

// Below this, a move is a guess, and nobody is told that the guard refused it.
constexpr int kLeastTellingMove = 20;

// What any tap gains or loses.
constexpr int kOnlyById = -8;
constexpr int kNotWritten = -4;
constexpr int kOutOfSight = -2;
constexpr int kBottomTabCalledMore = -25;
constexpr int kEachUnrelatedWord = -9;
constexpr int kMostForUnrelatedWords = -36;
constexpr int kNamesNoun = 15;
constexpr int kNamedByHint = 30;
constexpr int kInItemsRow = 25;
constexpr int kFloatsInUpperHalf = -15;
constexpr int kRightmostIcon = 8;
constexpr int kIconInItemsRow = 10;
constexpr int kMenuKey = -18;
// Web pages seldom take a long press or a swipe.
constexpr int kShareOfGestureOnWeb = 6;

// Getting past a notice.
constexpr int kProceed = 52;
constexpr int kConfirmNotice = 56;
constexpr int kCancelNotice = 30;
constexpr int kBackFromNotice = 18;
constexpr int kTurnPage = 21;

// Opening a form.
constexpr int kTypeInvitedTitle = 130;
constexpr int kTypeTitle = 110;
constexpr int kTypeOffTopic = 20;
constexpr int kTypeNumberUninvited = 57;
constexpr int kExplainedGesture = 84;
constexpr int kSaveBeforeTitle = 34;
constexpr int kChoiceBeforeProceeding = 40;
constexpr int kHintedControl = 95;
constexpr int kCreate = 80;
constexpr int kFloatingCreate = 68;
constexpr int kFloatingForSideKind = 28;
constexpr int kControlWithNoun = 58;
constexpr int kMostLostByControlWithNoun = -30;
constexpr int kMenuForCreate = 44;
constexpr int kDrawer = 30;
constexpr int kIconForCreate = 18;
constexpr int kScrollForCreate = 16;
constexpr int kAnyControl = 8;

// Other forms on the way: a first run's questions, and what the item needs.
constexpr int kAnswerQuestion = 100;
constexpr int kMakePrerequisite = 48;
constexpr int kMakeUnaskedPrerequisite = 9;
constexpr int kOtherAnswer = 33;
constexpr int kWayToPrerequisite = 86;
constexpr int kOpenPrerequisite = 85;
constexpr int kBackFromPrerequisite = 59;
// With more, a label is a sentence.
constexpr size_t kMostWordsOfPlace = 3;

// Sending it.
constexpr int kFillField = 300;
constexpr int kChoiceOfKind = 96;
constexpr int kSave = 95;
constexpr int kConfirmForm = 88;
constexpr int kScrollBackToSend = 84;
constexpr int kNextPage = 82;
constexpr int kSendByOwnVerb = 74;
// A control that stands beside the title's field belongs to it.
constexpr int kBesideField = 30;
constexpr int kFloatingSend = 62;
constexpr int kEnterOnListPage = 60;
constexpr int kBackFromEditor = 58;
constexpr int kUnknownButton = 61;
constexpr int kScrollToSend = 45;
constexpr int kScrollUpToSend = 44;
constexpr int kUpFromForm = 40;
constexpr int kMenuToSend = 37;
constexpr int kIconToSend = 36;
constexpr int kEnterInEditor = 35;
constexpr int kBackFromDialog = 15;

// After it has gone.
constexpr int kSaveInQuestion = 80;
constexpr int kConfirmQuestion = 75;
constexpr int kLinkToList = 72;
constexpr int kUpOnWeb = 70;
constexpr int kBackToList = 60;
constexpr int kSaveOnLaterPage = 50;

// Seeking its list.
constexpr int kBackFromEmptyEditor = 75;
constexpr int kPlaceLikeAList = 62;
constexpr int kTabToList = 55;
constexpr int kDrawerToList = 45;
constexpr int kBackWhileSeeking = 25;
constexpr int kMenuToList = 24;

// Opening an item.
constexpr int kRetypeTitle = 200;
constexpr int kTapRowToRead = 130;
constexpr int kTypeIntoRenameDialog = 100;
constexpr int kEdit = 90;
constexpr int kOpenToRead = 80;
constexpr int kTapRowToEdit = 72;
constexpr int kMenuOnItemsPage = 54;
constexpr int kLongPressToEdit = 48;
constexpr int kFloatingEdit = 46;
constexpr int kScrollToEdit = 44;
constexpr int kManage = 52;
constexpr int kBackToOtherList = 10;
constexpr int kTapTitleAgain = 42;
constexpr int kMenuOnList = 40;
constexpr int kDoubleTapToEdit = 40;
constexpr int kOpenToEdit = 25;
constexpr int kIconForItem = 20;
constexpr int kSwipeToEdit = 12;

// Deleting it.
constexpr int kDelete = 90;
constexpr int kConfirmDelete = 85;
constexpr int kLongPressToDelete = 75;
constexpr int kTapRowToDelete = 62;
constexpr int kSwipeLeftToDelete = 56;
constexpr int kMenuForDelete = 55;
constexpr int kSwipeRightToDelete = 50;
constexpr int kScrollPastFieldsOwnDelete = 50;
constexpr int kBackAfterDelete = 45;
constexpr int kScrollToDelete = 40;
constexpr int kEditToDelete = 36;

// Searching.
constexpr int kTypeQuery = 200;
constexpr int kSearch = 90;
constexpr int kEnterQuery = 90;
constexpr int kTapToSendQuery = 60;
constexpr int kMenuForSearch = 45;
constexpr int kIconForSearch = 15;

}  // namespace screenproof::plan::score

#endif  // SCREENPROOF_PLAN_SCORES_H_
