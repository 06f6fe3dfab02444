#include "core/catalog/records.hpp"

namespace kiview {

bool Link::intact() const { return target != nullptr && target->digest == digest; }

const Link* Manifest::link(Kind target) const {
  const auto rules = rule_of(kind).links;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (rules[i].target == target) return &links[i];
  }
  return nullptr;
}

const Manifest* Manifest::named(Kind target) const {
  const Link* const found = link(target);
  return found != nullptr ? found->target : nullptr;
}

Standing Manifest::standing() const {
  if (faulty) return Standing::asserted;
  if (pinned) return Standing::pinned;
  return claimed ? Standing::hashed : Standing::asserted;
}

Standing Manifest::standing_of_assertions() const {
  return in_pinned_file && !faulty ? Standing::pinned : Standing::asserted;
}

std::optional<double> Run::statistic(std::string_view name) const {
  for (const Measurement& other : measurements) {
    if (primary && other.metric == primary->metric && other.unit == primary->unit && other.statistic == name) {
      return other.value;
    }
  }
  return std::nullopt;
}

}  // namespace kiview
