// `kernelscope report`: every view that the data supports, as one document.
#include <memory>
#include <utility>

#include "app/commands/frame/command.h"
#include "app/commands/frame/offscreen.h"
#include "app/commands/frame/side_arguments.h"
#include "app/commands/frame/view_arguments.h"
#include "widgets/report/report.h"

namespace ks {
namespace {

struct ReportArguments {
  SideArguments sides;
  ViewArguments views;
  std::filesystem::path output;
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
  ReportOptions options = arguments.options;
  options.title = std::exchange(views.settings.title, {});
  if (options.title.empty()) options.title = sides.title();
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
                               {"Two files, as Ref and Cmp", "report old.json new.json -o change.pdf"}}};
  arguments->sides.add_to(command);
  command.add_output(arguments->output, Argument::Writes::document, "The file to write: .html, .pdf or .md")
      .required();
  arguments->views.add_to(command);
  command.run = [arguments](const std::stop_token& stop) { return run_report(*arguments, stop); };
  return command;
}

}  // namespace ks
