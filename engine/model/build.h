// The code that measurements are about: what it was made from, down to each file that the compiler read.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ks {

/// Tells a build from the others of its dataset. Empty where there are no others.
struct BuildLabel {
  std::string text;

  bool empty() const { return text.empty(); }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the defaulted comparison.
  auto operator<=>(const BuildLabel&) const = default;
};

/// The labels that --ref and --cmp give, as do a compare table and a pair of files.
inline const BuildLabel ref_label{"ref"};
inline const BuildLabel cmp_label{"cmp"};

/// "Ref", "Cmp", or the label as it is.
std::string display_label(const BuildLabel& label);

/// A git repository that a build takes files from.
struct Checkout {
  std::string repository;
  std::string commit;
  /// Whether the files come from the work tree, and it differs from the commit.
  bool is_edited = false;
  /// A patch against the commit for each edited or untracked file that the compiler read, by its path in the
  /// repository.
  std::map<std::string, std::string> patches;

  bool operator==(const Checkout&) const = default;
};

/// Whether the compiler read any file of the revision, folders or source that a build was told to use.
enum class NamedCode : std::uint8_t { none, unread, read };

std::string_view to_string(NamedCode named);
std::optional<NamedCode> parse_named_code(std::string_view name);

/// An imported build has only a label, and perhaps a name.
struct Build {
  BuildLabel label;
  /// "git:main (3f2a9c1e04b7)", "the work tree" or a file's name.
  std::string name;
  /// The file that is compiled in place of the workload's, if any.
  std::string source;
  /// A ready program that is run in place of a compiled workload, if any.
  std::vector<std::string> command;
  std::vector<std::string> folders;
  std::vector<std::string> flags;
  std::vector<Checkout> checkouts;
  NamedCode named_code = NamedCode::none;
  /// The benchmark's own files, which the revision lacks and which therefore came from the work tree.
  std::set<std::string> new_files;

  /// The seal: a digest for each file, environment variable and compiler that went into the build. It grows
  /// as workloads are compiled, and no entry ever changes.
  std::map<std::string, std::string> inputs;
  /// When the run began, in nanoseconds since 1970 by the runner's clock.
  std::optional<std::int64_t> sealed_at_ns;

  /// Its place among the attempts of a watch, or among the commits of a bisection.
  std::optional<std::int64_t> position;
  /// A commit's subject, or the files that an attempt changed.
  std::string title;
  /// What an attempt changed since the one before it.
  std::string diff;

  /// Covers the flags and all inputs. Empty for a build with no seal.
  std::string digest() const;
  /// Seven digits that stand for the patches. Empty if there are none.
  std::string edit_id() const;
  /// The name, and the commit and edit of a work tree: "the work tree (3f2a9c1e04b7 + edit 9ab31c2)".
  std::string description() const;

  bool operator==(const Build&) const = default;
};

/// Whether they come from the same files, folders, commits and edits.
bool has_same_source(const Build& a, const Build& b);

/// As git abbreviates it.
std::string short_commit(std::string_view commit);

}  // namespace ks
