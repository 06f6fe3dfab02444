// The kinds of manifest: where each is exported, which column claims its digest, and what it names.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace kiview {

inline constexpr std::string_view kApiVersion = "kernelindex.dev/v1alpha1";

/// WorkloadCase and WorkloadSuite are both `workload`, since either may stand wherever the other does.
enum class Kind : std::uint8_t {
  run,
  protocol,
  environment,
  workload,
  implementation,
  operation,
  project,
  serving_run,
  model,
  configuration,
  stack,
  serving_workload,
  unknown,
};

inline constexpr std::size_t kKinds = static_cast<std::size_t>(Kind::unknown) + 1;
inline constexpr std::size_t kMostLinks = 4;

struct LinkRule {
  Kind target;
  std::string_view path;       ///< Of the digest, under `spec`.
  std::string_view id_column;  ///< The row's id link that repeats it, if there is one.
};

struct KindRule {
  Kind kind;
  std::string_view name;
  std::string_view noun;
  std::string_view table;
  std::string_view claim_column;
  std::span<const LinkRule> links;
};

const KindRule& rule_of(Kind kind);
Kind kind_named(std::string_view name);
Kind kind_in_table(std::string_view table);

constexpr bool is_run(Kind kind) { return kind == Kind::run || kind == Kind::serving_run; }

}  // namespace kiview
