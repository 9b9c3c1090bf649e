#include "engine/import/load.h"

#include "engine/import/formats.h"

namespace ks {

Dataset load(const std::vector<std::filesystem::path>& paths, const LoadOptions& options) {
  Dataset all;
  for (const auto& path : paths) {
    Input input({path.string(), path}, options.stop, options.progress);
    all.append(read_input(input, options).data);
  }
  return all;
}

Dataset load_text(std::string text, const std::string& name, const LoadOptions& options) {
  Input input({name, {}, text}, options.stop, options.progress);
  return read_input(input, options).data;
}

}  // namespace ks
