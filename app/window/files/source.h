// Where a document's data came from, kept so that it can be read again with other options.
#pragma once

#include <QString>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/window/common/slow_task.h"
#include "engine/import/load.h"

namespace ks {

/// Empty for a run.
struct Source {
  /// "-" is stdin.
  std::vector<std::filesystem::path> files;
  /// Where given, these are the Cmp side and `files` are the Ref side.
  std::vector<std::filesystem::path> cmp_files;
  /// Pasted text, which is read after any files.
  std::shared_ptr<const std::string> text;
  /// Texts that were pasted to add to either.
  std::vector<std::shared_ptr<const std::string>> added_texts;
  LoadOptions options;
  /// Whether it opens on the causes of its slowest row.
  bool leads_with_why = false;

  bool can_be_read_again() const;
  bool is_plain_collection() const {
    return can_be_read_again() && !text && added_texts.empty() && cmp_files.empty();
  }
  bool is_one_whole_file() const {
    return is_plain_collection() && files.size() == 1 && !options.from && !options.to;
  }
  QString title() const;
};

/// Throws Error or Cancelled.
Dataset read_source(const Source& source, const TaskContext& context);

/// The outcome of reading a source, and the tables that were met on the way.
struct SourceReading {
  Dataset data;
  std::vector<TablePreview> tables;
  /// Empty if there is data.
  std::string error;
};

/// Throws only Cancelled.
SourceReading read_with_tables(Source source, const TaskContext& context);

/// The H200 recording that comes with the program.
std::filesystem::path demo_recording();

}  // namespace ks
