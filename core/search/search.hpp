// Answers a query from the loaded kernel runs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/lookup.hpp"
#include "core/search/index.hpp"
#include "core/search/query.hpp"

namespace kiview::search {

struct Reading {
  Term term;               ///< A bare word that names a GPU, dtype, architecture or language has become that filter.
  std::size_t runs = 0;    ///< How many ranked runs it matches alone.
  std::string corrected;   ///< The word that a typo was taken for.
  std::string suggestion;  ///< What to type in its place, where it matches nothing.
};

struct Hit {
  const Operation* operation;
  std::size_t runs = 0;  ///< Its ranked runs that match.
  /// The best of them in the group that has the most. Times in different groups are never set against each other.
  const Run* best = nullptr;
  std::size_t groups = 0;
  int score = 0;
};

/// The nearest measured value on one side of an axis value that nobody measured.
struct Neighbour {
  std::string axis;
  double value;
  const Run* best;
};

struct Results {
  std::vector<Reading> readings;
  std::vector<Hit> hits;  ///< Best first.
  analysis::Runs runs;    ///< The ranked runs that match, by hit, group and rank.
  std::vector<Neighbour> neighbours;
};

Results search(Index& index, std::string_view query);

}  // namespace kiview::search
