// The facts that follow from a run's own manifest.
#pragma once

#include <string>

#include "core/base/strings.hpp"
#include "core/catalog/records.hpp"
#include "core/json/fields.hpp"

namespace kiview {

void read_run(Run& run, json::Value spec, Strings& strings);

/// A measurement in a manifest, a row or a dossier. Its strings are the document's. An unreadable value is NaN.
Measurement read_measurement(json::Value fields);
Measurement interned(Measurement measurement, Strings& strings);

/// Parts of a serving run's cohort key.
std::string_view placement_of(json::Value spec);
std::string topology_key(json::Value spec);
std::string metric_set_key(const Run& run);

/// The evidence level that an export row's columns give.
Evidence evidence_of(const json::Fields& row, const Run& run);
Evidence evidence_named(std::string_view name);
std::string_view name_of(Evidence evidence);

}  // namespace kiview
