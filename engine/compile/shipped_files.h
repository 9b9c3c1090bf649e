// Carries an nvbench source's project headers to a runner on another machine.
#pragma once

#include "engine/protocol/messages.h"

namespace ks {

/// Adds the files of their projects that the nvbench sources may include, with their flags.
void pack_project_files(protocol::Open& settings);

/// If this machine lacks any of those files, or has another version, copies them all into the cache and
/// points the sources there. Throws an Error if a build needs a revision, which a copy cannot give.
protocol::Open unpack_project_files(protocol::Open settings);

}  // namespace ks
