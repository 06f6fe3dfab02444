// mbedTLS's configuration: SHA-256 and nothing else.
#pragma once

#include <stddef.h>

#define MBEDTLS_SHA256_C

// Only published records are hashed, so there is no secret to wipe. Wiping each block's working state would also force
// it out of registers and into memory.
#define MBEDTLS_PLATFORM_ZEROIZE_ALT
static inline void mbedtls_platform_zeroize([[maybe_unused]] void* buffer, [[maybe_unused]] size_t size) {}
