#include "engine/model/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/base/digest.h"
#include "engine/base/enum_names.h"
#include "engine/base/shell_words.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> named_code_names{"none", "unread", "read"};

}  // namespace

std::string display_label(const BuildLabel& label) {
  if (label == ref_label) return "Ref";
  return label == cmp_label ? "Cmp" : label.text;
}

std::string_view to_string(NamedCode named) {
  return named_code_names.at(static_cast<std::size_t>(named));
}

std::optional<NamedCode> parse_named_code(std::string_view name) {
  return enum_named<NamedCode>(named_code_names, name);
}

std::string Build::digest() const {
  if (inputs.empty()) return {};
  std::string all = join_shell_words(flags);
  for (const auto& [input, digest] : inputs) all += fmt::format("\n{}\n{}", input, digest);
  return digest_of(all);
}

std::string Build::edit_id() const {
  std::string all;
  for (const Checkout& checkout : checkouts) {
    for (const auto& entry : checkout.patches) all += entry.second;
  }
  return all.empty() ? all : digest_of(all).substr(0, 7);
}

std::string Build::description() const {
  for (const Checkout& checkout : checkouts) {
    if (checkout.patches.empty()) continue;
    const std::string commit = short_commit(checkout.commit);
    // A revision's name holds its commit already.
    const bool is_named = name.find(commit) != std::string::npos;
    return fmt::format("{} ({}edit {})", name, is_named ? "" : commit + " + ", edit_id());
  }
  return name;
}

bool has_same_source(const Build& a, const Build& b) {
  const auto content = [](const Checkout& one) { return std::tie(one.commit, one.is_edited, one.patches); };
  // Attempts may differ in a file that no repository holds.
  const auto files_are_in = [](const Build& one, const Build& other) {
    return std::ranges::all_of(one.inputs, [&](const auto& input) {
      return !input.first.starts_with('/') || std::ranges::any_of(other.inputs, [&](const auto& theirs) {
        return theirs.second == input.second;
      });
    });
  };
  return (a.position == b.position || (files_are_in(a, b) && files_are_in(b, a))) && a.source == b.source &&
         a.folders == b.folders && std::ranges::equal(a.checkouts, b.checkouts, {}, content, content);
}

std::string short_commit(std::string_view commit) {
  return std::string(commit.substr(0, 12));
}

}  // namespace ks
