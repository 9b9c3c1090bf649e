#include "engine/analysis/tables/build_listing.h"

#include <filesystem>
#include <utility>

#include "engine/base/shell_words.h"

namespace ks {
namespace {

void list_build(const Build& build, BuildListing& listing) {
  const auto add = [&](const char* fact, std::string value, std::string patch = {}) {
    if (value.empty()) return;
    listing.table.rows.push_back(
        {build.label.empty() ? "default" : display_label(build.label), fact, std::move(value)});
    listing.patches.push_back(std::move(patch));
  };
  add("Description", build.description());
  add(build.diff.empty() ? "Subject" : "Changed", build.title, build.diff);
  for (const Checkout& checkout : build.checkouts) {
    const std::string repository = std::filesystem::path(checkout.repository).filename().string();
    const bool needs_name = build.checkouts.size() > 1 && !checkout.commit.empty();
    add("Commit", needs_name ? checkout.commit + " of " + repository : checkout.commit);
    for (const auto& [file, patch] : checkout.patches) add("Edited file", file, patch);
  }
  for (const std::string& file : build.new_files) add("New file", file);
  add("Flags", join_shell_words(build.flags));
  add("Command", join_shell_words(build.command));
  add("Digest", build.digest());
}

}  // namespace

BuildListing list_builds(const std::vector<Build>& builds) {
  BuildListing listing{.table = {"Builds", {{"Build"}, {"Fact"}, {"Value"}}, {}}};
  for (const Build& build : builds) list_build(build, listing);
  return listing;
}

}  // namespace ks
