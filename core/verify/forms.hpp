// Recognises each form in which records come, and reads it into the catalog.
#pragma once

#include "core/input/sink.hpp"
#include "core/verify/intake.hpp"

namespace kiview::verify {

input::Taken read_document(Catalog& catalog, Intake& intake, File& file, const input::Document& document);

}  // namespace kiview::verify
