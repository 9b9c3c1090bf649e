// The C interface between the runner and a compiled workload module.
//
// Runners load modules built against any earlier version, so a version may only add fields at the end of
// these structs. The runner zeroes a ks_description before it asks for one.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): this is also a C header.

#ifdef __cplusplus
extern "C" {
#endif

enum { KS_ABI_VERSION = 2 };

enum ks_status {
  KS_OK = 0,
  KS_WRONG = 1,         // The output differs from the reference.
  KS_DOES_NOT_FIT = 2,  // The item count is too large for the offset type.
  KS_REFUSED = 3,       // The library does not accept this offset type.
  KS_CONVERTED = 4,     // The library would run another offset type in its place.
  KS_SKIPPED = 5,
  KS_FAULT = 6,  // An error, after which the device may be unusable.
};

struct ks_setup {
  void* stream;  // A cudaStream_t or hipStream_t. Null on the host.
  uint64_t seed;
  uint32_t axis_count;
  const char* const* axis_names;
  const char* const* axis_values;
};

// Valid until the next call on the instance.
struct ks_description {
  const char* message;  // Explains the last status other than KS_OK.
  const char* note;     // Shown beside the result.
  uint32_t buffer_count;
  const uint64_t* buffer_bytes;
  double items;  // Each per launch, and 0 where unknown.
  double bytes;
  double flops;
  uint32_t has_check;
  uint32_t synchronizes;
  // From version 2. Why the launch is not what the library's public call runs; null or empty where it is.
  const char* stand_in;
};

// Functions that return int32_t return a ks_status. All device work goes on the set-up's stream.
struct ks_module {
  uint32_t abi_version;
  uint32_t variant_count;  // One for each set of template arguments.
  const char* library;     // Such as "CUB 3.0.1", or "".

  // Always makes an instance, so that describe() can explain a refusal.
  int32_t (*create)(uint32_t variant, const struct ks_setup* setup, void** instance);
  void (*describe)(void* instance, struct ks_description* description);
  // The runner owns the buffers, and moves them between samples.
  void (*place)(void* instance, void* const* addresses);
  int32_t (*fill)(void* instance);
  int32_t (*launch)(void* instance);
  int32_t (*check)(void* instance);
  void (*destroy)(void* instance);
};

// A module exports one function: const struct ks_module* ks_get_module(void).

#ifdef __cplusplus
}
#endif
