#include "engine/store/build_tables.h"

#include <algorithm>

#include "engine/store/row_reader.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

template <class Texts>
void write_build_items(RowWriter& rows, const std::string& label, std::string_view kind, const Texts& before,
                       const Texts& after) {
  if (before == after) return;
  rows.erase(tables::build_items, "build = ? AND kind = ?", label, kind);
  int position = 0;
  for (const std::string& text : after) rows.insert(tables::build_items, label, kind, position++, text);
}

void write_checkouts(RowWriter& rows, const Build& build) {
  const std::string& label = build.label.text;
  rows.erase(tables::checkouts, "build = ?", label);
  rows.erase(tables::patches, "build = ?", label);
  for (std::size_t i = 0; i < build.checkouts.size(); ++i) {
    const Checkout& checkout = build.checkouts[i];
    rows.insert(tables::checkouts, label, i, checkout.repository, checkout.commit, checkout.is_edited);
    for (const auto& [path, patch] : checkout.patches) rows.insert(tables::patches, label, i, path, patch);
  }
}

void write_build_inputs(RowWriter& rows, const Build& before, const Build& after) {
  const auto lacking = [](const Build& from, const Build& other) {
    std::vector<std::pair<std::string, std::string>> inputs;
    std::ranges::set_difference(from.inputs, other.inputs, std::back_inserter(inputs));
    return inputs;
  };
  const std::string& label = after.label.text;
  for (const auto& gone : lacking(before, after))
    rows.erase(tables::build_inputs, "build = ? AND input = ?", label, gone.first);
  for (const auto& [input, digest] : lacking(after, before))
    rows.insert(tables::build_inputs, label, input, digest);
}

Build& owning_build(std::vector<Build>& builds, RowReader& row) {
  const auto found = std::ranges::find(builds, BuildLabel{std::string(row.text())}, &Build::label);
  if (found == builds.end()) row.refuse("belongs to no build");
  return *found;
}

void read_build_item(RowReader& row, Build& build) {
  const std::string_view kind = row.text();
  row.skip();
  std::string value(row.text());
  if (kind == "command") {
    build.command.push_back(std::move(value));
  } else if (kind == "folder") {
    build.folders.push_back(std::move(value));
  } else if (kind == "flag") {
    build.flags.push_back(std::move(value));
  } else if (kind == "new_file") {
    build.new_files.insert(std::move(value));
  } else {
    row.refuse("has an unknown kind");
  }
}

void read_checkouts(const StoredFile& file, std::vector<Build>& builds) {
  for (RowReader row(file, tables::checkouts); row.next();) {
    auto& checkouts = owning_build(builds, row).checkouts;
    if (row.integer() != std::ssize(checkouts)) row.refuse("does not follow on from the row before it");
    checkouts.push_back({std::string(row.text()), std::string(row.text()), row.integer() != 0});
  }
  for (RowReader row(file, tables::patches); row.next();) {
    auto& checkouts = owning_build(builds, row).checkouts;
    const auto position = static_cast<std::size_t>(row.integer());
    if (position >= checkouts.size()) row.refuse("belongs to no checkout");
    std::string& patch = checkouts[position].patches[std::string(row.text())];
    patch = row.text();
  }
}

}  // namespace

BuildWriter::BuildWriter(const StoredFile& file) : stored_(read_builds(file)) {}

void BuildWriter::write(RowWriter& rows, const Build& build) {
  const auto known = std::ranges::find(stored_, build.label, &Build::label);
  if (known != stored_.end() && *known == build) return;
  const auto id = known - stored_.begin() + 1;
  Build& before = known == stored_.end() ? stored_.emplace_back() : *known;

  const std::string& label = build.label.text;
  rows.erase(tables::builds, "id = ?", id);
  rows.insert(tables::builds, id, label, unless_empty(build.name), unless_empty(build.source),
              to_string(build.named_code), build.sealed_at_ns, build.position, unless_empty(build.title),
              unless_empty(build.diff));
  write_build_items(rows, label, "command", before.command, build.command);
  write_build_items(rows, label, "folder", before.folders, build.folders);
  write_build_items(rows, label, "flag", before.flags, build.flags);
  write_build_items(rows, label, "new_file", before.new_files, build.new_files);
  if (before.checkouts != build.checkouts) write_checkouts(rows, build);
  write_build_inputs(rows, before, build);
  before = build;
}

std::vector<Build> read_builds(const StoredFile& file) {
  std::vector<Build> builds;
  for (RowReader row(file, tables::builds); row.next_numbered();) {
    builds.push_back({.label = {std::string(row.text())},
                      .name = std::string(row.text()),
                      .source = std::string(row.text()),
                      .named_code = row.named(parse_named_code, "named_code"),
                      .sealed_at_ns = row.optional_integer(),
                      .position = row.optional_integer(),
                      .title = std::string(row.text()),
                      .diff = std::string(row.text())});
  }
  for (RowReader row(file, tables::build_items); row.next();) read_build_item(row, owning_build(builds, row));
  for (RowReader row(file, tables::build_inputs); row.next();) {
    auto& inputs = owning_build(builds, row).inputs;
    std::string& digest = inputs[std::string(row.text())];
    digest = row.text();
  }
  read_checkouts(file, builds);
  return builds;
}

}  // namespace ks::store
