// `kernelscope report`: every view that the data supports, as one document.
#include <memory>
#include <utility>

#include "app/commands/frame/command.h"
#include "app/commands/frame/offscreen.h"
#include "app/commands/frame/picture_arguments.h"
#include "app/commands/frame/side_arguments.h"
#include "app/commands/frame/view_arguments.h"
#include "widgets/report/report.h"
#include "widgets/report/report_sections.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

struct ReportArguments {
  SideArguments sides;
  ViewArguments views;
  std::filesystem::path output;
  std::string view;
  std::optional<std::string> notes;
  std::optional<ReportSections> sections;
  ReportOptions options;
};

int run_report(const ReportArguments& arguments, const std::stop_token& stop) {
  // A wrong extension is refused before a load that may be long.
  report_format_of(arguments.output);
  const SideArguments& sides = arguments.sides;
  ViewArguments views = arguments.views;
  views.settings.margin = sides.margin;
  Dataset data = sides.load(stop);
  views.apply_to(data);
  ViewSettings& shared = data.views[window_settings];
  if (!views.settings.title.empty()) shared.title = std::exchange(views.settings.title, {});
  shared.notes = arguments.notes.value_or(shared.notes);
  if (arguments.sections) shared.sections = to_string(*arguments.sections);
  if (!arguments.view.empty()) shared.view = find_view(arguments.view).name;
  ReportOptions options = arguments.options;
  options.title = sides.title();
  options.requires_sections = arguments.sections.has_value();
  options.settings = views.settings;
  options.stop = stop;

  const OffscreenApplication application;
  write_report(data, arguments.output, options);
  return 0;
}

}  // namespace

Command report_command() {
  const auto arguments = std::make_shared<ReportArguments>();
  Command command{.name = "report",
                  .summary = "Write findings, charts, tables and provenance as HTML, PDF or Markdown",
                  .details =
                      "The output's extension picks the format. HTML is one file that needs nothing else. "
                      "Markdown keeps\n"
                      "its charts in the folder NAME-images beside it.\n\n"
                      "The filter and the view settings that the window saved in a file apply, unless "
                      "options override them.\n"
                      "An option applies to every view that offers its value.",
                  .examples = {{"Everything about a run", "report run.kscope -o report.html"},
                               {"Two files, as Ref and Cmp", "report old.json new.json -o change.pdf"},
                               {"Only the diff, with a word of your own",
                                "report paired.kscope --sections diff --notes 'New tuning' -o change.html"}}};
  arguments->sides.add_to(command);
  command.add_output(arguments->output, Argument::Writes::document, "The file to write: .html, .pdf or .md")
      .required();
  command.add("--notes", arguments->notes, "Plain text to print above the findings");
  command
      .add_parsed(
          "--sections", [arguments](const std::string& text) { arguments->sections = parse_sections(text); },
          "The views in order and about, such as diff,impact,about; or no-about, no-charts, no-tables")
      .shown_as("LIST");
  std::vector<std::string> views;
  for (const ViewEntry& entry : view_list()) views.emplace_back(entry.name);
  command.add("--view", arguments->view, "The view that comes first (default: as for export)").one_of(views);
  arguments->views.add_to(command);
  add_picture_options(command, arguments->options.picture);
  command.run = [arguments](const std::stop_token& stop) { return run_report(*arguments, stop); };
  return command;
}

}  // namespace ks
