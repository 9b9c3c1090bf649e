#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "engine/base/process.h"
#include "engine/compile/project_flags.h"
#include "engine/compile/shipped_files.h"
#include "engine/jobs/inquiries.h"
#include "engine/plan/chosen_workloads.h"
#include "engine/plan/plan.h"
#include "tests/engine/jobs/jobs.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each benchmark's note is the C++ expression `told`.
std::string telling_source(std::string_view includes, std::string_view told, std::string_view declarations) {
  return fmt::format(R"(#include <nvbench/nvbench.cuh>
{}
template <class... T> void tell(nvbench::state& state, nvbench::type_list<T...>) {{
  state.add_summary("is").set_string("value", {});
  state.exec([](nvbench::launch&) {{}});
}}
#define TELL(...) NVBENCH_BENCH_TYPES(tell, NVBENCH_TYPE_AXES(__VA_ARGS__)).set_is_cpu_only(true)
using nvbench::type_list;
{}
)",
                     includes, told, declarations);
}

}  // namespace

class NvbenchProject : public testing::Test {
 protected:
  fs::path put(const fs::path& name, std::string_view text) {
    fs::create_directories((root / name).parent_path());
    write_file(root / name, text);
    return root / name;
  }

  void commit() {
    const char* script =
        "cd \"$0\" && git init -q && git add . && git -c user.name=t -c user.email=t@t commit -qm c";
    ASSERT_TRUE(run_to_end({{"sh", "-c", script, root}}).status.succeeded());
  }

  /// "benchmark axes build: note", sorted.
  static std::vector<std::string> notes_of(const FinishedJob& job) {
    std::vector<std::string> notes;
    for (const Measurement& row : job.data.measurements)
      notes.push_back(configuration_label(row) + ": " + row.note);
    if (job.error) notes.push_back(job.error_text());
    std::ranges::sort(notes);
    return notes;
  }

  const TemporaryFolder folder;
  const fs::path root = fs::canonical(folder.path()) / "project";
};

