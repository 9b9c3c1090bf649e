// The one way in for files, folders, stdin and pasted text. Formats are recognised by content.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

struct LoadOptions {
  /// Keeps only dispatches that overlap this window, counted from the start of the trace.
  std::optional<Nanoseconds> from;
  std::optional<Nanoseconds> to;
  /// The unit of times that a file prints without one, in seconds. Unset, a reader assumes and warns.
  std::optional<double> time_unit_s;

  std::stop_token stop;
  /// Gets fractions from 0 to 1, on the loading thread.
  std::function<void(double)> progress;
};

/// Reads files and folders as one collection; "-" is stdin. Throws Error or Cancelled.
Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options = {});

/// `name` stands for the text in warnings.
Dataset load_text(std::string text, const std::string& name, const LoadOptions& options = {});

}  // namespace ks
