// The extractions that JavaScript holds.
#pragma once

namespace kiview::wasm {

void free_extraction(int handle);

}  // namespace kiview::wasm
