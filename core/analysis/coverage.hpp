// How far digests and pins reach over what is loaded.
#pragma once

#include "core/catalog/catalog.hpp"

namespace kiview::analysis {

struct Coverage {
  /// Of the weakest name, and so of any list or count over the whole catalog.
  Standing assertions = Standing::asserted;
  /// A pinned file gives every name and rank, but for the records that are outside it.
  bool file_pinned = false;
  bool any_outside_pin = false;
  bool any_disputed = false;
  bool any_asserted_figure = false;
  bool any_incomplete_group = false;
};

Coverage coverage_of(const Catalog& catalog);

/// Of a run's timing, and the rest of its `spec`.
Standing standing_of_figures(const Run& run);

/// Of a run's rank and the names that it goes by: a pinned file may hold the run without all that it names.
Standing standing_of_names(const Run& run);

/// Whether it was generated rather than measured, by its own word, its source's or its dossier's.
bool is_illustrative(const Run& run);

}  // namespace kiview::analysis
