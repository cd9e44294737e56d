#include "check/app_run.h"

#include <utility>

#include "check/cleanup.h"

namespace screenproof::check {

std::shared_ptr<Leftovers> AppRun::NewLeftovers(plan::Goal goal) {
  return leftovers_.emplace_back(std::make_shared<Leftovers>(
      Leftovers{std::move(goal), session.screen()}));
}

void AppRun::End() {
  if (!std::exchange(has_ended_, true))
    session.evidence().SetRecording({session.trace(), session.screen()});
  for (const std::shared_ptr<Leftovers>& left : std::exchange(leftovers_, {}))
    RemoveItems(*this, *left);
}

}  // namespace screenproof::check
