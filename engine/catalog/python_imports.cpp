#include "engine/catalog/python_imports.h"

#include <string>
#include <vector>

#include "engine/base/files.h"
#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// "a" and "c" for `import a.b, c as d`, and "a" for `from a.b import c`.
std::vector<std::string> top_names_imported_by(std::string_view line) {
  line = trim(line);
  const bool is_from = line.starts_with("from ");
  if (!is_from && !line.starts_with("import ")) return {};
  std::vector<std::string> names;
  for (const auto part : split(line.substr(line.find(' ')), ',')) {
    const auto name = trim(part);
    names.emplace_back(name.substr(0, name.find_first_of(" ./;#")));
    if (is_from) break;
  }
  std::erase(names, "");
  return names;
}

void add_python_file(const fs::path& file, const fs::path& folder, std::set<fs::path>& files) {
  std::error_code absent;
  if (file.extension() != ".py" || !fs::is_regular_file(file, absent) || !files.insert(file).second) return;
  const std::string text = read_file(file);
  for (const auto line : split(text, '\n')) {
    for (const std::string& name : top_names_imported_by(line)) {
      add_python_file(folder / (name + ".py"), folder, files);
      for (const auto& entry : fs::recursive_directory_iterator(folder / name, absent))
        add_python_file(entry.path(), folder, files);
    }
  }
}

}  // namespace

std::set<fs::path> python_files_of(const fs::path& source) {
  std::set<fs::path> files;
  add_python_file(source, source.parent_path(), files);
  return files;
}

}  // namespace ks
