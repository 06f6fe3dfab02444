// The lists of facts that kernel runs and serving runs have in common.
#pragma once

#include "core/page/draft.hpp"

namespace kiview::page {

Facts measurement_facts(const Run& run);
Facts native_facts(const Run& run);
/// Adds the source, the ids and the digests.
void add_provenance(const Draft& draft, const Run& run, Facts& facts);

}  // namespace kiview::page
