// Version 1 files: what they imply without saying it, and their migration to the present version.
#pragma once

#include "engine/model/dataset.h"
#include "engine/store/stored_file.h"

namespace ks::store {

/// Fills in the builds, losses, kinds of row and unchanged rows of what was read from a version 1 file.
void complete_version1(Dataset& data);

/// Version 1 has no checksums, so this is all that can be checked beyond the values themselves.
void require_sound_pages(const StoredFile& file);

/// Works inside the caller's transaction. Tables and columns that a user added stay.
void migrate_version1(sqlite::Database& database);

}  // namespace ks::store
