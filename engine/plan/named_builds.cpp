#include "engine/plan/named_builds.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/axis_option.h"
#include "engine/plan/run_request.h"

namespace ks {
namespace {

/// Empty unless the flag is -DNAME=[...].
std::vector<std::string> macro_values(const std::string& flag) {
  const auto equals = flag.find('=');
  const bool has_list =
      flag.starts_with("-D") && equals != std::string::npos && flag[equals + 1] == '[' && flag.ends_with(']');
  return has_list ? parse_axis_option(flag.substr(2)).values : std::vector<std::string>();
}

double count_variants(const BuildSpec& spec) {
  double count = 1;
  for (const std::string& flag : spec.flags)
    count *= static_cast<double>(std::max<std::size_t>(macro_values(flag).size(), 1));
  return count;
}

std::vector<BuildSpec> expand_macro_values(const BuildSpec& spec) {
  std::vector<BuildSpec> variants{spec};
  for (std::size_t i = 0; i < spec.flags.size(); ++i) {
    const auto values = macro_values(spec.flags[i]);
    if (values.empty()) continue;
    for (const BuildSpec& start : std::exchange(variants, {})) {
      for (const std::string& value : values) {
        BuildSpec& variant = variants.emplace_back(start);
        variant.label.text += "-" + value;
        variant.flags[i] = spec.flags[i].substr(0, spec.flags[i].find('=') + 1) + value;
      }
    }
  }
  return variants;
}

std::vector<BuildSpec> combine_parts(const std::vector<std::string>& texts) {
  std::vector<BuildLabel> labels;
  std::map<BuildLabel, std::vector<std::string>> parts;
  for (const std::string& text : texts) {
    const auto equals = text.find('=');
    const BuildLabel label{std::string(trim(std::string_view(text).substr(0, equals)))};
    if (equals == std::string::npos || label.empty() || label.text.find(':') != std::string::npos) {
      throw Error(
          ErrorKind::bad_input,
          fmt::format("'{}' does not start with a name; write a build like tuned=flags:-DITEMS=8", text));
    }
    if (!parts.contains(label)) labels.push_back(label);
    auto& own = parts[label];
    if (const auto side = trim(std::string_view(text).substr(equals + 1)); !side.empty())
      own.emplace_back(side);
  }
  std::vector<BuildSpec> specs;
  specs.reserve(labels.size());
  for (const BuildLabel& label : labels) specs.push_back(parse_build(label, parts[label]));
  return specs;
}

}  // namespace

std::vector<BuildSpec> parse_named_builds(const std::vector<std::string>& texts) {
  const auto specs = combine_parts(texts);
  double count = 0;
  for (const BuildSpec& spec : specs) count += count_variants(spec);
  if (count > most_builds) {
    throw Error(ErrorKind::bad_input,
                fmt::format("that makes {:.0f} builds, and the limit is {}; take larger steps first", count,
                            most_builds));
  }
  std::vector<BuildSpec> builds;
  for (const BuildSpec& spec : specs)
    std::ranges::move(expand_macro_values(spec), std::back_inserter(builds));
  std::set<BuildLabel> seen;
  for (const BuildSpec& build : builds) {
    if (!seen.insert(build.label).second)
      throw Error(ErrorKind::bad_input, fmt::format("two builds would be named {}", build.label.text));
  }
  return builds;
}

}  // namespace ks
