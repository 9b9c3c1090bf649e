#include "engine/store/note_tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/store/row_reader.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

void write_properties(RowWriter& rows, const Dataset& batch) {
  const auto set = [&](std::string_view name, const std::string& value) {
    if (value.empty()) return;
    rows.erase(tables::properties, "name = ?", name);
    rows.insert(tables::properties, name, value);
  };
  if (rows.query("count(*)", tables::properties, "name = 'format'") == 0) set("format", batch.format);
  set("run_request", batch.run_request);
  set("baseline", batch.baseline.text);
  if (batch.pending) set("pending", std::to_string(*batch.pending));
}

void write_device(RowWriter& rows, const Device& device) {
  const std::size_t known = rows.query("max(id)", tables::devices, "name = ?", device.name);
  rows.erase(tables::devices, "id = ?", known);
  rows.insert(tables::devices, known != 0 ? known : rows.next_id(tables::devices), device.name,
              if_finite(device.peak_bytes_per_s), if_finite(device.copy_bytes_per_s),
              if_finite(device.peak_flops_per_s));
}

void write_view(RowWriter& rows, const std::string& view, const ViewSettings& settings) {
  rows.erase(tables::saved_views, "name = ?", view);
  rows.erase(tables::view_settings, "view = ?", view);
  rows.insert(tables::saved_views, view);
  for (const auto& [name, value] : to_texts(settings)) rows.insert(tables::view_settings, view, name, value);
}

Dataset read_properties(const StoredFile& file) {
  Dataset data;
  for (RowReader row(file, tables::properties); row.next();) {
    const std::string_view name = row.text();
    const std::string_view value = row.text();
    if (name == "format") data.format = value;
    if (name == "run_request") data.run_request = value;
    if (name == "baseline") data.baseline.text = value;
    if (name != "pending") continue;
    const std::int64_t count = parse_integer(value).value_or(-1);
    if (count < 0) row.refuse("lacks a whole number");
    data.pending = static_cast<std::size_t>(count);
  }
  return data;
}

void read_views(const StoredFile& file, Dataset& data) {
  std::map<std::string, SettingTexts> views;
  for (RowReader row(file, tables::saved_views); row.next();) views.try_emplace(std::string(row.text()));
  for (RowReader row(file, tables::view_settings); row.next();) {
    SettingTexts& texts = views[std::string(row.text())];
    std::string& value = texts[std::string(row.text())];
    value = row.text();
  }
  for (const auto& [view, texts] : views) {
    try {
      data.views.emplace(view, view_settings_from(texts));
    } catch (const Error& error) {
      // A setting is not worth the results.
      data.warnings.push_back({.message = fmt::format("the saved settings of the view '{}' are ignored: {}",
                                                      view, error.what())});
    }
  }
}

}  // namespace

NoteWriter::NoteWriter(const StoredFile& file)
    : stored_{.devices = read_devices(file), .baseline = read_properties(file).baseline} {}

void NoteWriter::write(RowWriter& rows, const Dataset& batch) {
  write_properties(rows, batch);
  const std::vector<Device> before = stored_.devices;
  stored_.append({.devices = batch.devices, .baseline = batch.baseline});
  for (std::size_t i = 0; i < stored_.devices.size(); ++i) {
    if (i >= before.size() || before[i] != stored_.devices[i]) write_device(rows, stored_.devices[i]);
  }
  for (const Warning& warning : batch.warnings) {
    rows.insert(tables::warnings, rows.next_id(tables::warnings), unless_empty(warning.file), warning.line,
                warning.message, to_string(warning.loss));
  }
  for (const Fact& fact : batch.provenance) {
    if (rows.query("count(*)", tables::provenance, "name = ? AND value = ?", fact.name, fact.value) == 0)
      rows.insert(tables::provenance, rows.next_id(tables::provenance), fact.name, fact.value);
  }
  for (const auto& [view, settings] : batch.views) write_view(rows, view, settings);
}

std::vector<Device> read_devices(const StoredFile& file) {
  std::vector<Device> devices;
  for (RowReader row(file, tables::devices); row.next();) {
    row.skip();
    devices.push_back(
        {std::string(row.text()), row.optional_real(), row.optional_real(), row.optional_real()});
  }
  return devices;
}

Dataset read_notes(const StoredFile& file) {
  Dataset data = read_properties(file);
  data.devices = read_devices(file);
  for (RowReader row(file, tables::warnings); row.next();) {
    row.skip();
    data.warnings.push_back({std::string(row.text()), row.optional_integer(), std::string(row.text()),
                             file.version() == 1 ? Loss::none : row.named(parse_loss, "loss")});
  }
  for (RowReader row(file, tables::provenance); row.next();) {
    row.skip();
    data.provenance.push_back({std::string(row.text()), std::string(row.text())});
  }
  read_views(file, data);
  return data;
}

}  // namespace ks::store
