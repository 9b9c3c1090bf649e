#include "app/window/export/chart_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/frame/view_arguments.h"
#include "app/window/files/saver.h"
#include "engine/base/shell_words.h"

namespace ks {
namespace {

/// Empty unless `export` would read the same data from them.
std::vector<std::filesystem::path> files_behind(const Source& source, const View& view) {
  const LoadOptions& options = source.options;
  const bool is_read_as_usual = !options.from && !options.to && !options.time_unit_s &&
                                options.columns.empty() && options.sides.empty() && options.devices.empty();
  if (!source.can_be_read_again() || source.text || !source.added_texts.empty() || !is_read_as_usual)
    return {};
  // These views take two files for Ref and Cmp, and the others overlay them.
  const bool is_diff = view.name() == "diff" || view.name() == "waterfall";
  if (source.cmp_files.empty())
    return is_diff && source.files.size() > 1 ? decltype(source.files)() : source.files;
  if (!is_diff || source.files.size() + source.cmp_files.size() != 2) return {};
  return {source.files.front(), source.cmp_files.front()};
}

}  // namespace

ChartCommand chart_command(const Session& session, const View& view, ExportFormat format,
                           const ExportOptions& options) {
  std::string name = suggested_file_name(session).toStdString();
  name.erase(0, name.find_first_not_of('-'));
  ChartCommand command;
  std::vector<std::string> words{"kernelscope", "export"};
  for (const auto& file : files_behind(session.source(), view)) words.push_back(absolute(file).string());
  if (words.size() == 2) words.push_back(command.file_to_save = name + ".kscope");
  words.insert(words.end(), {"--ignore-saved", "--view", view.name()});

  ViewSettings settings = view.shown_settings();
  settings.filter = session.document().filter().text();
  // A filter's verdicts are the diff view's.
  if (!settings.margin && session.document().filter().tests_verdict())
    settings.margin = session.document().settings("diff").margin;
  if (session.document().filter().tests_verdict())
    settings.margin = session.document().settings("diff").margin;
  std::ranges::move(to_options(settings), std::back_inserter(words));
  if (format == ExportFormat::csv && options.table > 0)
    words.insert(words.end(), {"--table", std::to_string(options.table + 1)});
  if (options.size)
    words.insert(words.end(),
                 {"--size", fmt::format("{}x{}", options.size->width(), options.size->height())});
  if (options.theme.value_or(theme().kind) == ThemeKind::dark) words.insert(words.end(), {"--theme", "dark"});
  if (options.scale != ExportOptions().scale)
    words.insert(words.end(), {"--scale", fmt::format("{}", options.scale)});
  const auto extension = std::ranges::find(export_formats(), format, &ExportFormatInfo::format)->extension;
  words.insert(words.end(), {"-o", fmt::format("{}-{}.{}", name, view.name(), extension)});
  command.line = join_shell_words(words);
  return command;
}

}  // namespace ks
