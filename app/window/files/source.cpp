#include "app/window/files/source.h"

#include <algorithm>
#include <utility>

#include "engine/analysis/compare/pairing.h"
#include "engine/base/error.h"
#include "engine/base/locations.h"

namespace ks {
namespace {

std::string and_the_others(std::string first, const std::vector<std::filesystem::path>& files) {
  if (files.size() > 1) first += " and " + std::to_string(files.size() - 1) + " more";
  return first;
}

SideNames names_of_both_sides(const Source& source) {
  const auto [ref, cmp] = side_names_of(source.files.front(), source.cmp_files.front());
  return {and_the_others(ref, source.files), and_the_others(cmp, source.cmp_files)};
}

}  // namespace

bool Source::can_be_read_again() const {
  return text || (!files.empty() && std::ranges::find(files, "-") == files.end());
}

QString Source::title() const {
  if (!added_texts.empty()) return Source{files, cmp_files, text}.title() + " + pasted text";
  if (text) return files.empty() ? "Pasted text" : "Pasted text + " + Source{files}.title();
  if (files.empty()) return {};
  if (cmp_files.empty()) return QString::fromStdString(and_the_others(short_file_name(files.front()), files));
  const SideNames names = names_of_both_sides(*this);
  return QString::fromStdString(names.cmp + " against " + names.ref);
}

Dataset read_source(const Source& source, const TaskContext& context) {
  LoadOptions options = source.options;
  options.stop = context.stop;
  options.progress = context.progress;
  std::vector<std::string_view> texts;
  if (source.text) texts.emplace_back(*source.text);
  for (const auto& text : source.added_texts) texts.emplace_back(*text);
  if (source.cmp_files.empty()) return load(source.files, texts, options);

  options.progress = [&](double fraction) { context.progress(fraction / 2); };
  Dataset ref = load(source.files, options);
  options.progress = [&](double fraction) { context.progress((1 + fraction) / 2); };
  return pair_datasets(std::move(ref), load(source.cmp_files, options), names_of_both_sides(source));
}

SourceReading read_with_tables(Source source, const TaskContext& context) {
  constexpr std::size_t most_tables = 200;
  SourceReading reading;
  source.options.table_found = [&](const TablePreview& table) {
    if (reading.tables.size() < most_tables) reading.tables.push_back(table);
  };
  try {
    reading.data = read_source(source, context);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    reading.error = error.what();
  }
  return reading;
}

std::filesystem::path demo_recording() {
  return data_folder() / "offset-study.kscope.zst";
}

}  // namespace ks
