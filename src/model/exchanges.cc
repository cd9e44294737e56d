#include "model/exchanges.h"

#include <utility>

namespace screenproof::model {
namespace {

thread_local std::vector<Exchange> exchanges;

}  // namespace

void KeepExchange(Exchange exchange) {
  // Of a long exploration's early ones, only the tokens are kept.
  constexpr size_t kMostKeptWhole = 50;
  exchanges.push_back(std::move(exchange));
  if (exchanges.size() > kMostKeptWhole) {
    Exchange& old = exchanges[exchanges.size() - kMostKeptWhole - 1];
    old = {"", "", false, "", old.tokens};
  }
}

std::vector<Exchange> TakeExchanges() { return std::exchange(exchanges, {}); }

}  // namespace screenproof::model
