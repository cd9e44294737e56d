#include "oracle/list/claim.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace screenproof::oracle {

const OperationKind& About(Operation operation) {
  return *std::ranges::find(OperationKinds(), operation,
                            &OperationKind::operation);
}

std::optional<Operation> OperationNamed(std::string_view name) {
  const auto found =
      std::ranges::find(OperationKinds(), name, &OperationKind::name);
  return found == OperationKinds().end() ? std::nullopt
                                         : std::optional(found->operation);
}

std::vector<ui::ListRow> Claim::RowsShowing(const ui::Screen& screen,
                                            const std::string& title) const {
  std::vector<ui::ListRow> rows = ui::FindRows(screen, title);
  // Results may be in a list of their own.
  if (!list || Is(Operation::kSearch)) return rows;
  const std::vector<const ui::Node*> lists = list->FindAll(screen);
  std::erase_if(rows, [&](const ui::ListRow& row) {
    return std::ranges::none_of(lists, [&](const ui::Node* container) {
      return container->Holds(*row.node);
    });
  });
  return rows;
}

std::string Claim::Expectation() const {
  return fmt::format(fmt::runtime(kind().expectation),
                     fmt::arg("item", base::Quote(item)),
                     fmt::arg("value", base::Quote(value)),
                     fmt::arg("bystander", base::Quote(bystander)));
}

}  // namespace screenproof::oracle
