// What lists and searches need to know about a catalog, read from its manifests once, on first use.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/analysis/axes.hpp"
#include "core/analysis/versus.hpp"
#include "core/catalog/catalog.hpp"
#include "core/search/postings.hpp"

namespace kiview::search {

struct Operation {
  const Manifest* manifest;
  std::string family;
  std::string source;
  std::vector<std::string> tags;
  std::vector<std::string> aliases;
  std::vector<std::string_view> gpus;  ///< Short names.
  std::vector<const Cohort*> cohorts;  ///< The largest first.
  std::optional<Instant> latest;
};

class Index {
 public:
  explicit Index(const Catalog& catalog) : catalog_(catalog) {}
  Index(const Index&) = delete;

  /// Those with the most runs first.
  const std::vector<Operation>& operations();
  const Operation& operation(const Manifest& manifest);

  /// As `analysis::axes_of`.
  const std::vector<analysis::Axis>& axes(const Manifest& workload);

  /// Does a few milliseconds of the work that would otherwise fall on the first search. Says whether it is all done.
  bool prepare();
  const Postings& postings();
  /// Every side that `/versus` can start from.
  const std::vector<analysis::Candidate>& sides();
  /// How many runs were generated rather than measured.
  std::size_t illustrative_runs();

 private:
  const Catalog& catalog_;
  std::vector<Operation> operations_;
  std::unordered_map<const Manifest*, std::size_t> places_;
  std::unordered_map<const Manifest*, std::vector<analysis::Axis>> axes_;
  Postings postings_;
  std::function<bool()> build_postings_ = postings_builder(*this, postings_);  ///< Empty once they are complete.
  std::optional<std::vector<analysis::Candidate>> sides_;
  std::optional<std::size_t> illustrative_runs_;
};

}  // namespace kiview::search
