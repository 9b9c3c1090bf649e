#include "engine/import/benchmarks/nvbench/sample_files.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>

#include "engine/import/benchmarks/collector.h"

namespace ks::benchmarks {
namespace {

constexpr std::int64_t most_samples_per_json = 200'000'000;

bool is_plain_file_below(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code error;
  const auto real = std::filesystem::canonical(file, error);
  return !error && std::ranges::mismatch(folder, real).in1 == folder.end() &&
         std::filesystem::is_regular_file(real, error);
}

}  // namespace

SampleFiles::SampleFiles(const std::filesystem::path& json) : json_name_(json.filename()) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(json, error)) return;
  folder_ = std::filesystem::canonical(std::filesystem::absolute(json, error).parent_path(), error);
}

/// Older versions record the path as seen from where they ran, and people rename the pair afterwards.
std::filesystem::path SampleFiles::locate(const std::filesystem::path& recorded) const {
  if (!folder_.empty() && recorded.extension() == ".bin") {
    const auto as_recorded = folder_ / recorded.relative_path();
    const auto moved = folder_ / recorded.parent_path().filename() / recorded.filename();
    const auto renamed = folder_ / (json_name_.string() + "-bin") / recorded.filename();
    // The JSON's own folder of samples comes first: two runs that were renamed record the same path.
    for (const auto& candidate : {renamed, moved, as_recorded}) {
      if (is_plain_file_below(candidate, folder_)) return candidate;
    }
  }
  throw BadRow("a file of sample times is not beside or below the JSON");
}

std::vector<double> SampleFiles::read(const std::string& recorded_path, std::int64_t count) {
  if (count < 1 || count > most_samples_per_json - samples_read_) {
    throw BadRow("a file of sample times is empty, or past the limit of 200 million samples in all");
  }
  std::string portable = recorded_path;
  std::ranges::replace(portable, '\\', '/');
  const auto file = locate(portable);
  const auto size = static_cast<std::size_t>(count) * sizeof(float);
  std::error_code error;
  if (std::filesystem::file_size(file, error) != size) {
    throw BadRow("a file of sample times has another size than the JSON says");
  }
  static_assert(std::endian::native == std::endian::little, "the files hold little-endian floats");
  std::vector<float> times(static_cast<std::size_t>(count));
  std::ifstream stream(file, std::ios::binary);
  stream.read(reinterpret_cast<char*>(times.data()), static_cast<std::streamsize>(size));
  samples_read_ += count;
  if (!stream || !std::ranges::all_of(times, [](float time) { return std::isfinite(time) && time > 0; })) {
    throw BadRow("a file of sample times cannot be read as times");
  }
  return {times.begin(), times.end()};
}

}  // namespace ks::benchmarks
