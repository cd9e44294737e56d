// What was said to the model and by it, kept for the report.

#ifndef SCREENPROOF_MODEL_EXCHANGES_H_
#define SCREENPROOF_MODEL_EXCHANGES_H_

#include <string>
#include <vector>

namespace screenproof::model {

struct Exchange {
  std::string instructions;
  std::string prompt;
  bool has_picture = false;
  // The answer, or what was wrong with it. No key is in it.
  std::string reply;
  // 0 for a reply from the cache.
  int tokens = 0;
};

// A test, like each task of an exploration, has a thread to itself. So these
// two work on a list of the calling thread's.
void KeepExchange(Exchange exchange);
std::vector<Exchange> TakeExchanges();

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_EXCHANGES_H_
