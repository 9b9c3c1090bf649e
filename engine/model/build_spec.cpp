#include "engine/model/build_spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/shell_words.h"

namespace ks {
namespace {

constexpr std::string_view revision_prefix = "git:";
constexpr std::string_view flags_prefix = "flags:";
constexpr std::string_view program_prefix = "exec:";

/// Flags of one name override each other. Empty for those that add up, such as -I.
std::string setting_name(const std::string& flag) {
  if (flag.starts_with("-O")) return "-O";
  const bool is_macro = flag.size() > 2 && (flag.starts_with("-D") || flag.starts_with("-U"));
  if (is_macro) return "-D" + flag.substr(2, flag.find('=') - 2);
  return flag.find("maxrregcount=") != std::string::npos ? "-maxrregcount" : "";
}

}  // namespace

std::vector<std::string> BuildSpec::parts() const {
  std::vector<std::string> all = paths;
  if (revision) all.insert(all.begin(), std::string(revision_prefix) + *revision);
  if (!command.empty()) all.push_back(std::string(program_prefix) + join_shell_words(command));
  if (!flags.empty() || all.empty()) all.push_back(std::string(flags_prefix) + join_shell_words(flags));
  return all;
}

BuildSpec parse_build(BuildLabel label, const std::vector<std::string>& parts) {
  BuildSpec spec{std::move(label)};
  for (const std::string& part : parts) {
    if (part.starts_with(revision_prefix)) {
      spec.revision = part.substr(revision_prefix.size());
    } else if (part.starts_with(flags_prefix)) {
      std::ranges::move(split_shell_words(part.substr(flags_prefix.size())), std::back_inserter(spec.flags));
    } else if (part.starts_with(program_prefix)) {
      spec.command = split_shell_words(part.substr(program_prefix.size()));
      if (spec.command.empty()) throw Error(ErrorKind::bad_input, "exec: needs a command after it");
    } else {
      spec.paths.push_back(part);
    }
  }
  return spec;
}

std::vector<BuildSpec> parse_sides(const std::vector<std::string>& ref, const std::vector<std::string>& cmp) {
  if (ref.empty() && cmp.empty()) return {};
  return {parse_build(ref_label, ref), parse_build(cmp_label, cmp)};
}

std::vector<std::string> override_warnings(const BuildLabel& label, const std::vector<std::string>& parts) {
  std::vector<std::string> warnings;
  std::map<std::string, std::string> settings;
  const auto set = [&](const std::string& name, const std::string& value) {
    const std::string earlier = std::exchange(settings[name], value);
    if (name.empty() || earlier.empty() || earlier == value) return;
    warnings.push_back(fmt::format(
        "{} is one build whose parts combine, so {} overrides {}. To compare the two, give one to each side",
        display_label(label), value, earlier));
  };
  for (const std::string& part : parts) {
    const BuildSpec one = parse_build(label, {part});
    for (const std::string& flag : one.flags) set(setting_name(flag), flag);
    if (one.revision) set("revision", part);
    if (!one.command.empty()) set("program", part);
    if (std::error_code absent; std::filesystem::is_regular_file(part, absent)) set("source", part);
  }
  return warnings;
}

}  // namespace ks