TEST_F(NvbenchProject, AxesComeFromTheSourceAndOnlyTheChosenTypesAreCompiled) {
  const auto source = put(
      "axes.cu",
      telling_source(
          "template <class T, class O> int size() { static_assert(sizeof(T) == 1); return sizeof(O); }",
          R"(std::to_string(size<T...>()) + " " + state.get_string("Entropy") + " " + std::to_string(state.get_int64("N{io}")))",
          R"(TELL(type_list<double, std::int8_t>, type_list<std::int32_t, std::uint64_t>)
           .set_type_axes_names({"T{ct}", "OffsetT{ct}"}).add_string_axis("Entropy", {"1.000", "0.544"})
           .add_int64_power_of_two_axis("N{io}", nvbench::range(16, 20, 4))
           .add_float64_axis("Load", nvbench::range(0.1, 0.3, 0.1));)"));
  std::vector<std::string> axes;
  const auto described = describe_workloads(quick_request(source), {});
  for (const AxisSpec& axis : described.at(0).axes)
    axes.push_back(fmt::format("{}={}", axis.name, fmt::join(axis.values, ",")));
  EXPECT_THAT(axes, ElementsAre("T=F64,I8", "OffsetT=I32,U64", "Entropy=1,0.544", "N=65536,1048576",
                                "Load=0.1,0.2,0.3"));

  const FinishedJob job = measure(quick_request(source, {"T{ct}=I8", "Entropy=1.000", "N=7", "Load=0.3"}));
  EXPECT_THAT(notes_of(job), ElementsAre("tell T=I8 OffsetT=I32 Entropy=1 N=7 Load=0.3: is 4 1.000 7",
                                         "tell T=I8 OffsetT=U64 Entropy=1 N=7 Load=0.3: is 8 1.000 7"));
}

TEST_F(NvbenchProject, WhatOnlyOneSideHasIsNeverMeasuredAsSomethingElse) {
  const auto source = [](std::string_view declarations) {
    return telling_source("", "(nvbench::demangle<T>() + ...)", declarations);
  };
  put("a.cu", source(R"(TELL(type_list<float, int>);
                        TELL(type_list<int>).set_name("gone");
                        TELL(type_list<int>).set_name("grown");)"));
  commit();
  RunRequest request =
      quick_request(put("a.cu", source(R"(TELL(type_list<int>).set_name("grown").add_int64_axis("N", {1});
                        TELL(type_list<int, double>);)")));
  request.builds = parse_sides({"git:HEAD"}, {});
  EXPECT_THAT(notes_of(measure(request)),
              ElementsAre("gone T=I32 (cmp): this build has no such benchmark", "gone T=I32 (ref): is int",
                          "grown T=I32 N=1 (cmp): is int", "grown T=I32 N=1 (ref): this build has no axis N",
                          "tell T=F32 (cmp): this build has no T=F32", "tell T=F32 (ref): is float",
                          "tell T=F64 (cmp): is double", "tell T=F64 (ref): this build has no T=F64",
                          "tell T=I32 (cmp): is int", "tell T=I32 (ref): is int"));
}

TEST_F(NvbenchProject, ARevisionOfCcclHasItsOwnHelperAndHeadersWhereverItKeptThem) {
  const auto put_version = [&](const fs::path& helper, const std::string& version) {
    put("cub/cub/version.cuh", "#define LIBRARY \"" + version + "\"\n");
    put(helper / "nvbench_helper.cuh", "#include <cub/version.cuh>\nconst char* helper();\n");
    put(helper / "nvbench_helper.cu", "const char* helper() { return \"" + version + "\"; }\n");
  };
  put_version("cub/benchmarks/nvbench_helper/nvbench_helper", "old");
  // Named by a macro, or the source would be taken for one that needs nvcc.
  put("cub/benchmarks/bench/select/base.cuh",
      telling_source("#define HELPER <nvbench_helper.cuh>\n#include HELPER",
                     R"(LIBRARY + std::string(" ") + helper() + " " + std::to_string(TUNE_BASE))",
                     R"(TELL(type_list<int>).set_name("base");)"));
  put("cub/benchmarks/bench/select/if.cu", "#include \"base.cuh\"\n");
  commit();
  fs::remove_all(root / "cub/benchmarks/nvbench_helper");
  put_version("nvbench_helper/nvbench_helper", "new");

  RunRequest request = quick_request(root / "cub/benchmarks");
  request.builds = parse_sides({"git:HEAD"}, {});
  const FinishedJob job = measure(request);
  EXPECT_THAT(notes_of(job), ElementsAre("cub.bench.select.if.base T=I32 (cmp): is new new 1",
                                         "cub.bench.select.if.base T=I32 (ref): is old old 1"));
  ASSERT_EQ(job.data.builds.size(), 2U);
  EXPECT_TRUE(job.data.builds[1].inputs.contains(root / "nvbench_helper/nvbench_helper/nvbench_helper.cu"));
}

TEST_F(NvbenchProject, BuildsShareAnUnchangedHelperAndNeitherGetsTheOthersTemplates) {
  const auto put_library = [&](const std::string& version) {
    put("cub/cub/agent.cuh",
        "namespace cub { [[gnu::noipa]] inline const char* agent() { return \"" + version + "\"; } }\n");
  };
  put_library("old");
  put("nvbench_helper/nvbench_helper/nvbench_helper.cuh",
      "#include <cub/agent.cuh>\nconst char* helper();\n");
  put("nvbench_helper/nvbench_helper/nvbench_helper.cu",
      "#include <cub/agent.cuh>\nconst char* helper() { return cub::agent(); }\n");
  put("cub/benchmarks/bench/a.cu",
      telling_source("#define HELPER <nvbench_helper.cuh>\n#include HELPER",
                     R"(cub::agent() + std::string(" ") + helper())", "TELL(type_list<int>);"));
  commit();
  put_library("new");
  RunRequest request = quick_request(root / "cub/benchmarks/bench/a.cu");
  request.builds = parse_sides({"git:HEAD"}, {});
  EXPECT_THAT(notes_of(measure(request)),
              ElementsAre(HasSubstr("(cmp): is new old"), HasSubstr("(ref): is old old")));
}

TEST_F(NvbenchProject, ATypeThatOnlyAHeaderAddsIsMeasuredThoughTheSourcesAreTheSame) {
  put("types.h", "#define TYPES int\n");
  const auto source = put("a.cu", telling_source("#include \"types.h\"", "(nvbench::demangle<T>() + ...)",
                                                 "TELL(type_list<TYPES>);"));
  commit();
  put("types.h", "#define TYPES double, int\n");
  RunRequest request = quick_request(source);
  request.builds = parse_sides({"git:HEAD"}, {});
  const FinishedJob job = measure(request);
  EXPECT_THAT(notes_of(job),
              ElementsAre("tell T=F64 (cmp): is double", "tell T=F64 (ref): this build has no T=F64",
                          "tell T=I32 (cmp): is int", "tell T=I32 (ref): is int"));
  EXPECT_TRUE(job.data.is_complete());
}

TEST_F(NvbenchProject, FlagsComeFromCompileCommandsAndFollowARevision) {
  const auto source = put("bench/a.cu", telling_source("#include <which.h>", "WHICH + std::to_string(LEVEL)",
                                                       "TELL(type_list<int>);"));
  put("src/which.h", "#define WHICH \"old\"\n");
  commit();
  put("src/which.h", "#define WHICH \"new\"\n");
  put("build/release/includes.rsp", "-I../../src");
  put("build/release/compile_commands.json", R"([{"directory": ".", "file": "../../bench/a.cu", "command":
      "ccache /opt/nvcc -DLEVEL=3 --options-file includes.rsp -Werror all-warnings --extended-lambda -arch=sm_70 -x cu -c ../../bench/a.cu -o a.o"}])");
  EXPECT_THAT(project_flags(source, BackendKind::cuda),
              ElementsAre("-DLEVEL=3", "--extended-lambda", "-I" + (root / "src").string()));
  RunRequest request = quick_request(source);
  request.builds = parse_sides({"git:HEAD"}, {});
  EXPECT_THAT(notes_of(measure(request)),
              ElementsAre("tell T=I32 (cmp): is new3", "tell T=I32 (ref): is old3"));

  put("build/release/compile_commands.json", "[{");
  EXPECT_THAT(measure(request).error_text(), HasSubstr("compile_commands.json is damaged"));
}

TEST_F(NvbenchProject, ARunnerThatLacksTheProjectIsSentItsHeadersAndFlags) {
  const auto source = put("bench/a.cu", telling_source("#include <lib/all.h>\n#include \"../util.h\"",
                                                       "PART UTIL LEVEL", "TELL(type_list<int>);"));
  put("util.h", "#define UTIL \"util \"\n");
  put("src/lib/all.h", "#define NAME <lib/part.h>\n#include NAME\n");
  put("src/lib/part.h", "#define PART \"part \"\n");
  put("compile_commands.json",
      R"([{"directory": ".", "file": "bench/a.cu", "arguments": ["c++", "-Isrc", "-DLEVEL=\"3\""]}])");
  RunRequest request = quick_request(source);
  protocol::Open sent = runner_settings(request, find_workloads(request));
  pack_project_files(sent);
  EXPECT_EQ(unpack_project_files(sent).workloads.at(0).path, source);

  put("src/lib/part.h", "#define PART \"stale \"\n");
  request.workloads = {unpack_project_files(sent).workloads.at(0).path};
  request.via = {"env"};
  EXPECT_THAT(notes_of(measure(request)), ElementsAre("tell T=I32: is part util 3"));

  sent.builds = parse_sides({"git:HEAD"}, {});
  EXPECT_THAT(message_thrown_by([&] { unpack_project_files(sent); }),
              HasSubstr("part.h on the machine that measures"));
}

