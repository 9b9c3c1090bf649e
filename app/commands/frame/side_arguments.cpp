#include "app/commands/frame/side_arguments.h"

#include <algorithm>

#include "app/commands/frame/terminal.h"
#include "engine/analysis/pairing.h"
#include "engine/base/error.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

std::string side_file_name(const std::filesystem::path& path) {
  if (path == "-") return "stdin";
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

SideNames side_file_names(const std::filesystem::path& ref, const std::filesystem::path& cmp) {
  if (side_file_name(ref) != side_file_name(cmp) || ref == cmp)
    return {side_file_name(ref), side_file_name(cmp)};
  // As in main/bench.json and branch/bench.json: keep the paths from where they part.
  const auto [ref_rest, cmp_rest] = std::ranges::mismatch(ref, cmp);
  const auto from = [](auto part, const std::filesystem::path& path) {
    std::filesystem::path rest;
    for (; part != path.end(); ++part) rest /= *part;
    return (rest.empty() ? path : rest).string();
  };
  return {from(ref_rest, ref), from(cmp_rest, cmp)};
}

}  // namespace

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
  Dataset paired = pair_datasets(std::move(ref), std::move(cmp), side_file_names(file, *cmp_file));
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
  if (!cmp_file) return side_file_name(file);
  const auto [ref, cmp] = side_file_names(file, *cmp_file);
  return cmp + " against " + ref;
}

}  // namespace ks
