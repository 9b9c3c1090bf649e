#include "engine/import/benchmarks/benchmarks.h"

#include <algorithm>
#include <array>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/gbench/gbench.h"
#include "engine/import/benchmarks/json_value.h"
#include "engine/import/benchmarks/nvbench/nvbench.h"
#include "engine/import/benchmarks/primbench.h"
#include "engine/import/benchmarks/tables/scanner.h"

namespace ks::benchmarks {
namespace {

constexpr std::array json_formats{read_nvbench_json, read_gbench_json, read_primbench_json};

/// Programs print banners around their JSON, and people append one run to another. Returns the text
/// around the documents, with its line numbers kept, or nothing if there was no document.
std::optional<std::string> read_json_documents(std::string_view text, Collector& results) {
  if (text.find("\"benchmarks\"") == std::string_view::npos &&
      text.find("\"specializations\"") == std::string_view::npos) {
    return std::nullopt;
  }
  std::string around;
  const char* copied_to = text.data();
  JsonDocuments documents(text, results.name(), [&](double done) { results.advance(done); });
  while (const auto root = documents.next()) {
    if (!std::ranges::any_of(json_formats, [&](const auto read) { return read(*root, results); })) continue;
    if (root->cut_off)
      results.warn_of_loss(root->last_line, "the file is cut off; what came before the cut was read");
    around.append(copied_to, documents.last_text().data()).append(root->last_line - root->line, '\n');
    copied_to = documents.last_text().data() + documents.last_text().size();
  }
  if (!results.is_recognised()) return std::nullopt;
  return around.append(copied_to, text.data() + text.size());
}

void read_text(std::string_view text, Collector& results) {
  const auto around_json = read_json_documents(text, results);
  const std::vector<Line> lines = split_lines(around_json ? *around_json : text, results);
  read_tables(lines, results);
  if (!results.is_recognised()) explain_log_without_tables(lines, results);
}

}  // namespace
}  // namespace ks::benchmarks

namespace ks {

std::optional<Dataset> read_benchmarks(std::string_view text, const InputSource& source,
                                       const LoadOptions& options) {
  benchmarks::Collector results(source.name, source.path, options);
  const auto plain = benchmarks::without_decoration(text);
  benchmarks::read_text(plain ? *plain : text, results);
  if (!results.is_recognised()) return std::nullopt;
  return results.finish();
}

std::vector<std::string> benchmark_format_names() {
  return {"nvbench JSON, CSV and Markdown",
          "nvbench compare tables",
          "tables of times by offset type",
          "hipblas-bench and rocblas-bench output",
          "Google Benchmark JSON, CSV and console output",
          "primbench JSON and CSV",
          "mixbench output",
          "the compare scripts of CCCL and Google Benchmark, and CCCL's tuning database",
          "cutlass_profiler CSV",
          "pytest-benchmark tables",
          "any table with a time or a rate and its unit"};
}

}  // namespace ks
