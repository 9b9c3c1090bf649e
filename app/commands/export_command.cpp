// `kernelscope export`: one view as a picture or a table, exactly as the window would export it.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "app/commands/frame/command.h"
#include "app/commands/frame/input_arguments.h"
#include "app/commands/frame/offscreen.h"
#include "app/commands/frame/picture_arguments.h"
#include "app/commands/frame/side_arguments.h"
#include "app/commands/frame/terminal.h"
#include "app/commands/frame/view_arguments.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/base/error.h"
#include "engine/base/shell_words.h"
#include "engine/base/text.h"
#include "engine/model/margin.h"
#include "widgets/export/export.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

struct ExportArguments {
  InputArguments input;
  std::filesystem::path output;
  std::string view;
  std::string format;
  ViewArguments views;
  ExportOptions options;
};

ExportFormat chosen_export_format(const ExportArguments& arguments) {
  if (!arguments.format.empty()) return export_format_of("name." + arguments.format);
  if (arguments.output == "-") throw Error(ErrorKind::bad_input, "writing to stdout needs --format");
  return export_format_of(arguments.output);
}

Dataset load_for_export(const ExportArguments& arguments, const std::stop_token& stop) {
  const InputArguments& input = arguments.input;
  const bool is_diff =
      equals_ignoring_case(arguments.view, "diff") || equals_ignoring_case(arguments.view, "waterfall") ||
      equals_ignoring_case(arguments.view, "explain") || (arguments.view.empty() && input.files.size() == 2);
  if (is_diff && input.files.size() > 2)
    throw Error(ErrorKind::bad_input, fmt::format("the {} view takes one file or two", arguments.view));
  if (!is_diff || input.files.size() == 1) return input.load(stop);
  return SideArguments{.file = input.files[0], .cmp_file = input.files[1], .input = input}.load(stop);
}

std::unique_ptr<View> settled_view(std::string_view name, Document& document, const ViewSettings& asked) {
  auto view = find_view(name).create(document);
  view->configure(asked);
  view->settle();
  return view;
}

std::unique_ptr<View> view_to_export(const ExportArguments& arguments, ExportFormat format,
                                     Document& document) {
  const ViewSettings& asked = arguments.views.settings;
  if (!arguments.view.empty()) return settled_view(arguments.view, document, asked);
  if (format == ExportFormat::chrome_json) return settled_view("timeline", document, asked);
  // The file may have been saved with an empty view in front.
  const std::string_view best = best_view_name(document.data());
  const std::string_view leading = leading_view_name(document);
  const bool can_lead = leading != best && settled_view(leading, document, {})->missing_data().empty();
  return settled_view(can_lead ? leading : best, document, asked);
}

void warn_of_unused_settings(const View& view, const ViewSettings& asked) {
  const SettingTexts usable = to_texts(view.usable_settings(asked));
  for (const auto& [name, text] : to_texts(asked)) {
    if (usable.contains(name) || (name == "margin" && view.document().filter().tests_verdict())) continue;
    print_warning(fmt::format("the {} view has no use for {}", view.name(),
                              join_shell_words(to_options(view_settings_from({{name, text}})))));
  }
  if (!usable.contains("colors")) return;
  const std::vector<ColorKey> keys = view.colors();
  for (const ColorKey& chosen : parse_colors(asked.colors)) {
    const auto is_named = [&](const ColorKey& key) { return names_color_key(chosen.name, key); };
    if (!chosen.name.empty() && std::ranges::none_of(keys, is_named))
      print_warning(fmt::format("--colors: nothing in the chart is called '{}'", chosen.name));
  }
}

int run_export(const ExportArguments& arguments, const std::stop_token& stop) {
  const ExportFormat format = chosen_export_format(arguments);
  Dataset data = load_for_export(arguments, stop);
  arguments.views.apply_to(data);
  // These two have no place for a notice.
  if (!data.is_complete() && (format == ExportFormat::csv || format == ExportFormat::chrome_json))
    print_warning(unfinished_notice(data));

  const OffscreenApplication application;
  set_theme(ThemeKind::light);
  Document document;
  document.reset(std::move(data));
  const std::unique_ptr<View> view = view_to_export(arguments, format, document);
  if (stop.stop_requested()) throw Cancelled();
  warn_of_unused_settings(*view, arguments.views.settings);
  if (arguments.output == "-") {
    write_export(*view, format, arguments.options, print_output);
  } else {
    export_file(*view, arguments.output, format, arguments.options);
  }
  return 0;
}

void add_table_option(Command& command, ExportOptions& options) {
  const auto take_table = [&](const std::string& text) {
    const std::int64_t number = parse_integer(text).value_or(0);
    if (number < 1) throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a number from 1 up", text));
    options.table = static_cast<std::size_t>(number - 1);
  };
  command.add_parsed("--table", take_table, "Which of the view's tables a CSV holds (default: 1)")
      .shown_as("NUMBER");
}

void add_margin_option(Command& command, ViewSettings& options) {
  command
      .add_parsed(
          "--margin", [&](const std::string& text) { options.margin = parse_margin(text); },
          "Diff: the smallest change that counts, such as 2% or 1%,0.5us")
      .shown_as("MARGIN");
}

}  // namespace

Command export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  Command command{
      .name = "export",
      .summary = "Write one view as PNG, SVG, PDF, CSV or Markdown",
      .details =
          "The output's extension picks the format. The timeline also exports as Chrome trace .json, which\n"
          "Perfetto opens. Two files are Ref and Cmp for the diff and the waterfall. The others overlay any\n"
          "files; where two hold the same results, the axis File tells them apart.\n\n"
          "The filter and the view settings that the window saved in a file apply, unless options override "
          "them.",
      .examples = {
          {"The cost of each offset type", "export run.kscope --view impact -o impact.svg"},
          {"A comparison for a pull request", "export old.kscope new.kscope --view diff -o diff.md"},
          {"A slide of the ten worst rows",
           "export pr.txt --top 10 --title 'ScanByKey' --size 1280x720 --font-size 14 -o slide.png"},
          {"Two files on one chart", "export her.kscope hipblas.txt --view throughput --axis N -o her.png"}}};
  std::vector<std::string> views;
  for (const ViewEntry& entry : view_list()) views.emplace_back(entry.name);
  std::vector<std::string> formats;
  for (const ExportFormatInfo& info : export_formats()) formats.emplace_back(info.extension);

  arguments->input.add_to(command);
  command.add_output(arguments->output, Argument::Writes::document, "The file to write, or - for stdout")
      .required();
  command.add("--view", arguments->view, "The view (default: the saved one, or the one that suits the data)")
      .one_of(views);
  command.add("--format", arguments->format, "The format, if not the output's extension").one_of(formats);
  arguments->views.add_to(command);
  add_margin_option(command, arguments->views.settings);
  add_picture_options(command, arguments->options);
  add_table_option(command, arguments->options);
  command.run = [=](const std::stop_token& stop) { return run_export(*arguments, stop); };
  return command;
}

}  // namespace ks
