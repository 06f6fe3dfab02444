// The calls that load records and ask about them. web/protocol.ts is the other side, and documents each.
#pragma once

#include <string>
#include <string_view>

namespace kiview::wasm {

/// Each returns a JSON reply, which may be a refusal.
std::string call(std::string_view request);
std::string push(int load, std::string_view chunk);

}  // namespace kiview::wasm
