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
};

}  // namespace screenproof::words

#endif  // SCREENPROOF_WORDS_MEANING_H_
