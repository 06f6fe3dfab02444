// What records are called on a page.
#pragma once

#include <string>
#include <string_view>

#include "core/catalog/records.hpp"

namespace kiview::analysis {

/// An operation's or implementation's name, a workload's axes, an environment's GPU; "not loaded" for null.
std::string_view name_of(const Manifest* manifest);

/// The name of what a run names, in the site's words where that manifest is not loaded and a dossier is.
std::string name_in(const Run& run, Kind kind);

/// Who ran: a kernel run's implementation, or a serving run's submitter and system.
std::string entrant_of(const Run& run);

/// A run's own title.
std::string title_of(const Run& run);

/// "B200" for a kernel run, "8 × B200-SXM-180GB" for a serving run.
std::string hardware_of(const Run& run);

/// "NVIDIA B200" gives "B200".
std::string_view short_gpu(std::string_view product);

/// What tells an environment from others with the same GPU: its form factor and software.
std::string environment_detail(const Manifest* environment);

/// "timing.latencyNs.mean" gives "timing · latency ns · mean".
std::string field_words(std::string_view path);

/// "fp32 [128, 3, 16]".
std::string tensor_text(json::Value tensor);

}  // namespace kiview::analysis
