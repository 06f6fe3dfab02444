#include "core/output/page_json.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <utility>

namespace kiview::output {
namespace {

using Json = nlohmann::json;
using namespace page;

/// Builds an object. Each `write` below fills one; nlohmann's initialiser lists would be several times the code.
class Object {
 public:
  template <class T>
  [[gnu::noinline]] Object& set(const char* key, const T& value);
  Object& word(const char* key, const char* value) { return set(key, std::string(value)); }

  /// Leaves the key out where the value is its type's default.
  template <class T>
  Object& given(const char* key, const T& value) {
    return value == T{} ? *this : set(key, value);
  }

  Json take() { return std::move(json_); }

 private:
  Json json_ = Json::object();
};

const char* word(Standing value) { return std::array{"asserted", "hashed", "pinned"}[std::to_underlying(value)]; }
const char* word(Tone value) { return std::array{"plain", "dim", "good", "warning", "bad"}[std::to_underlying(value)]; }
const char* word(Mark value) {
  constexpr std::array kWords{"none", "tick", "alert", "cross", "dash", "pin", "ascending", "descending", "remove"};
  return kWords[std::to_underlying(value)];
}
const char* word(Quantity value) {
  return std::array{"plain", "nanoseconds", "ratio", "share", "date"}[std::to_underlying(value)];
}
const char* word(Series::Style value) { return std::array{"dots", "line", "steps"}[std::to_underlying(value)]; }
const char* word(Chart::Kind value) { return std::array{"bars", "plot", "heat"}[std::to_underlying(value)]; }
const char* word(Section::Layout value) { return std::array{"full", "aside", "grid"}[std::to_underlying(value)]; }

void write(Object& out, const Span& span) {
  out.set("text", span.text).given("link", span.link).given("tone", span.tone).given("mark", span.mark);
  out.given("bold", span.bold).given("mono", span.mono);
}

void write(Object& out, const Heading& heading) {
  out.word("type", "heading").set("text", heading.text).set("aside", heading.aside);
}

void write(Object& out, const Paragraph& paragraph) {
  out.word("type", "paragraph").set("text", paragraph.text).set("small", paragraph.small);
}

void write(Object& out, const Figure& figure) {
  out.word("type", "figure").set("text", figure.text).set("value", figure.value).set("unit", figure.unit);
  out.set("caption", figure.caption).set("tone", figure.tone).set("standing", figure.standing);
}

void write(Object& out, const Fact& fact) {
  out.set("label", fact.label).set("value", fact.value).set("standing", fact.standing);
}

void write(Object& out, const Facts& facts) {
  out.word("type", "facts").set("title", facts.title).set("facts", facts.facts).set("note", facts.note);
  out.set("card", facts.card);
}

void write(Object& out, const Check& check) {
  out.set("label", check.label).set("state", check.state).set("digest", check.digest).set("detail", check.detail);
}

void write(Object& out, const Checks& checks) {
  out.word("type", "checks").set("title", checks.title).set("intro", checks.intro).set("checks", checks.checks);
  out.set("note", checks.note);
}

void write(Object& out, const Cell& cell) {
  out.set("text", cell.text).given("value", cell.value).given("bar", cell.bar);
}

void write(Object& out, const Column& column) {
  out.set("title", column.title).set("right", column.right).set("optional", column.optional);
  out.set("standing", column.standing).set("unit", column.unit);
}

void write(Object& out, const Row& row) { out.set("cells", row.cells).set("marked", row.marked); }

void write(Object& out, const Table& table) {
  out.word("type", "table").set("id", table.id).set("columns", table.columns).set("rows", table.rows);
  out.set("total", table.total).set("footer", table.footer);
}

void write(Object& out, const Axis& axis) {
  out.set("label", axis.label).set("quantity", axis.quantity).set("log", axis.log).set("reach", axis.reach);
}

void write(Object& out, const Point& point) {
  out.set("x", point.x).set("y", point.y).given("label", point.label).given("text", point.text);
  out.given("tip", point.tip).given("link", point.link).given("low", point.low).given("high", point.high);
  out.given("marked", point.marked);
  if (point.heat != 1) out.set("heat", point.heat);
}

void write(Object& out, const Series& series) {
  out.set("name", series.name).set("style", series.style).set("muted", series.muted).set("points", series.points);
}

void write(Object& out, const Chart& chart) {
  out.word("type", "chart").set("id", chart.id).set("kind", chart.kind).set("title", chart.title);
  out.set("x", chart.x).set("y", chart.y).set("series", chart.series).set("rows", chart.rows);
  out.set("columns", chart.columns).set("level", chart.level).set("diagonal", chart.diagonal);
  out.set("caption", chart.caption);
}

void write(Object& out, const Notice& notice) {
  out.word("type", "notice").set("title", notice.title).set("text", notice.text);
}

void write(Object& out, const Code& code) { out.word("type", "code").set("text", code.text); }

void write(Object& out, const Choice& choice) { out.set("label", choice.label).set("selected", choice.selected); }

void write(Object& out, const Choices& choices) {
  out.word("type", "choices").set("label", choices.label).set("choices", choices.choices);
}

void write(Object& out, const Field& field) {
  out.word("type", "field").set("name", field.name).set("label", field.label).set("value", field.value);
  out.set("route", field.route).set("action", field.action);
}

void write(Object& out, const Block& block) {
  std::visit([&](const auto& each) { write(out, each); }, block);
}

void write(Object& out, const Section& section) { out.set("layout", section.layout).set("columns", section.columns); }

void write(Object& out, const Bar& bar) {
  out.set("brand", bar.brand).set("search", bar.search).set("links", bar.links).set("verdict", bar.verdict);
  out.set("buttons", bar.buttons);
}

template <class T>
Json convert(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return word(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? convert(*value) : Json();
  } else if constexpr (requires { value.begin(); }) {
    Json list = Json::array();
    for (const auto& each : value) list.push_back(convert(each));
    return list;
  } else {
    Object out;
    write(out, value);
    return out.take();
  }
}

template <class T>
Object& Object::set(const char* key, const T& value) {
  json_[key] = convert(value);
  return *this;
}

}  // namespace

Json to_json(const Page& page) {
  Object out;
  out.word("format", "kiview-page/1").set("route", page.route).set("title", page.title).set("subtitle", page.subtitle);
  out.set("sections", page.sections).set("footer", page.footer).set("credit", page.credit).set("bar", page.bar);
  return out.set("found", page.found).set("compact", page.compact).take();
}

}  // namespace kiview::output
