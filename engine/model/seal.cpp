#include "engine/model/seal.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"

namespace ks {
namespace {

void add_missing(std::vector<std::string>& known, const std::vector<std::string>& items) {
  for (const std::string& item : items) {
    if (std::ranges::find(known, item) == known.end()) known.push_back(item);
  }
}

}  // namespace

void extend_seal(Build& sealed, const Build& seen) {
  // Paths sort before the entries that sum them up, so the most exact name is reported.
  for (const auto& [input, digest] : seen.inputs) {
    const auto known = sealed.inputs.find(input);
    if (known != sealed.inputs.end() && known->second != digest) refuse_changed_input(sealed, input);
  }
  sealed.inputs.insert(seen.inputs.begin(), seen.inputs.end());
  for (const Checkout& checkout : seen.checkouts) {
    const auto known = std::ranges::find(sealed.checkouts, checkout.repository, &Checkout::repository);
    if (known == sealed.checkouts.end()) {
      sealed.checkouts.push_back(checkout);
    } else {
      known->patches.insert(checkout.patches.begin(), checkout.patches.end());
    }
  }
  if (sealed.name.empty()) sealed.name = seen.name;
  if (sealed.source.empty()) sealed.source = seen.source;
  if (sealed.flags.empty()) sealed.flags = seen.flags;
  if (!sealed.sealed_at_ns) sealed.sealed_at_ns = seen.sealed_at_ns;
  add_missing(sealed.folders, seen.folders);
  sealed.named_code = std::max(sealed.named_code, seen.named_code);
  sealed.new_files.insert(seen.new_files.begin(), seen.new_files.end());
}

void refuse_changed_input(const Build& sealed, std::string_view input) {
  throw Error(ErrorKind::bad_input,
              fmt::format("{} has changed since this run began, so {} would be two programs under one name. "
                          "Start a new run, or undo the change and go on with --resume",
                          input, sealed.label.empty() ? "the build" : display_label(sealed.label)));
}

}  // namespace ks
