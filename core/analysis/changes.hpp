// What changed between two of the inputs. Published evidence is append-only, so nothing should vanish or be rewritten.
#pragma once

#include <vector>

#include "core/analysis/lookup.hpp"

namespace kiview::analysis {

struct Replacement {
  const Run* before;
  const Run* after;
};

struct Changes {
  Runs added;
  Runs removed;  ///< Or no longer published.
  Runs retracted;
  Runs reinstated;  ///< No longer retracted.
  Runs superseded;
  std::vector<Replacement> rewritten;  ///< Another digest under the same id.
  std::vector<Replacement> records;    ///< A group's best run was beaten.
  std::size_t shared = 0;              ///< How many runs both have.

  [[nodiscard]] bool append_only() const { return removed.empty() && rewritten.empty(); }
  [[nodiscard]] bool none() const {
    return append_only() && added.empty() && retracted.empty() && reinstated.empty() && superseded.empty() &&
           records.empty();
  }
};

/// The numbers of the inputs that hold runs, in order.
std::vector<int> inputs_with_runs(const Catalog& catalog);

/// Whether at least two files are exports, rather than single runs.
bool can_compare_exports(const Catalog& catalog);

/// When an account says that its run was published.
std::optional<Instant> publication_of(const Account& account);

/// An input that holds runs.
struct Edition {
  int input;
  const File* file;                  ///< Its first with runs.
  std::optional<Instant> published;  ///< When its newest run was. An export cannot be older than that.
};

/// Oldest first, and exports after all else. Where the dates do not tell, they are in the order given. How many runs
/// each has says nothing, since a removal is what a comparison is there to find.
std::vector<Edition> editions_by_age(const Catalog& catalog);

/// Whether an input failed its checks, so that runs could look removed or unchanged for the wrong reason. Two exports
/// that give one id to different records are not damaged: that is a change.
bool is_damaged(const Catalog& catalog);

Changes changes_between(const Catalog& catalog, int old_input, int new_input);

}  // namespace kiview::analysis
