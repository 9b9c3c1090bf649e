// Saying in the window what a pasted table leaves open.
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>

#include "engine/store/store.h"
#include "tests/app/window/window_test.h"

namespace ks::test {
namespace {

class TableDialogTest : public WindowTest {
 protected:
  /// Waits for the reading that follows.
  void pick(const QString& name, const QString& text, const std::string& outcome) {
    auto& box = find<QComboBox>(name);
    ASSERT_GE(box.findText(text), 0) << text.toStdString();
    box.setCurrentIndex(box.findText(text));
    emit box.activated(box.currentIndex());
    wait_until([&] { return label("table_outcome").find(outcome) != std::string::npos; }, outcome);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
};

TEST_F(TableDialogTest, ATableWithNoUnitIsShownAndOpensOnceItsColumnsAndSidesAreSet) {
  paste("| N | torch | triton |\n|---|---|---|\n| 1 | 30.5 | 20.5 |\n| 2 | 60.5 | 40.5 |\n");
  find("role_1");
  EXPECT_FALSE(find<QPushButton>("columns").isEnabled());
  pick("role_1", "time", "2 measurements");
  pick("unit_1", "us", "30.50 µs");
  pick("role_2", "time", "4 measurements");
  pick("unit_2", "us", "30.50 µs");
  wait_until([&] { return find("columns").isEnabled(); }, "the reading");
  pick("side_facet", "Variant", "Ref is torch, and Cmp is triton");
  click("columns");
  wait_until([&] { return data().measurements.size() == 4; }, "the table");
  EXPECT_EQ(data().measurements[1].build, cmp_label);
  EXPECT_DOUBLE_EQ(data().measurements[1].time_s.value_or(0), 20.5e-6);
  EXPECT_EQ(current_view(), "diff");
}

TEST_F(TableDialogTest, AnAddedPasteCanBeComparedWithTheFirst) {
  paste(nvbench_table_text());
  wait_until([&] { return data().measurements.size() == 4; }, "the table");
  EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
  QApplication::clipboard()->setText(QString::fromStdString(nvbench_table_text(2)));
  press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
  wait_until([&] { return data().measurements.size() == 8; }, "the second table");
  press(Qt::Key_K, Qt::ControlModifier);
  find("role_0");
  pick("side_facet", "File", "Cmp is pasted text 2");
  click("columns");
  wait_until([&] { return data().measurements.back().build == cmp_label; }, "the sides");
  EXPECT_EQ(data().measurements.front().axes, data().measurements[4].axes);
}

TEST_F(TableDialogTest, ANamedDeviceOutlastsAReloadAndIsSaved) {
  paste("N,time_ms,GB/s\n1,1.0,500\n");
  wait_until([&] { return !data().measurements.empty(); }, "the table");
  window().findChild<QAction*>("action_device")->trigger();
  type("device_name", "Card");
  type("peak_bandwidth", "2000");
  EXPECT_FALSE(find<QPushButton>("device").isEnabled());
  type("peak_bandwidth", "2000 GB/s");
  click("device");
  const auto revision = window().session().revision();
  press(Qt::Key_F5);
  wait_until([&] { return window().session().revision() != revision; }, "the reload");
  press(Qt::Key_S, Qt::ControlModifier);
  choose_path(path("named.kscope"));
  wait_until([&] { return title().starts_with("named.kscope"); }, "the file");
  const Dataset saved = read_store(path("named.kscope"));
  EXPECT_THAT(saved.devices, ElementsAre(Device{.name = "Card", .peak_bytes_per_s = 2e12}));
  EXPECT_EQ(saved.measurements.at(0)[utilization_metric], 0.25);
}

}  // namespace
}  // namespace ks::test
