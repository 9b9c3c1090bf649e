#include "engine/catalog/other_kinds.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.h"

namespace ks {

void refuse_other_kinds(const std::filesystem::path& path, std::string_view content) {
  const auto holds = [&](std::string_view mark) { return content.find(mark) != std::string_view::npos; };
  const auto refuse = [&](std::string_view kind, std::string_view advice) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} is {}, and no workload. {}", path.string(), kind, advice));
  };
  constexpr std::string_view compare_programs = "compare two builds of it: --ref 'exec:OLD' --cmp 'exec:NEW'";
  if (content.starts_with(ELFMAG) || content.starts_with("#!"))
    refuse("a program", fmt::format("You can {}", compare_programs));
  const auto extension = path.extension();
  const bool is_data =
      std::ranges::any_of(std::initializer_list<const char*>{".json", ".csv", ".tsv", ".md", ".txt", ".log"},
                          [&](const char* name) { return extension == name; });
  if (holds({"\0", 1}) || (is_data && !holds("workload(")))
    refuse("data",
           "Open results and traces with `kernelscope FILE`, or judge them with `kernelscope compare`");
  if (holds("kernelscope/") || holds("workload(")) return;
  if (holds("benchmark/benchmark.h"))
    refuse("a Google Benchmark source", fmt::format("Compile it, and {}", compare_programs));
  if (holds("int main(")) {
    refuse("a program's source",
           fmt::format("Compile it, and {}; or start from examples/axpy.cu", compare_programs));
  }
}

}  // namespace ks
