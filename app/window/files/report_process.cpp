#include "app/window/files/report_process.h"

#include <string_view>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/text.h"
#include "engine/store/store.h"
#include "widgets/report/report.h"

namespace ks {
namespace {

/// The command prints the data's warnings first, and its own error last.
std::string report_failure_text(const CapturedOutput& ending) {
  constexpr std::string_view prefix = "\nkernelscope: ";
  const std::string output = "\n" + ending.output;
  const std::size_t start = ending.status.signal == 0 ? output.rfind(prefix) : std::string::npos;
  if (start == std::string::npos)
    return "The report was not written: its process " + ending.status.text() + ".";
  return std::string(trim(std::string_view(output).substr(start + prefix.size())));
}

}  // namespace

void write_report_in_child(Dataset data, const std::string& usual_title, const std::filesystem::path& file,
                           const std::stop_token& stop) {
  // A wrong extension is refused before a save that may be long.
  report_format_of(file);
  const TemporaryFolder folder;
  const std::filesystem::path copy = folder / "data.kscope";
  if (std::string& title = data.views[window_settings].title; title.empty()) title = usual_title;
  save_dataset(data, copy, stop);
  const Invocation command{{program_folder() / "kernelscope", "report", copy, "--output=" + file.string()}};
  const CapturedOutput ending = run_to_end(command, stop);
  if (!ending.status.succeeded()) throw Error(ErrorKind::failed, report_failure_text(ending));
}

}  // namespace ks
