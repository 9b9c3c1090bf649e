#include <QAction>
#include <QClipboard>
#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStatusBar>

#include "app/window/common/path_text.h"
#include "engine/base/locations.h"
#include "engine/base/process.h"
#include "engine/base/shell_words.h"
#include "engine/store/store.h"
#include "tests/app/window/window_test.h"
#include "tests/support/comparison_builder.h"
#include "widgets/plots/plot.h"
#include "widgets/view/view.h"

namespace ks::test {
namespace {

class ExportDialog : public WindowTest {
 protected:
  void SetUp() override {
    WindowTest::SetUp();
    Dataset data = slower_when_large();
    data.format = "kscope";
    save_dataset(data, path("it's a diff.kscope"));
    open_file(path("it's a diff.kscope"));
  }

  ViewSettings diff_settings() { return window().session().document().settings("diff"); }
  void choose(const char* box, const char* text) { find<QComboBox>(box).setCurrentText(text); }

  QImage next_preview(const QImage& earlier = {}) {
    const auto shown = [&] { return find<QLabel>("export_preview").pixmap().toImage(); };
    wait_until([&] { return !shown().isNull() && shown() != earlier; }, "another preview");
    return shown();
  }

  /// Runs the command on the clipboard, with its output in the test's folder.
  std::filesystem::path run_copied_command() {
    std::vector<std::string> words = split_shell_words(QApplication::clipboard()->text().toStdString());
    words.front() = program_folder() / "kernelscope";
    words.back() = path(words.back());
    const CapturedOutput ending = run_to_end({words}, {});
    EXPECT_TRUE(ending.status.succeeded()) << ending.output;
    return words.back();
  }
};

TEST_F(ExportDialog, ThePreviewFollowsEachFieldAndCancelPutsTheSettingsBack) {
  press(Qt::Key_E, Qt::ControlModifier);
  QImage preview = next_preview();
  for (const char* field :
       {"export_top", "export_ref_name", "export_cmp_name", "export_title", "export_font_size"}) {
    type(field, field == std::string("export_cmp_name") ? "7" : "12");
    preview = next_preview(preview);
  }
  choose("export_panel", "The heat map");
  preview = next_preview(preview);
  choose("export_preset", "Slide, 16:9");
  preview = next_preview(preview);
  EXPECT_NEAR(preview.width() * 9.0 / 16, preview.height(), 1);
  EXPECT_EQ(
      diff_settings(),
      (ViewSettings{
          .title = "12", .ref_name = "12", .cmp_name = "7", .font_size = 14, .top = 12, .panel = "heat"}));
  click("cancel");
  EXPECT_EQ(diff_settings(), ViewSettings());
}

TEST_F(ExportDialog, AColourIsChosenByItsNameInTheLegend) {
  press(Qt::Key_E, Qt::ControlModifier);
  QMenu* menu = find<QPushButton>("export_colors").menu();
  emit menu->aboutToShow();
  ASSERT_EQ(menu->actions().at(1)->text(), "faster");
  menu->actions().at(1)->trigger();
  auto* picker = window().findChild<QColorDialog*>();
  picker->setCurrentColor(QColor(0x123456));
  picker->accept();
  EXPECT_EQ(diff_settings().colors, "faster=#123456");
}

TEST_F(ExportDialog, TheCopiedCommandWritesTheSameFile) {
  type("filter", "-T=I8");
  press(Qt::Key_Return);
  type("diff_margin", "3%");
  press(Qt::Key_Return);
  window().session().document().set_settings("diff", [&] {
    ViewSettings settings = diff_settings();
    settings.axis = "Gone";
    settings.zoom = "rows.x=-1.5:20";
    return settings;
  }());
  for (const char* button : {"to_file", "to_command"}) {
    press(Qt::Key_E, Qt::ControlModifier);
    type("export_title", "--it's $(slow); \"very\"");
    type("export_top", "5");
    type("export_ref_name", "main");
    choose("export_preset", "Slide, 16:9");
    choose("export_theme", "Dark");
    choose("export_format", "SVG drawing");
    click(button);
    if (button != std::string("to_file")) continue;
    choose_path(path("window.svg"));
    wait_until([&] { return exists(path("window.svg")); }, "the picture");
  }
  const std::string picture = read_file(run_copied_command());
  EXPECT_THAT(picture, HasSubstr("$(slow);"));
  EXPECT_TRUE(picture == read_file(path("window.svg")));
}

TEST_F(ExportDialog, TheCommandForPastedTextSaysWhichFileToSave) {
  paste(nvbench_table_text());
  wait_until([&] { return title().starts_with("Pasted"); }, "the paste");
  window().findChild<QAction*>("action_copy_command")->trigger();
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              testing::StartsWith("kernelscope export Pasted-text.kscope "));
  EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr("reads Pasted-text.kscope"));
}

TEST_F(ExportDialog, AppliedSettingsAreSavedAndOneClickShowsTheWholeChartAgain) {
  press(Qt::Key_E, Qt::ControlModifier);
  type("export_title", "Scan");
  type("export_top", "3");
  click("keep_settings");
  press(Qt::Key_S, Qt::ControlModifier);
  wait_until([&] { return read_store(path("it's a diff.kscope")).views["diff"].top == 3; }, "the save");
  start_window();
  open_file(path("it's a diff.kscope"));
  EXPECT_EQ(find("diff_chart").accessibleName(), "Scan");
  click("show_whole_chart");
  EXPECT_EQ(diff_settings(), ViewSettings{.title = "Scan"});
  EXPECT_FALSE(visible("show_whole_chart"));
}

TEST_F(ExportDialog, TheWindowsShortcutsWorkFromATextField) {
  // A text field claims Ctrl+Shift+A on every platform, as it does Ctrl+E on X11.
  window().session().document().select({.measurements = {MeasurementId{0}}});
  type("diff_margin", "2%");
  press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_THAT(window().session().document().selection().measurements, ElementsAre());
  type("filter", "scan");
  press(Qt::Key_E, Qt::ControlModifier);
  EXPECT_TRUE(visible("export_preview"));
}

}  // namespace
}  // namespace ks::test
