#include "engine/analysis/kernels/kernel_name.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "engine/analysis/kernels/demangle.h"
#include "engine/analysis/kernels/signature.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"

namespace ks {
namespace {

constexpr int deepest_arguments_shown = 3;

/// A symbol that cannot be demangled still opens with a legible name.
std::string outline_of_symbol(std::string_view symbol) {
  std::string_view rest = symbol.substr(std::min(symbol.find_first_not_of("NL", 2), symbol.size()));
  std::string_view last;
  for (std::size_t length = 0; !rest.empty() && (last.empty() || symbol[2] == 'N');) {
    const auto [after, error] = std::from_chars(rest.data(), rest.data() + rest.size(), length);
    const auto digits = static_cast<std::size_t>(after - rest.data());
    if (error != std::errc() || length > rest.size() - digits) break;
    last = rest.substr(digits, length);
    rest.remove_prefix(digits + length);
  }
  if (last.empty()) return std::string(symbol);
  return std::string(last) + (rest.starts_with('I') ? "<…>" : "");
}

std::string simplify_argument(std::string_view text, int depth);

std::string with_arguments(const NamePart& part, int depth, std::size_t count = SIZE_MAX) {
  if (part.arguments.empty()) return std::string(part.name);
  std::vector<std::string> shown;
  for (std::size_t i = 0; depth > 0 && i < std::min(count, part.arguments.size()); ++i) {
    shown.push_back(simplify_argument(part.arguments[i], depth - 1));
  }
  if (shown.size() < part.arguments.size()) shown.emplace_back("…");
  return std::string(part.name) + "<" + join(shown, ", ") + ">";
}

std::string simplify_argument(std::string_view text, int depth) {
  if (text == "(bool)0") return "false";
  if (text == "(bool)1") return "true";
  if (text.starts_with('(') && parse_integer(text.substr(after_group(text, 0)))) {
    return std::string(text.substr(after_group(text, 0)));
  }
  const auto scopes = split_outside_brackets(text, "::");
  const auto is_lambda = [](std::string_view scope) {
    return scope.starts_with("{lambda") || scope.starts_with("[lambda") || scope.starts_with("'lambda");
  };
  // A lambda has no name of its own, so it takes that of the function it is written in.
  const auto lambda = std::ranges::find_if(scopes, is_lambda);
  if (lambda == scopes.begin()) return "lambda";
  if (lambda != scopes.end()) return with_arguments(parse_name_part(*(lambda - 1)), depth) + "::lambda";
  const NamePart last = parse_name_part(scopes.back());
  const bool lost_const = scopes.size() > 1 && text.starts_with("const ");
  return (lost_const ? "const " : "") + with_arguments(last, depth) + std::string(last.suffix);
}

/// Keeps each argument that separates instances which the arguments before it leave alike.
std::vector<std::string> with_telling_arguments(const std::vector<NamePart>& instances) {
  std::size_t count = 0;
  for (const NamePart& instance : instances) count = std::max(count, instance.arguments.size());
  std::vector<std::vector<std::string>> shown(instances.size());
  std::size_t distinct = 1;
  for (std::size_t position = 0; position < count; ++position) {
    std::set<std::pair<std::vector<std::string>, std::string>> kinds;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const auto& arguments = instances[i].arguments;
      texts.push_back(position < arguments.size() ? simplify_argument(arguments[position], 2) : "");
      kinds.emplace(shown[i], texts.back());
    }
    const bool is_telling = kinds.size() > distinct;
    distinct = kinds.size();
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const bool repeats_gap = !is_telling && !shown[i].empty() && shown[i].back() == "…";
      if (!texts[i].empty() && !repeats_gap) shown[i].push_back(is_telling ? texts[i] : "…");
    }
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    names.push_back(std::string(instances[i].name) +
                    (shown[i].empty() ? "" : "<" + join(shown[i], ", ") + ">"));
  }
  return names;
}

std::string legible_signature(std::string_view name) {
  const std::string full = full_kernel_name(name);
  return full.starts_with("_Z") ? outline_of_symbol(full) : full;
}

}  // namespace

std::string full_kernel_name(std::string_view name) {
  const std::string symbol(name);
  return demangle(symbol).value_or(symbol);
}

std::string short_kernel_name(std::string_view name, std::size_t max_length) {
  const std::string signature = legible_signature(name);
  const NamePart function = parse_signature(signature);
  for (int depth = deepest_arguments_shown; depth > 0; --depth) {
    std::string text = with_arguments(function, depth);
    if (length_in_characters(text) <= max_length) return text;
  }
  std::string longest = with_arguments(function, 0);
  for (std::size_t count = 1; count < function.arguments.size(); ++count) {
    std::string text = with_arguments(function, 1, count);
    if (length_in_characters(text) > max_length) break;
    longest = std::move(text);
  }
  return elide(longest, max_length);
}

std::vector<std::string> distinct_kernel_names(const std::vector<std::string>& names,
                                               std::size_t max_length) {
  std::vector<std::string> signatures;
  std::vector<std::string> result;
  std::map<std::string, std::vector<std::size_t>> templates;
  for (const std::string& name : names) {
    const std::string& signature = signatures.emplace_back(legible_signature(name));
    templates[kernel_template_name(signature)].push_back(result.size());
    result.push_back(short_kernel_name(signature, max_length));
  }
  for (const auto& [name, members] : templates) {
    std::set<std::string_view> different;
    std::vector<NamePart> instances;
    for (const std::size_t i : members) {
      different.insert(result[i]);
      instances.push_back(parse_signature(signatures[i]));
    }
    if (different.size() == members.size()) continue;
    const auto telling = with_telling_arguments(instances);
    for (std::size_t i = 0; i < members.size(); ++i) result[members[i]] = elide(telling[i], max_length);
  }
  // Overloads, and names that differ only in a namespace or far along, are left to number.
  std::map<std::string, int> uses;
  for (std::string& name : result) {
    if (const int use = ++uses[name]; use > 1) name += " #" + std::to_string(use);
  }
  return result;
}

std::string kernel_template_name(std::string_view name) {
  const std::string signature = legible_signature(name);
  return std::string(parse_signature(signature).name);
}

std::vector<ChangedArgument> changed_template_arguments(std::string_view before, std::string_view after) {
  const auto arguments_of = [](std::string_view name) {
    const std::string signature = legible_signature(name);
    std::vector<std::string> arguments;
    for (const auto argument : parse_signature(signature).arguments)
      arguments.push_back(simplify_argument(argument, deepest_arguments_shown));
    return arguments;
  };
  auto old_ones = arguments_of(before);
  auto new_ones = arguments_of(after);
  old_ones.resize(std::max(old_ones.size(), new_ones.size()));
  new_ones.resize(old_ones.size());
  std::vector<ChangedArgument> changes;
  for (std::size_t i = 0; i < old_ones.size(); ++i) {
    if (old_ones[i] != new_ones[i]) changes.push_back({i, old_ones[i], new_ones[i]});
  }
  return changes;
}

}  // namespace ks
