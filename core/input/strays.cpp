#include "core/input/strays.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace kiview::input {
namespace {

/// Past this many, strays are summed up in one, so that junk cannot fill the report or the memory.
constexpr std::size_t kMostStrays = 1000;

bool has_record_key(std::string_view text) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {R"("apiVersion")", "apiVersion”", R"("table":)", R"("row":)", R"("run":)", R"("spec":)", R"("manifest":)"});
  return std::ranges::any_of(kKeys, [&](std::string_view key) { return text.contains(key); });
}

bool is_comment(std::string_view text) {
  const auto commented = [](std::string_view line) { return trim(line).empty() || trim(line).starts_with('#'); };
  return text.starts_with('#') && std::ranges::all_of(split(text, "\n"), commented);
}

}  // namespace

void Strays::add(Kind kind, std::uint32_t line, std::string cause, std::string_view text, bool whole_lines) {
  bytes_ += text.size();
  prose_ |= kind == Kind::prose;
  fenced_ |= kind == Kind::prose && (text.contains("```") || text.contains("~~~"));
  if (kind == Kind::prose && whole_lines && is_comment(text)) kind = Kind::comment;
  if (strays_.size() < kMostStrays) {
    strays_.push_back({kind, line, std::move(cause), has_record_key(text)});
    return;
  }
  if (strays_.size() == kMostStrays) strays_.push_back({Kind::broken, line, "more cannot be read from here on", false});
  strays_.back().from_record |= has_record_key(text);
}

bool Strays::is_damage(const Stray& stray, const Summary& summary) const {
  const bool unreadable = stray.kind == Kind::broken || stray.kind == Kind::cut_off;
  if (summary.records == 0) return unreadable && stray.from_record;
  if (stray.from_record || stray.kind == Kind::misplaced) return true;
  if (stray.kind == Kind::comment) return false;
  // An export has nothing between its rows, unless someone quoted them in a document.
  if (export_rows_ && !fenced_ && !summary.html) return true;
  return unreadable && !prose_;
}

void Strays::settle(Summary& summary) const {
  for (const Stray& stray : strays_) {
    if (is_damage(stray, summary)) {
      summary.flaws.push_back({stray.kind == Kind::cut_off, stray.line, stray.cause});
    } else if (summary.unchecked_line == 0) {
      summary.unchecked_line = stray.line;
    }
  }
}

}  // namespace kiview::input
