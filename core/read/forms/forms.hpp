// The forms in which records come. Each has a file of its own, and a line in `kForms`.
#pragma once

#include <array>
#include <string_view>

#include "core/read/writer.hpp"

namespace kiview::read {

struct FormReader {
  std::string_view role;  ///< What a file of this form is called in the list of files.
  bool (*fits)(json::Value);
  void (*read)(Writer&, const input::Document&);
};

// NOLINTBEGIN(bugprone-dynamic-static-initializers): they are constants.
extern const FormReader kExportRow;
extern const FormReader kDossier;
extern const FormReader kBundle;
extern const FormReader kManifest;
extern const FormReader kPointer;
extern const FormReader kSourceCode;
extern const FormReader kTimingFile;
// NOLINTEND(bugprone-dynamic-static-initializers)

/// The first that fits reads the document.
inline constexpr std::array kForms = {&kExportRow, &kDossier,    &kBundle,    &kManifest,
                                      &kPointer,   &kSourceCode, &kTimingFile};

/// Reports a table or part that kiview does not know, with `note`. One that holds a manifest is not merely extra: a
/// record in the input went unchecked, and that is a gap.
void pass_over(Writer& out, std::string_view noun, std::string_view name, bool has_manifest, Issue note);

/// "2026-10-01: the timer stopped early". The reason is text, or an object that holds it.
TextId keep_retraction(Writer& out, json::Value at, json::Value reason);

}  // namespace kiview::read
