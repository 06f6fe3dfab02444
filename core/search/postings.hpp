// An inverted index: from each word, filter value and axis to the records that have it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/catalog/catalog.hpp"

namespace kiview::search {

class Index;

/// Numbers every record that a search can hit. The operations come first, in the index's order.
using Item = std::uint32_t;
/// Among words, one that begins with "+" is several run together.
using Vocabulary = std::map<std::string, std::vector<Item>, std::less<>>;

struct Postings {
  /// A run matches a term when any of its items does.
  struct Row {
    const KernelRun* run;
    const Group* ranked_in;     ///< Null if it has no rank. A search reads this, and need not visit the run.
    std::array<Item, 6> items;  ///< Its operation, workload, environment, implementation, project and source.
  };

  Item items = 0;
  std::vector<Row> rows;  ///< By operation, and the ranked ones by group and rank.
  Vocabulary names;       ///< Words of operations' names, slugs, aliases and families.
  Vocabulary mentions;    ///< Words of tags and sources, and of implementations' and projects' names.
  std::map<std::string, Vocabulary, std::less<>> filters;  ///< By key; the values are slugs.
  HashMap<std::string, std::vector<std::pair<Item, double>>> axes;
};

/// Each call of the result adds one record to `postings`, and says whether they are complete.
std::function<bool()> postings_builder(Index& index, Postings& postings);

}  // namespace kiview::search
