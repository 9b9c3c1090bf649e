#include "engine/import/formats.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/import/benchmarks/benchmarks.h"
#include "engine/import/limits.h"
#include "engine/import/warning_log.h"
#include "engine/store/store.h"

namespace ks {
namespace {

std::optional<Trace> read_benchmark_text(Input& input, const LoadOptions& options) {
  const auto text = input.read_text(limits::benchmark_text_bytes);
  if (!text) {
    input.refuse(
        fmt::format("it is not a known trace, and is larger than the limit of {} MiB for benchmark results",
                    limits::benchmark_text_bytes / limits::mebibyte));
  }
  Trace result;
  const auto& source = input.source();
  const auto name = source.path.empty() ? std::filesystem::path(source.name) : source.path;
  if (!read_benchmarks(*text, name, options, result.data)) return std::nullopt;
  return result;
}

std::vector<std::string> readable_formats() {
  std::vector<std::string> names = benchmark_format_names();
  names.emplace_back(".kscope files");
  return names;
}

}  // namespace

Trace read_input(Input& input, const LoadOptions& options, TimeWindow /*window*/) {
  std::optional<Trace> result = read_benchmark_text(input, options);
  if (!result) input.refuse("not a known format. These can be read: " + join(readable_formats(), "; "));
  return std::move(*result);
}

}  // namespace ks
