// The one way in for files, folders, stdin and pasted text. Formats are recognised by content.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/import/amendments.h"
#include "engine/import/column_choice.h"
#include "engine/model/dataset.h"

namespace ks {

/// Dataset::format of a table that no known tool printed.
inline constexpr std::string_view plain_table_format = "table";

struct LoadOptions {
  /// Keeps only dispatches that overlap this window, counted from the start of the trace.
  std::optional<Nanoseconds> from;
  std::optional<Nanoseconds> to;
  /// The unit of times that a file prints without one, in seconds. Unset, a reader assumes and warns.
  std::optional<double> time_unit_s;
  /// Each holds in every table that has its column.
  std::vector<ColumnChoice> columns;
  /// For choose_sides().
  std::string sides;
  std::vector<DeviceChoice> devices;

  std::stop_token stop;
  /// Gets fractions from 0 to 1, on the loading thread.
  std::function<void(double)> progress;
  /// Gets each table of a text, on the loading thread, even if the load then fails.
  std::function<void(const TablePreview&)> table_found;
};

/// Reads files and folders as one collection; "-" is stdin. Throws Error or Cancelled.
Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options = {});

/// The same, with pasted texts after the files.
Dataset load(const std::vector<std::filesystem::path>& paths, const std::vector<std::string_view>& texts,
             const LoadOptions& options);

/// `name` stands for the text in warnings.
Dataset load_text(std::string text, const std::string& name, const LoadOptions& options = {});

}  // namespace ks
