// The order of the findings, which must not depend on that of the input.
#include "core/base/sort.hpp"
#include "core/base/text.hpp"
#include "core/verify/checks.hpp"

namespace kiview::verify {

void order_findings(Catalog& catalog) {
  const auto place = [](const Finding* finding) {
    const File* const file = finding->origin.file;
    // Where a run and a manifest inside its row both differ from their claims, the run's own digest is the one kept.
    return std::tuple(finding->issue, file != nullptr ? std::string_view(file->name) : "", finding->origin.line,
                      finding->actual != finding->subject);
  };
  std::vector<Finding*> order;
  for (Finding& finding : catalog.findings) order.push_back(&finding);
  sort_by(order, [&](const Finding* a, const Finding* b) { return place(a) < place(b); });

  std::deque<Finding> kept;
  HashSet<std::string> seen;
  for (Finding* finding : order) {
    if (seen.insert(cat(rule_of(finding->issue).code, finding->subject))) kept.push_back(std::move(*finding));
  }
  catalog.findings = std::move(kept);
}

}  // namespace kiview::verify
