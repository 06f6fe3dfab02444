// Tables that sort, filter and page through the route, so that every view of one has a link.
#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

#include "core/page/draft.hpp"

namespace kiview::page {

/// What a row is sorted and filtered by.
struct Key {
  std::string text;
  std::optional<double> value;
};

enum class RunColumn : std::uint8_t;

struct ColumnPlan {
  std::string title;
  std::function<Cell(std::size_t row)> cell;
  int optional = 0;
  bool right = false;
  std::optional<Standing> standing;
  std::string_view unit;
  bool sortable = true;
  bool identifies = false;
  /// The cell's text or value alone, where that is much cheaper to make for every row than the cell with its links.
  std::function<Key(std::size_t row)> key;
  std::optional<RunColumn> role;  ///< In a table of runs.
};

struct TablePlan {
  /// Names it in exports, and in the parameters "<id>.sort", "<id>.filter" and "<id>.page".
  std::string_view id;
  std::size_t rows;
  std::vector<ColumnPlan> columns;
  std::size_t window = 50;  ///< How many rows the viewer shows at a time.
  bool filter = false;
  std::function<bool(std::size_t row)> marked;
};

/// The table, after its filter box if it has one. Cells are made only for the rows that are shown, sorted or filtered.
Blocks table(const Draft& draft, const TablePlan& plan);

Cell cell(Span span);
Cell cell(Span span, double value);
Cell count_cell(std::size_t count);

/// A column stands only as high as its weakest row.
template <class Rows, class Projection>
Standing weakest(const Rows& rows, Projection standing_of) {
  Standing standing = Standing::pinned;
  for (const auto& row : rows) standing = std::min(standing, std::invoke(standing_of, row));
  return standing;
}

}  // namespace kiview::page
