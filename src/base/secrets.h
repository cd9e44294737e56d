// Texts that no output may hold. Screens keep them, so that selectors and rules
// see what the user sees. They are masked where text leaves the program.

#ifndef SCREENPROOF_BASE_SECRETS_H_
#define SCREENPROOF_BASE_SECRETS_H_

#include <string>
#include <string_view>

namespace screenproof::base {

// From now on this text is masked wherever it stands.
void AddSecret(const std::string& secret);

// The same for the value of a launch extra, where it stands as a word of its
// own. A value such as "true" or "1" is left alone: it cannot be told from the
// words of a message.
void AddExtraValue(const std::string& value);

void ForgetSecrets();

std::string Mask(std::string_view text);

inline bool HoldsSecret(std::string_view text) { return Mask(text) != text; }

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_SECRETS_H_
