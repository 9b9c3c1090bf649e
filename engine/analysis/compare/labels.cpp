#include "engine/analysis/compare/labels.h"

#include <vector>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/tables/wording.h"

namespace ks {
namespace {

constexpr std::size_t longest_benchmark_label = 64;

bool reads_as_kernel_name(std::string_view name) {
  return name.size() > longest_benchmark_label || (name.starts_with("void ") && name.ends_with(')'));
}

}  // namespace

std::string benchmark_label(std::string_view benchmark) {
  return reads_as_kernel_name(benchmark) ? short_kernel_name(benchmark, longest_benchmark_label)
                                         : std::string(benchmark);
}

std::map<std::string, std::string> benchmark_labels(const std::set<std::string>& benchmarks) {
  std::map<std::string, std::string> labels;
  std::vector<std::string> kernels;
  for (const std::string& name : benchmarks) {
    labels[name] = name;
    // Only a template's arguments can be shortened safely: two long benchmark names may differ anywhere.
    if (reads_as_kernel_name(name) && name.find_first_of("<(") != std::string::npos) kernels.push_back(name);
  }
  const auto short_names = distinct_kernel_names(kernels);
  for (std::size_t i = 0; i < kernels.size(); ++i) labels[kernels[i]] = short_names[i];
  for (auto& [name, label] : labels) label = elide(label, 2 * longest_benchmark_label);
  return labels;
}

}  // namespace ks
