// Carries an nvbench source's headers, and a Python workload's modules, to a runner on another machine.
#pragma once

#include "engine/protocol/messages.h"

namespace ks {

/// Adds the files of their projects that the sources may include or import, and the flags of nvbench sources.
void pack_project_files(protocol::Open& settings);

/// If this machine lacks any of those files, or has another version, copies them all into the cache and
/// points the sources there. Throws an Error if a build needs a revision, which a copy cannot give.
protocol::Open unpack_project_files(protocol::Open settings);

}  // namespace ks
