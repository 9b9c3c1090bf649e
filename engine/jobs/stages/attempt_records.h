// What a watch keeps of an attempt: its record in the file, and the copy that lets it be Ref later.
#pragma once

#include "engine/jobs/stages/watched_files.h"
#include "engine/model/build_spec.h"

namespace ks {

/// Number 0 is "start", the code as the watch found it. The others are "attempt-1" and so on.
Build attempt_record(std::int64_t number, const std::vector<FileChange>& changes);

/// The files on this machine that went into a build, less the toolkit's.
std::vector<std::string> files_read_by(const Build& build);
/// The files that a compiler's message names, and the sources beside them. A failed compile lists no inputs.
std::vector<std::string> files_named_in(std::string_view message);

/// Copies the attempt's files into the cache. False if it did not compile, or a file has changed since.
bool save_attempt(const Build& attempt, const WatchedFiles& files);
/// The saved attempt as a build, with the spec that it was compiled by.
BuildSpec saved_attempt(const Build& attempt, BuildSpec spec);
/// What must hold for that build, or it would be other code than the attempt was.
Build seal_of_saved(const Build& attempt);

}  // namespace ks
