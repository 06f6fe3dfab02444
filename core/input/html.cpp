#include "core/input/html.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/base/text.hpp"

namespace kiview::input {
namespace {

constexpr auto kEntities = std::to_array<std::pair<std::string_view, char32_t>>({
    {"quot", U'"'},
    {"amp", U'&'},
    {"lt", U'<'},
    {"gt", U'>'},
    {"apos", U'\''},
    {"nbsp", U'\u00A0'},
    {"middot", U'·'},
    {"micro", U'µ'},
    {"hellip", U'…'},
    {"plusmn", U'±'},
    {"times", U'×'},
    {"trade", U'™'},
});

std::optional<char32_t> entity_code(std::string_view name) {
  for (const auto& [known, code] : kEntities) {
    if (name == known) return code;
  }
  if (name.size() < 2 || name[0] != '#') return std::nullopt;
  const bool hex = to_lower(name[1]) == 'x';
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  const auto parsed = std::from_chars(name.data() + (hex ? 2 : 1), end, code, hex ? 16 : 10);
  if (parsed.ec != std::errc() || parsed.ptr != end || code > 0x10FFFF) return std::nullopt;
  return code;
}

/// The length of `text` up to and including `mark`, or all of it.
std::size_t through(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? text.size() : at + mark.size();
}

/// The length of the tag that `text` begins with. A ">" in a quoted attribute value does not end it.
std::size_t tag_length(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '>') return i + 1;
    if (text[i - 1] == '=' && (text[i] == '"' || text[i] == '\'')) i += through(text.substr(i + 1), text.substr(i, 1));
  }
  return text.size();
}

bool begins_tag(std::string_view text) {
  return text.size() > 1 && text[0] == '<' && (is_letter(text[1]) || text[1] == '/' || text[1] == '!');
}

class Html final : public Sink {
 public:
  Html(std::unique_ptr<Sink> next, Summary& summary) : next_(std::move(next)), summary_(summary) {}

  Status take(std::string_view chunk) override {
    if (page_.size() + chunk.size() > limit::kDocumentBytes) return refuse(limit::kDocumentPassed);
    page_ += chunk;
    return {};
  }

  Status finish() override {
    for (std::string_view rest = page_; !rest.empty();) rest.remove_prefix(convert(rest));
    if (Status status = next_->take(text_); !status) return status;
    Status status = next_->finish();
    if (cut_off_) summary_.flaws.push_back({true, summary_.last_line, "the page ends before its records do"});
    return status;
  }

 private:
  /// Converts what `rest` begins with, and returns its length.
  std::size_t convert(std::string_view rest) {
    if (rest.starts_with("<!--")) return drop(rest.substr(0, through(rest, "-->")));
    if (rest.starts_with(kEvidenceTag)) {
      const std::string_view records = rest.substr(0, rest.find("</script")).substr(kEvidenceTag.size());
      text_ += records;
      cut_off_ = kEvidenceTag.size() + records.size() == rest.size();
      return kEvidenceTag.size() + records.size();
    }
    if (begins_tag(rest)) return convert_tag(rest);
    if (rest[0] == '&') {
      const std::size_t end = rest.substr(0, 12).find(';');
      if (const auto code = end == std::string_view::npos ? std::nullopt : entity_code(rest.substr(1, end - 1))) {
        append_utf8(text_, *code);
        return end + 1;
      }
    }
    text_ += rest[0];
    return 1;
  }

  std::size_t convert_tag(std::string_view rest) {
    const std::string_view tag = rest.substr(0, tag_length(rest));
    const std::string_view name = tag.substr(1, tag.find_first_of(" \t\r\n>") - 1);
    const std::string lowered = lower(name);
    if (lowered == "script" || lowered == "style") return drop(rest.substr(0, rest.find(cat("</", name))));
    if (lowered == "pre" || lowered == "/pre") in_pre_ = lowered == "pre";
    // Inside <pre>, tags only colour the text. Elsewhere they part one value from the next.
    if (!in_pre_) text_ += '\t';
    return drop(tag);
  }

  std::size_t drop(std::string_view markup) {
    text_.append(std::ranges::count(markup, '\n'), '\n');
    return markup.size();
  }

  std::unique_ptr<Sink> next_;
  Summary& summary_;
  std::string page_;
  std::string text_;
  bool in_pre_ = false;
  bool cut_off_ = false;
};

}  // namespace

bool is_html(std::string_view lead) {
  if (lead.starts_with("\uFEFF")) lead.remove_prefix(3);
  return begins_tag(trim(lead)) || trim(lead).starts_with("<?xml");
}

std::unique_ptr<Sink> html_decoder(std::unique_ptr<Sink> next, Summary& summary) {
  return std::make_unique<Html>(std::move(next), summary);
}

}  // namespace kiview::input
