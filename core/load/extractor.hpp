// Evidence: the records behind one page, picked out in a second pass over the files that a catalog was loaded from.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/load/loader.hpp"

namespace kiview::load {

/// Records are copied in the form in which they came, so a bundle never gains a claim by being extracted.
class Extractor final : public Feed {
 public:
  /// Picks `subjects` with their whole chains, and for each run its whole group. `catalog` has to outlive it.
  Extractor(const Catalog& catalog, std::span<const Manifest* const> subjects);

  void begin_file(File file) override;
  /// JSON Lines in canonical form and a fixed order. Refuses if a file is no longer what was loaded, or if the
  /// evidence would pass a check that the input did not.
  Result<std::string> finish();

 private:
  const Catalog& catalog_;
  Status fit_;
  std::vector<HashSet<std::uint32_t>> picked_;  ///< For each file, the ordinals of its documents.
  std::deque<input::Summary> summaries_;
  std::set<std::string> lines_;
};

}  // namespace kiview::load
