// Turns the paths that a user gave into the list of files to read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/import/input/input.h"
#include "engine/model/dataset.h"

namespace ks {

struct ListedSource {
  InputSource source;
  /// Found in a folder and not named by the user, so it may be anything.
  bool from_folder = false;
  std::uint64_t bytes = 0;
};

/// Folders give their files at any depth, without hidden ones, in the order that counts "rank2" before
/// "rank10". A file that comes twice is listed once, with a warning.
std::vector<ListedSource> list_sources(const std::vector<std::filesystem::path>& paths,
                                       const std::stop_token& stop, std::vector<Warning>& warnings);

/// Copies stdin and other pipes into `folder`, so that they can be read twice.
void spool_pipes(std::vector<ListedSource>& sources, const TemporaryFolder& folder,
                 const std::stop_token& stop, std::vector<Warning>& warnings);

}  // namespace ks
