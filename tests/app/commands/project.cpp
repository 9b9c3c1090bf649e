#include "tests/app/commands/project.h"

#include <gtest/gtest.h>

#include "tests/support/paths.h"

namespace ks::test {

Project::Project() : root_(std::filesystem::canonical(folder_.path()) / "project") {
  options.folder = root_;
  write(".gitignore", "*.kscope*\nbuild/\n");
  write_delay("include/x.h", 1);
  write("include/y.h", "#define UNUSED 1\n");
  git({"init"});
  git({"checkout", "-b", "work"});
  release();
}

void Project::write(const std::filesystem::path& name, const std::string& text) const {
  std::filesystem::create_directories(path(name).parent_path());
  write_file(path(name), text);
}

void Project::write_delay(const std::filesystem::path& name, int units) const {
  write(name, "#define DELAY " + std::to_string(units) + "\n");
}

void Project::write_benchmark(const std::string& lines) const {
  write("bench/x.cu", "// @axis N integer 1\n" + lines + R"(
#include <kernelscope/workload.h>
#include <unistd.h>
void workload(ks::State& state) {
  state.set_note(std::to_string(DELAY));
  state.launch([](ks::Stream) { ::usleep(500 * DELAY); });
}
)");
}

std::string Project::git(std::vector<std::string> words) const {
  words.insert(words.begin(),
               {"git", "-C", root_, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
                "commit.gpgsign=false", "-c", "protocol.file.allow=always"});
  const auto [status, output] = run_to_end({words});
  EXPECT_TRUE(status.succeeded()) << output;
  return output;
}

void Project::commit() const {
  git({"add", "."});
  git({"commit", "--allow-empty", "-m", "change"});
}

void Project::release() const {
  commit();
  git({"branch", "--force", "main"});
}

std::vector<std::string> Project::run_command(const std::vector<std::string>& arguments) const {
  std::vector<std::string> words{program_path("kernelscope"),
                                 "run",
                                 "bench/x.cu",
                                 "--backend",
                                 "host",
                                 "--hot",
                                 "--margin",
                                 "50%",
                                 "--max-time",
                                 "20",
                                 "-o",
                                 "out.kscope"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

ProgramResult Project::run(const std::vector<std::string>& arguments) const {
  return run_program(run_command(arguments), options);
}

ProgramResult Project::kernelscope(const std::vector<std::string>& arguments) const {
  return run_kernelscope(arguments, options);
}

void Project::interrupt(std::vector<std::string> arguments, int signal) const {
  arguments.insert(arguments.end(), {"-a", "N=[1:60]"});
  Program program(run_command(arguments), options);
  ASSERT_TRUE(program.wait_for_error_text("measured x N=1 (cmp)")) << program.wait();
  program.send(signal);
  program.wait();
}

ProgramResult Project::gate() const {
  return kernelscope({"compare", "out.kscope", "--fail-on", "slower"});
}

nlohmann::json Project::info() const {
  return nlohmann::json::parse(kernelscope({"info", "out.kscope", "--json"}).out);
}

int Project::delay_of(const nlohmann::json& side) const {
  int delay = 0;
  const auto rows = info()["measurements"];
  for (const auto& row : rows) {
    if (row["side"] == side && row["outcome"] == "measured")
      delay = std::stoi(row["note"].get<std::string>());
  }
  return delay;
}

}  // namespace ks::test
