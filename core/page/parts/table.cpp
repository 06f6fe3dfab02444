#include "core/page/parts/table.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace kiview::page {
namespace {

using Order = std::vector<std::size_t>;

Key key_of(const ColumnPlan& column, std::size_t row) {
  if (column.key) return column.key(row);
  const Cell made = column.cell(row);
  return {text_of(made.text), made.value};
}

void filter(Order& order, const TablePlan& plan, std::string_view typed) {
  const std::string wanted = lower(typed);
  const auto words = split(wanted, " ");
  if (words.empty()) return;
  std::erase_if(order, [&](std::size_t row) {
    std::string text;
    for (const ColumnPlan& column : plan.columns) {
      if (!column.right && !column.title.empty()) append_listed(text, " ", lower(key_of(column, row).text));
    }
    return !std::ranges::all_of(words, [&](std::string_view word) { return text.contains(word); });
  });
}

/// Rows with a value come first either way. The others go by their text, of which each distinct one is compared once.
void sort(Order& order, const ColumnPlan& column, bool descending) {
  std::vector<std::pair<double, std::size_t>> valued;
  HashMap<std::string, Order> by_text;
  for (const std::size_t row : order) {
    Key key = key_of(column, row);
    if (key.value) valued.emplace_back(descending ? -*key.value : *key.value, row);
    if (!key.value) by_text[key.text].push_back(row);
  }
  std::vector<const std::pair<std::string, Order>*> texts;
  for (const auto& text : by_text) texts.push_back(&text);
  std::ranges::stable_sort(valued, {}, [](const auto& row) { return row.first; });
  std::ranges::stable_sort(texts, {}, [](const auto* text) { return text->second[0]; });
  std::ranges::stable_sort(texts, [&](const auto* a, const auto* b) {
    return descending ? reads_before(b->first, a->first) : reads_before(a->first, b->first);
  });

  order.clear();
  for (const auto& [value, row] : valued) order.push_back(row);
  for (const auto* text : texts) order.insert(order.end(), text->second.begin(), text->second.end());
}

Text footer(const Draft& draft, const TablePlan& plan, std::size_t total, std::size_t first, std::size_t last) {
  const std::string key = cat(plan.id, ".page");
  const std::size_t number = first / plan.window + 1;
  Text text;
  if (total == 0) append_dotted(text, dim("No rows."));
  if (last - first < total)
    append_dotted(text, dim(cat(grouped(first + 1), " to ", grouped(last), " of ", grouped(total))));
  if (first > 0) append_dotted(text, link("Previous", draft.route.with(key, std::to_string(number - 1))));
  if (last < total) append_dotted(text, link("Next", draft.route.with(key, std::to_string(number + 1))));
  if (total == 0 || draft.compact()) return text;
  append_dotted(text, action("CSV", act::Save{Format::csv, plan.id}));
  append_dotted(text, action("Markdown", act::Save{Format::markdown, plan.id}));
  append_dotted(text, action("JSON", act::Save{Format::json, plan.id}));
  return text;
}

}  // namespace

Blocks table(const Draft& draft, const TablePlan& plan) {
  const std::string sort_key = cat(plan.id, ".sort");
  const std::string filter_key = cat(plan.id, ".filter");
  const std::string page_key = cat(plan.id, ".page");
  const Route first_page = draft.route.with(page_key, "");
  const std::string_view sorting = draft.route.get(sort_key);
  const bool descending = sorting.starts_with('-');

  Order order(plan.rows);
  std::iota(order.begin(), order.end(), std::size_t{0});
  filter(order, plan, draft.route.get(filter_key));

  Table result{.id = std::string(plan.id), .total = order.size()};
  for (const ColumnPlan& column : plan.columns) {
    const std::string key = !column.sortable ? "" : column.title == "#" ? "rank" : slugify(column.title);
    const bool chosen = !key.empty() && sorting.substr(descending ? 1 : 0) == key;
    if (chosen) sort(order, column, descending);
    Span title = dim(column.title);
    if (chosen) title.mark = descending ? Mark::descending : Mark::ascending;
    if (draft.interactive() && !key.empty() && plan.rows > 2) {
      title.link = first_page.with(sort_key, chosen && !descending ? cat("-", key) : key);
    }
    // With no rows, there is nothing to vouch for.
    result.columns.push_back({std::move(title), column.right, column.optional,
                              order.empty() ? std::nullopt : column.standing, std::string(column.unit),
                              column.identifies});
  }

  std::size_t first = 0;
  std::size_t last = order.size();
  if (draft.interactive()) {
    const std::size_t pages = std::max<std::size_t>(1, (order.size() + plan.window - 1) / plan.window);
    const double wanted =
        std::clamp(parse_decimal(draft.route.get(page_key)).value_or(1), 1.0, static_cast<double>(pages));
    first = (static_cast<std::size_t>(wanted) - 1) * plan.window;
    last = std::min(last, first + plan.window);
    result.footer = footer(draft, plan, order.size(), first, last);
  }
  for (const std::size_t index : std::span(order).subspan(first, last - first)) {
    Row& row = result.rows.emplace_back();
    row.marked = plan.marked && plan.marked(index);
    for (const ColumnPlan& column : plan.columns) row.cells.push_back(column.cell(index));
  }

  Blocks blocks;
  if (plan.filter && draft.interactive() && plan.rows > 10) {
    blocks.emplace_back(
        Field{filter_key, "Filter", std::string(draft.route.get(filter_key)), first_page.awaiting(filter_key)});
  }
  blocks.emplace_back(std::move(result));
  return blocks;
}

Cell cell(Span span) {
  Cell made;
  made.text.push_back(std::move(span));
  return made;
}

Cell cell(Span span, double value) {
  Cell made = cell(std::move(span));
  made.value = value;
  return made;
}

Cell count_cell(std::size_t count) {
  return cell(toned(grouped(count), count == 0 ? Tone::dim : Tone::plain), static_cast<double>(count));
}

}  // namespace kiview::page
