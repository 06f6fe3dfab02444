// Why a file holds no record, and what to do about it.
#pragma once

#include <string>

#include "core/input/sink.hpp"

namespace kiview::input {

std::string diagnose(const Summary& summary);

}  // namespace kiview::input
