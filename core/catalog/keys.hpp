// Groups runs into cohorts and computes the keys that name them.
#pragma once

#include "core/catalog/catalog.hpp"
#include "core/json/canonical.hpp"

namespace kiview {

struct KeyParts {
  Digest operation;
  Digest workload;
  Digest protocol;
  Digest environment;
  Digest correctness;
  std::string_view metric;  ///< "metric:statistic:unit", or "none".
};

/// From a workload's `spec.correctness`, the text whose SHA-256 is its correctness key.
std::string_view correctness_text(json::Value correctness, json::CanonicalWriter& writer);
Digest comparison_key(const KeyParts& parts);

/// What runs compete with. It is the one link that those of a cohort need not share.
constexpr bool is_entrant(Kind kind) { return kind == Kind::implementation || kind == Kind::configuration; }

/// Needs the links resolved. Runs are grouped by their own manifests, so a group exists even where its key is unknown.
void form_cohorts(Catalog& catalog);
/// Gives each cohort its keys, as far as the manifests that they depend on are loaded.
void compute_keys(Catalog& catalog);

}  // namespace kiview
