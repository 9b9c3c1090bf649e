#include "app/window/files/source.h"

#include <algorithm>
#include <utility>

#include "app/window/common/path_text.h"
#include "engine/analysis/pairing.h"
#include "engine/base/locations.h"

namespace ks {
namespace {

QString title_of_files(const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return {};
  const std::filesystem::path& first = files.front();
  QString name = path_text(first.has_filename() ? first.filename() : first.parent_path().filename());
  if (first == "-") name = "Standard input";
  return files.size() == 1 ? name : QString("%1 and %2 more").arg(name, QString::number(files.size() - 1));
}

/// Two builds often write a file of the same name, each in its own folder.
SideNames side_names_of(const Source& source) {
  SideNames names{title_of_files(source.files).toStdString(), title_of_files(source.cmp_files).toStdString()};
  if (names.ref != names.cmp) return names;
  return {(source.files.front().parent_path().filename() / names.ref).string(),
          (source.cmp_files.front().parent_path().filename() / names.cmp).string()};
}

}  // namespace

bool Source::can_be_read_again() const {
  return text || (!files.empty() && std::ranges::find(files, "-") == files.end());
}

QString Source::title() const {
  if (text) return "Pasted text";
  if (cmp_files.empty()) return title_of_files(files);
  const SideNames names = side_names_of(*this);
  return QString::fromStdString(names.cmp + " against " + names.ref);
}

Dataset read_source(const Source& source, const TaskContext& context) {
  LoadOptions options = source.options;
  options.stop = context.stop;
  options.progress = context.progress;
  if (source.text) return load_text(*source.text, "pasted text", options);
  if (source.cmp_files.empty()) return load(source.files, options);

  options.progress = [&](double fraction) { context.progress(fraction / 2); };
  Dataset ref = load(source.files, options);
  options.progress = [&](double fraction) { context.progress((1 + fraction) / 2); };
  return pair_datasets(std::move(ref), load(source.cmp_files, options), side_names_of(source));
}

std::filesystem::path demo_recording() {
  return data_folder() / "offset-study.kscope.zst";
}

}  // namespace ks
