#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/base/files.h"
#include "engine/store/store.h"
#include "engine/store/tables.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"

namespace ks::test {
namespace {

class StoreDamage : public testing::Test {
 protected:
  StoreDamage() { save_dataset(data, path); }

  void edit(const std::string& sql) const { sqlite::Database::open_for_writing(path).execute(sql); }
  std::string refusal() const {
    return message_thrown_by([&] { read_store(path); });
  }

  /// Returns whether it was refused.
  bool expect_same_or_refused(std::string bytes, std::size_t bit) const {
    SCOPED_TRACE(fmt::format("bit {} of byte {}", bit % 8, bit / 8));
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1U << bit % 8));
    const std::string message = message_thrown_by([&] {
      expect_same_dataset(read_store(sqlite::Database::open_untrusted_bytes(std::move(bytes), "a.kscope")),
                          data);
    });
    if (message == "no error") return false;
    EXPECT_THAT(message, testing::StartsWith("a.kscope: the file is damaged"));
    return true;
  }

  TemporaryFolder folder;
  std::filesystem::path path = folder / "a.kscope";
  Dataset data = [] {
    Dataset all;
    for (std::uint64_t seed = 0; seed < 6; ++seed) all.append(random_dataset(seed, 8, 20));
    all.run_request = "a request";
    all.stages = {{StageId::first, {StageKind::probe, {{"good"}, {"bad"}}, true}}};
    all.bisection = {{"3f2a"}, 0.16, true, {"A finding."}};
    return all;
  }();
};

TEST_F(StoreDamage, FourHundredSeededBitFlipsNeverSilentlyChangeWhatIsRead) {
  const std::string whole = read_file(path);
  std::mt19937 random(400);
  int refused = 0;
  for (int trial = 0; trial < 400;) {
    const std::size_t bit = random() % (whole.size() * 8);
    // Most of a small file is empty space, where a flip would test nothing.
    if (whole[bit / 8] == 0) continue;
    refused += expect_same_or_refused(whole, bit) ? 1 : 0;
    ++trial;
  }
  EXPECT_GT(refused, 200);
}

TEST_F(StoreDamage, AFlippedFormatVersionOrApplicationIdIsDamage) {
  const std::string whole = read_file(path);
  for (const std::size_t field : {60, 68}) {
    for (std::size_t bit = 0; bit < 32; ++bit) EXPECT_TRUE(expect_same_or_refused(whole, field * 8 + bit));
  }
  edit("PRAGMA user_version = 1");
  EXPECT_THAT(refusal(), testing::HasSubstr("damaged"));
}

TEST_F(StoreDamage, TheLossOfAnyTableOrOfItsRowsIsNoticed) {
  const std::string whole = read_file(path);
  std::vector<std::string> names{"checksums"};
  for (const store::Table* table : store::tables::all) {
    if (table != &store::tables::sketch) names.emplace_back(table->name);
  }
  for (const std::string& name : names) {
    for (const char* loss : {"DROP TABLE ", "DELETE FROM "}) {
      write_file(path, whole);
      edit(loss + name);
      EXPECT_THAT(refusal(), testing::HasSubstr("a.kscope: the file is damaged")) << loss << name;
    }
  }
}

TEST_F(StoreDamage, TheLossOfALastRowIsNoticed) {
  edit("DELETE FROM warnings WHERE id = (SELECT max(id) FROM warnings)");
  EXPECT_THAT(refusal(), testing::HasSubstr("warnings does not match its checksum"));
}

TEST_F(StoreDamage, AppendingDoesNotCoverUpEarlierDamage) {
  edit("UPDATE results SET time_s = 5 WHERE id = 2");
  StoreWriter(path, StoreWriter::Mode::extend).append({.measurements = {{.benchmark = "copy"}}});
  EXPECT_THAT(refusal(), testing::HasSubstr("results does not match its checksum"));
}

TEST_F(StoreDamage, TheMessageGivesTheSqlAfterWhichAnEditedFileOpensWithAWarning) {
  edit("UPDATE results SET benchmark = 'renamed'");
  const std::string message = refusal();
  edit(message.substr(message.find("UPDATE")));
  StoreWriter(path, StoreWriter::Mode::extend).append({.measurements = {{.benchmark = "copy"}}});
  const Dataset edited = read_store(path);
  EXPECT_EQ(edited.measurements.at(0).benchmark, "renamed");
  EXPECT_THAT(edited.warnings.back().text(), testing::StartsWith("a.kscope: its checksums are turned off"));
}

TEST_F(StoreDamage, VacuumingAndIndexingAreNoDamage) {
  edit("CREATE INDEX mine ON axes (name, value); PRAGMA page_size = 1024; VACUUM");
  expect_same_dataset(read_store(path), data);
}

}  // namespace
}  // namespace ks::test
