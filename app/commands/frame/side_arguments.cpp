#include "app/commands/frame/side_arguments.h"

#include "app/commands/frame/terminal.h"
#include "engine/analysis/compare/pairing.h"
#include "engine/analysis/compare/side_names.h"
#include "engine/base/error.h"
#include "engine/model/margin.h"

namespace ks {

void SideArguments::add_to(Command& command) {
  command.add("FILE", file, "A .kscope file, another tool's output, a folder, or - for stdin").required();
  command.add("CMP_FILE", cmp_file, "A second one. FILE is then Ref, and this is Cmp");
  command
      .add_parsed(
          "--margin", [this](const std::string& text) { margin = parse_margin(text); },
          "The smallest change that counts: 2%, 1us or 2%,1us (default: the run's own, or 1%,0.5us)")
      .shown_as("MARGIN");
  input.add_filter_to(command);
  input.add_load_options_to(command);
}

Dataset SideArguments::load(const std::stop_token& stop) const {
  if (file == "-" && cmp_file == "-") throw Error(ErrorKind::bad_input, "only one side can come from stdin");
  Dataset ref = input.load({file}, stop);
  if (!cmp_file) return ref;
  Dataset cmp = input.load({*cmp_file}, stop);
  const std::size_t printed_of_ref = ref.warnings.size();
  const std::vector<Warning> printed_of_cmp = cmp.warnings;
  Dataset paired = pair_datasets(std::move(ref), std::move(cmp), side_names_of(file, *cmp_file));
  // Loading has printed its warnings; pairing adds its own after each side's.
  auto next_printed = printed_of_cmp.begin();
  for (std::size_t i = printed_of_ref; i < paired.warnings.size(); ++i) {
    if (next_printed != printed_of_cmp.end() && paired.warnings[i] == *next_printed) {
      ++next_printed;
    } else {
      print_warning(paired.warnings[i].text());
    }
  }
  return paired;
}

std::string SideArguments::title() const {
  if (!cmp_file) return short_file_name(file);
  const auto [ref, cmp] = side_names_of(file, *cmp_file);
  return cmp + " against " + ref;
}

}  // namespace ks
