#include "core/page/direct.hpp"

#include <algorithm>

#include "core/analysis/lookup.hpp"
#include "core/base/text.hpp"
#include "core/page/spans.hpp"

namespace kiview::page {

std::optional<Route> direct_route(const Catalog& catalog, std::string_view query) {
  // Shorter digits, or digits alone, are more likely a size or a submission's number.
  const std::string digits = typed_digits(query);
  const bool prefix = digits.size() >= 8 || lower(query).contains("sha256:") ||
                      (digits.size() >= 6 && !std::ranges::all_of(digits, is_digit));
  if (!prefix && !is_id(trim(query))) return route_in(query);
  for (std::size_t kind = 0; kind < kKinds; ++kind) {
    const auto matches = analysis::find_all(catalog, static_cast<Kind>(kind), trim(query));
    if (matches.size() > 1) return Route{route_of(*matches[0]).section, std::string(trim(query))};
    if (!matches.empty())
      return matches[0]->kind() == Kind::workload ? results_route(*matches[0]) : route_of(*matches[0]);
  }
  for (const Group& group : catalog.groups()) {
    if (digits.size() >= 6 && group.key() && group.key()->starts_with(digits)) return route_of(group);
  }
  return route_in(query);
}

}  // namespace kiview::page