TEST_F(NvbenchProject, AnUnsupportedCallOrAWrongDeclarationNamesItsLineAndStopsNoOtherSource) {
  const auto unsupported =
      put("a/bench.cu", telling_source("", "\"\"", "TELL(type_list<int>).set_run_once(true);"));
  put("b/bench.cu",
      telling_source("", "\"\"", R"(TELL(type_list<int>).add_string_axis("E", {"1.0", "1.00"});)"));
  put("c/bench.cu", telling_source("", "\"fine\"", "TELL(type_list<int>);"));
  put("c/other.cpp", "int main() {}\n");
  const auto is_unsupported = AllOf(HasSubstr("a/bench.cu:9"), HasSubstr("set_run_once"), HasSubstr("exec:"));
  EXPECT_THAT(measure(quick_request(unsupported)).error_text(), is_unsupported);

  const FinishedJob job = measure(quick_request(root));
  EXPECT_THAT(
      notes_of(job),
      ElementsAre(is_unsupported, HasSubstr("b/bench.cu:9: two values of the axis E are both called 1"),
                  "tell T=I32: is fine"));
  EXPECT_EQ(std::ranges::count_if(job.data.measurements, is_failure), 2);
}

TEST_F(NvbenchProject, ASourceForTheGpuOrAFolderWithNoSourceIsRefusedBeforeAnyCompile) {
  const auto source = put("gpu/a.cu", "#include <nvbench/nvbench.cuh>\nNVBENCH_BENCH(kernel);\n");
  EXPECT_THAT(measure(quick_request(source)).error_text(), HasSubstr("has no host version; it runs on cuda"));
  const auto other = put("other/main.cpp", "// NVBENCH_BENCH(gone);\n");
  EXPECT_THAT(measure(quick_request(other.parent_path())).error_text(), HasSubstr("no nvbench source"));
}

}  // namespace ks::test
