#include "engine/analysis/compare/labels.h"

#include <fmt/format.h>

#include "engine/analysis/kernel_name.h"
#include "engine/base/text.h"

namespace ks {

std::string benchmark_label(std::string_view benchmark) {
  constexpr std::size_t longest = 64;
  const bool is_signature = benchmark.starts_with("void ") && benchmark.ends_with(')');
  return benchmark.size() > longest || is_signature ? short_kernel_name(benchmark, longest)
                                                    : std::string(benchmark);
}

std::string short_list(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 5;
  if (names.size() <= shown + 1) return join(names, ", ");
  return fmt::format("{} and {} more", join({names.begin(), names.begin() + shown}, ", "),
                     names.size() - shown);
}

std::string cut_to_bytes(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return std::string(text);
  std::size_t end = most_bytes;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace ks
