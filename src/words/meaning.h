#ifndef SCREENPROOF_WORDS_MEANING_H_
#define SCREENPROOF_WORDS_MEANING_H_

namespace screenproof::words {

// What words can say. Each has a key in the files under languages/, which is
// its name here in small letters with underscores.
enum class Meaning {
  // Of commands.
  kCreate,
  // Only ever stores: "Save".
  kSave,
  // Sends a form, to whatever end: "Submit".
  kSubmit,
  kConfirm,
  kDelete,
  kEdit,
  kOpen,
  kSearch,
  kMore,
  kDrawer,
  kUp,
  // Gets through an introduction or a notice.
  kProceed,
  kCancel,
  kUndo,
  kLoadMore,
  // Cannot be taken back: paying, ordering, sending a message, signing out.
  kCommit,
  // Holds a word of kCommit in another sense: "sort order".
  kHarmless,
  // Empties or ends something.
  kWipe,
  kEvery,
  // Beside a word for deleting: more than the one item would go.
  kMany,
  // Leads away from any list: settings, help, sorting.
  kDetour,
  // Names a screen, and no deed.
  kPlace,

  // Of screens: the app's settings, and a page that only explains something.
  kSettings,
  kHelp,
  // Of a message that a change takes effect at the next start.
  kRestart,
  // Names a screen that lists items: "History".
  kListName,

  // Of nouns: what apps keep beside their main items, those main items, words
  // for any item, and items that take no title.
  kSideKind,
  kMainKind,
  kAnyKind,
  kMedia,

  // Small words: those that add nothing to a command, those that do not make
  // "full name" a kind of item, "and", and "to" as in "Add to list".
  kFiller,
  kQualifier,
  kConjunction,
  kInto,

  // Of messages and rows.
  kSaved,
  kDeleted,
  kNothing,
  kProgress,
  kTime,
  kNetworkTrouble,

  // Of fields.
  kTitle,
  kNumber,
  kLink,
  kEmail,
  kPhone,
  kDate,
  kMoney,
  kClock,
  kMonth,
  kYear,
  // A date that lies ahead: "due".
  kLater,
  // What is chosen from a few: "category", "priority".
  kChoice,
  // Of options: the prompt "Select", and those that stand for no value, such as
  // "None".
  kChoose,
  kNone,
  // Of toggles: those that take an item out of its list or are no part of it,
  // and the words for their states.
  kHides,
  kOnOff,
  // Of keys and buttons: a keypad's backspace, a wizard's "Next", and signing
  // in or up.
  kErase,
  kNext,
  kSignIn,
  // A password or a PIN.
  kSecret,
  // Small words of the languages in which "null" is a word.
  kBeforeNull,
  // What developers put into ids, such as "edit" and "txt".
  kWidget,

  // Of a screen that explains its gestures.
  kSwipe,
  kLongPress,
  kDoubleTap,
  kLeft,
  kRight,
  kDown,
};

}  // namespace screenproof::words

#endif  // SCREENPROOF_WORDS_MEANING_H_
