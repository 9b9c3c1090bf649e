// Seed it with mangled and demangled kernel names, one in each file.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/text.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string name(reinterpret_cast<const char*>(data), size);
  constexpr std::size_t max_length = 40;
  if (ks::length_in_characters(ks::short_kernel_name(name, max_length)) > max_length) std::abort();
  const auto names = ks::distinct_kernel_names({name, name.substr(0, size / 2), name});
  if (names.front() == names.back()) std::abort();
  return 0;
}
