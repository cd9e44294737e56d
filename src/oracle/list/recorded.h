// The parts of JudgeClaim. A trace that somebody else recorded cannot be
// scrolled or waited for, and its dumps tell less than a device.

#ifndef SCREENPROOF_ORACLE_LIST_RECORDED_H_
#define SCREENPROOF_ORACLE_LIST_RECORDED_H_

#include <string>
#include <vector>

#include "oracle/list/claim.h"
#include "ui/capture_files.h"
#include "ui/judgement.h"

namespace screenproof::oracle {

ui::Judgement FailedClaim(const Claim& claim, const ui::Screen& last,
                          const std::string& seen);

// The steps at which a text was typed.
std::vector<size_t> Typings(const ui::Recording& trace,
                            const std::string& text);

ui::Judgement JudgeRecordedSearch(const Claim& claim,
                                  const ui::Recording& trace);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_RECORDED_H_
