// Rows of chips that narrow a list of runs through the route.
#pragma once

#include <functional>

#include "core/page/draft.hpp"

namespace kiview::page {

struct Facet {
  std::string_view key;  ///< Its parameter, whose value is a label's slug.
  std::string_view label;
  std::function<std::string(const Run&)> value_of;  ///< Empty where the run has none.
  /// With no "All" chip: one value is always chosen, by default the commonest.
  bool required = false;
  /// The other choices depend on this one, so changing it lets go of them.
  bool leading = false;
  /// What the value is read from, if many runs share that. It is then read once for each.
  const void* (*origin_of)(const Run&) = [](const Run& run) -> const void* { return &run; };
};

/// Adds the facet's chips, counted over `runs`, and removes the runs that the chosen one leaves out.
void narrow(Draft& draft, Runs& runs, const Facet& facet);

Facet gpu_facet(bool required);
Facet source_facet();
Facet family_facet(const Draft& draft);

}  // namespace kiview::page
