// Groups runs into cohorts and computes the keys that name them.
#pragma once

#include "core/catalog/catalog.hpp"

namespace kiview {

/// Needs the links resolved. Runs are grouped by their own manifests, so a group exists even where its key is unknown.
void form_cohorts(Catalog& catalog);

}  // namespace kiview
