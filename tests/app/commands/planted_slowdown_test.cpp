// Plants a slowdown in a random place, upsets the run at random, and expects that the gate never passes.
// $KERNELSCOPE_TRIALS asks for more trials.
#include <gtest/gtest.h>

#include <csignal>
#include <functional>
#include <random>
#include <thread>

#include "engine/base/environment.h"
#include "tests/app/commands/project.h"

namespace ks::test {
namespace {

struct Place {
  std::string name;
  /// Writes the project with this delay, and returns the arguments that its runs need.
  std::function<std::vector<std::string>(Project&, int)> plant;
};

Place header_place(std::string name, const std::function<std::string(const Project&)>& lines,
                   const std::vector<std::string>& arguments = {}) {
  return {std::move(name), [=](Project& project, int delay) {
            project.write_delay("private/z.h", delay);
            project.write_benchmark(lines(project));
            return arguments;
          }};
}

std::vector<Place> places() {
  using Words = std::vector<std::string>;
  const auto fixed = [](const char* text) { return [text](const Project&) { return text; }; };
  return {{"source",
           [](Project& project, int delay) {
             project.write_benchmark("#define DELAY " + std::to_string(delay));
             return Words();
           }},
          {"@flags line",
           [](Project& project, int delay) {
             project.write_benchmark("// @flags host -DDELAY=" + std::to_string(delay));
             return Words();
           }},
          {"flag of a side",
           [](Project& project, int delay) {
             project.write_benchmark("#include <y.h>");
             return Words{"--ref", "flags:-DDELAY=1", "--cmp", "flags:-DDELAY=" + std::to_string(delay)};
           }},
          {"header behind CPATH",
           [](Project& project, int delay) {
             project.options.environment["CPATH"] = project.path("private");
             return header_place("", [](const Project&) { return "#include <z.h>"; }).plant(project, delay);
           }},
          header_place("relative header", fixed("#include \"../private/z.h\"")),
          header_place("header of the project", fixed("#include <private/z.h>")),
          header_place("header behind @flags", fixed("// @flags host -Iprivate\n#include <z.h>")),
          header_place("header behind -I", fixed("#include <z.h>"), {"-I", "private"}),
          header_place("absolute header", [](const Project& project) {
            return "#include \"" + project.path("private/z.h").string() + "\"";
          })};
}

void interrupt_at_random(const Project& project, const std::vector<std::string>& command,
                         std::mt19937& random) {
  Program program(command, project.options);
  // Half of the interruptions come while it compiles.
  if (random() % 2 == 0) program.wait_for_error_text("measured");
  std::this_thread::sleep_for(std::chrono::milliseconds(random() % 400));
  program.send(random() % 2 == 0 ? SIGINT : SIGKILL);
  program.wait();
}

void run_trial(const Place& place, std::mt19937& random) {
  Project project;
  place.plant(project, 1);
  if (random() % 3 == 0) std::filesystem::remove(project.path("bench/x.cu"));
  project.release();
  auto arguments = place.plant(project, 3);
  if (random() % 2 == 0) project.commit();
  arguments.insert(arguments.end(), {"--ref", "git:main", "-a", "N=[1:8]"});
  if (random() % 4 == 0) {
    project.run(arguments);
  } else {
    interrupt_at_random(project, project.run_command(arguments), random);
  }
  EXPECT_NE(project.gate().status, 0) << project.gate();

  // Either of these would make the sides equal, if a continued run followed them.
  const auto meddling = random() % 3;
  if (meddling == 1) place.plant(project, 1);
  if (meddling == 2) project.release();
  for (const char* option : {"--resume", "--refine"}) {
    const ProgramResult result = project.kernelscope({"run", option, "out.kscope", "--fail-on", "slower"});
    EXPECT_NE(result.status, 0) << result;
  }
  const ProgramResult judged = project.gate();
  EXPECT_NE(judged.status, 0) << judged;
  EXPECT_EQ(judged.out.find(" same"), std::string::npos) << judged;
}

}  // namespace

TEST(PlantedSlowdown, TheGateNeverPasses) {
  const auto all = places();
  const int trials = std::stoi(environment_value("KERNELSCOPE_TRIALS").value_or(std::to_string(all.size())));
  std::mt19937 random(11);
  std::vector<Place> left;
  for (int trial = 0; trial < trials; ++trial, left.pop_back()) {
    if (left.empty()) std::ranges::shuffle(left = all, random);
    SCOPED_TRACE("trial " + std::to_string(trial) + ": " + left.back().name);
    run_trial(left.back(), random);
  }
}

TEST(PlantedSlowdown, ItIsFoundInTheEnvironmentOfASecondRun) {
  Project project;
  project.write_benchmark("#include <z.h>");
  for (const int delay : {1, 3}) {
    project.write_delay(project.outside(std::to_string(delay)) / "z.h", delay);
    project.options.environment["CPLUS_INCLUDE_PATH"] = project.outside(std::to_string(delay));
    project.run({});
  }
  EXPECT_EQ(project.kernelscope({"compare", "out.kscope.bak", "out.kscope", "--fail-on", "slower"}).status,
            1);
}

TEST(PlantedSlowdown, WithNonePlantedTheGatePasses) {
  for (const Place& place : places()) {
    if (place.name == "absolute header") continue;
    Project project;
    auto arguments = place.plant(project, 1);
    project.release();
    arguments.insert(arguments.end(), {"--ref", "git:main", "--fail-on", "slower"});
    const ProgramResult result = project.run(arguments);
    EXPECT_EQ(result.status, 0) << place.name << result;
  }
}

}  // namespace ks::test
