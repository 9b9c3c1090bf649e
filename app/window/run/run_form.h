// What is typed and ticked in the run panel, finished or not, and the text that a saved file keeps it as.
#pragma once

#include <map>
#include <string>
#include <vector>

class QWidget;

namespace ks {

struct RunForm {
  /// Built-in names and paths.
  std::vector<std::string> workloads;
  /// As the list words it. Empty for its first.
  std::string device;
  /// Only those that were edited.
  std::map<std::string, std::string> axes;
  /// The other fields that hold something, by object name.
  std::map<std::string, std::string> fields;

  bool operator==(const RunForm&) const = default;
};

std::string encode(const RunForm& form);
/// Throws Error.
RunForm decode_run_form(const std::string& text);

/// Of every text field and tick box inside `editor`.
std::map<std::string, std::string> read_fields(const QWidget& editor);
/// Those that `fields` does not name are cleared.
void write_fields(QWidget& editor, const std::map<std::string, std::string>& fields);

}  // namespace ks
