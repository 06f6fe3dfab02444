// Compares the record events that the site published with a replay of each group.
#pragma once

#include "core/catalog/catalog.hpp"

namespace kiview::analysis {

/// Needs the cohorts ranked.
void check_history(Catalog& catalog);

}  // namespace kiview::analysis
