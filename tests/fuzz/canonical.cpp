// The strict reader and the canonical writer, against themselves and against nlohmann/json.
#include "core/json/canonical.hpp"

#include <nlohmann/json.hpp>

#include "core/json/leaves.hpp"
#include "core/json/reader.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

/// The second parser's reading, with every number as a double.
nlohmann::json second_opinion(std::string_view text) {
  const auto as_double = [](int /*depth*/, nlohmann::json::parse_event_t /*event*/, nlohmann::json& value) {
    if (value.is_number()) value = value.get<double>();
    return true;
  };
  return nlohmann::json::parse(text, as_double, false);
}

}  // namespace

void kiview::test::fuzz(std::string_view bytes) {
  const auto document = json::read(bytes);
  if (!document) return require(document.error().offset <= bytes.size(), "an error lies inside the text");

  const std::string text = json::canonical(document->root());
  for (const std::string& spelling : {text, json::indented(text)}) {
    const auto again = json::read(spelling);
    require(again && json::canonical(again->root()) == text, "canonical text is a fixed point");
  }
  const nlohmann::json original = second_opinion(bytes);
  require(!original.is_discarded(), "what is read is JSON");
  require(original == second_opinion(text), "canonical text means what the input meant");
  for (const json::Leaf& leaf : json::leaves(document->root())) json::shown(leaf.value);
}
