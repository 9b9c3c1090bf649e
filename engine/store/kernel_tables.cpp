#include "engine/store/kernel_tables.h"

#include "engine/base/digest.h"
#include "engine/store/metric_columns.h"
#include "engine/store/stored_times.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

/// Most kernels are the same in all builds, so each text is stored once. Gives its id, or 0 for no text.
std::size_t write_text(RowWriter& rows, std::string_view text) {
  if (text.empty()) return 0;
  const std::string digest = digest_of(text);
  if (const std::size_t known = rows.query("max(id)", tables::texts, "digest = ?", digest)) return known;
  const std::size_t id = rows.next_id(tables::texts);
  rows.insert(tables::texts, id, digest, text);
  return id;
}

void write_kernel_code(RowWriter& rows, const KernelKey& key, const KernelCode& code) {
  std::size_t id = rows.query("max(id)", tables::kernel_code, "build = ? AND kernel = ? AND architecture = ?",
                              key.build.text, key.kernel, key.architecture);
  if (id == 0) {
    id = rows.next_id(tables::kernel_code);
  } else {
    rows.erase(tables::kernel_code, "id = ?", id);
    rows.erase(tables::code_metrics, "code_id = ?", id);
  }
  rows.insert(tables::kernel_code, id, key.build.text, key.kernel, key.architecture,
              unless_empty(code.digest), unless_zero(write_text(rows, code.assembly.view())));
  write_metrics(rows, tables::code_metrics, code.metrics, id);
}

std::map<KernelKey, KernelCode> read_kernel_code(const StoredFile& file) {
  std::vector<SharedText> texts{SharedText()};
  for (RowReader row(file, tables::texts); row.next_numbered();) {
    row.skip();
    texts.emplace_back(std::string(row.text()));
  }
  std::map<KernelKey, KernelCode> kernels;
  std::vector<KernelCode*> by_id;
  for (RowReader row(file, tables::kernel_code); row.next_numbered();) {
    KernelCode& code = kernels[{{std::string(row.text())}, std::string(row.text()), std::string(row.text())}];
    code.digest = row.text();
    const std::size_t text = row.optional_uint32().value_or(0);
    if (text >= texts.size()) row.refuse("refers to a text that is missing");
    code.assembly = texts[text];
    by_id.push_back(&code);
  }
  for (RowReader row(file, tables::code_metrics); row.next();)
    read_metric_value(row, by_id[row.index(by_id.size(), "kernel")]->metrics);
  return kernels;
}

}  // namespace

void write_kernels(RowWriter& rows, const Dataset& batch, std::span<const MeasurementId> measurements) {
  for (const auto& [key, code] : batch.kernel_code) write_kernel_code(rows, key, code);
  for (const auto& replacement : batch.replacements)
    rows.erase(tables::kernel_metrics, "measurement_id = ?", index_of(replacement.second) + 1);
  const auto write = [&](MeasurementId id, const KernelMetrics& kernels) {
    if (index_of(id) + 1 >= rows.next_id(tables::results))
      refuse_to_write(rows, "the metrics of a kernel belong to no measurement");
    for (const auto& [kernel, metrics] : kernels)
      write_metrics(rows, tables::kernel_metrics, metrics, index_of(id) + 1, kernel);
  };
  for (const auto& [own, kernels] : batch.kernel_metrics)
    write(index_of(own) < measurements.size() ? measurements[index_of(own)] : MeasurementId::none, kernels);
  for (const auto& [id, kernels] : batch.later_kernel_metrics) write(id, kernels);
}

void read_kernels(const StoredFile& file, Dataset& data) {
  data.kernel_code = read_kernel_code(file);
  for (RowReader row(file, tables::kernel_metrics); row.next();) {
    KernelMetrics& kernels =
        data.kernel_metrics[static_cast<MeasurementId>(row.index(data.measurements.size(), "measurement"))];
    read_metric_value(row, kernels[std::string(row.text())]);
  }
}

}  // namespace ks::store
