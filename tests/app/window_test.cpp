#include "app/window/main_window.h"
#include "model/edits/recipe.h"
#include "model/edits/weights/weight_edits.h"
#include "model/io/model/model_format.h"
#include "model/ir/graph/references.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"
#include "views/browse/search_panel.h"
#include "views/common/banner.h"
#include "views/compare/compare_page.h"
#include "views/compare/side_by_side.h"
#include "views/graph/graph_panel.h"
#include "views/interface/interface_model.h"
#include "views/model_page/model_saver.h"
#include "views/run/run_panel.h"
#include "views/tensor/tensor_page.h"

#include <QAbstractItemModelTester>
#include <QImage>
#include <QMimeData>
#include <QRadioButton>
#include <QSettings>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTabBar>
#include <QTableView>
#include <QTextBrowser>
#include <QTextDocumentFragment>
#include <QTimer>

namespace lapidary::test {
namespace {

QString writeClassifier(const QString& path)
{
    return writeFile(path,
                     getModelBytes(parseModel(R"(g (float[1,3,4,4] x) => (float[1,6] y) <int64[2] flat = {1, 48}> {
        [act] r = Relu(x) [flatten] f = Reshape(r, flat) [head] y = MatMul(f, weight) })",
                                              {makeRandomTensor("weight", {48, 6})})));
}

void setInterfaceCell(const WindowDriver& driver, const QString& row, int column, const QString& text)
{
    typeInCell(driver.find<QTreeView>("Inputs and outputs"), row, column, text);
    driver.waitUntilIdle();
}

QString formatFirstInputShape(const Model& model)
{
    return formatShape(convertTypeFromProto(model.graph().input(0).type()).shape);
}

QStringList getRunResults(const WindowDriver& driver)
{
    return getRowTexts(driver.find<QTreeView>("Results of the run"));
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void openEditUndoSaveAndReopen()
    {
        const WindowDriver driver(writeClassifier("job.onnx"));
        const QAbstractItemModelTester tester(driver.find<QTreeView>("Inputs and outputs").model());
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "Nx3x4x4");
        QVERIFY(driver.window.isWindowModified());
        QVERIFY(!getRowTexts(driver.find<QTreeView>("Changes")).filter("1×48 | N×48").isEmpty());

        setInterfaceCell(driver, "y", InterfaceModel::NameColumn, "scores");
        driver.trigger("Undo");
        QCOMPARE(driver.document().current().graph().output(0).name(), "y");
        driver.trigger("Redo");
        driver.trigger("Save");
        QVERIFY(!driver.window.isWindowModified());

        const WindowDriver reopened("job.onnx");
        QCOMPARE(formatFirstInputShape(reopened.document().current()), "N×3×4×4");
        QCOMPARE(reopened.document().current().graph().output(0).name(), "scores");
    }

    void rejectedEditSelectsNodeAndCanBeForced()
    {
        const WindowDriver driver(writeClassifier("rejected.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "1,3,8,8");
        QVERIFY(driver.getBannerText().contains("`weight`"));
        QCOMPARE(driver.index().node(driver.getSelectedItem().node).proto->name(), "head");
        QVERIFY(!driver.window.isWindowModified());
        driver.click("Apply Anyway");
        QCOMPARE(formatFirstInputShape(driver.document().current()), "1×3×8×8");
    }

    void ambiguousConstantsAreListedAndAccepted()
    {
        const WindowDriver driver(
            writeFile("boxes.onnx", getModelBytes(parseModel("g (float[1,20] x) => (float[1,20] y) <float size = {20}> "
                                                             "{ [scale] a = Mul(x, size) [clip] y = Min(a, size) }"))));
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "1,50");
        QVERIFY(!driver.window.isWindowModified());
        QTRY_COMPARE(driver.window.findChildren<QRadioButton*>().size(), 4);
        driver.find<QRadioButton>("Keep clip").click();
        driver.click("Accept All");
        const QJsonObject step = driver.document().steps().back().edit->toJson();
        QCOMPARE(step["follow"].toArray(), QJsonArray{"scale"});
        QCOMPARE(step["keep"].toArray(), QJsonArray{"clip"});
        QCOMPARE(formatFirstInputShape(driver.document().current()), "1×50");
    }

    void pendingChangesArePreviewedAndAppliedAsOneStep()
    {
        const WindowDriver driver(writeFile(
            "two.onnx", getModelBytes(parseModel("g (float[2] a, float[2] b) => (float[2] y) { y = Add(a, b) }"))));
        driver.click("Hold changes");
        setInterfaceCell(driver, "a", InterfaceModel::ShapeColumn, "5");
        setInterfaceCell(driver, "b", InterfaceModel::ShapeColumn, "5");
        QTRY_VERIFY(driver.window.findChild<SideBySide*>()->isVisible());
        QCOMPARE(driver.document().steps().size(), 1U);
        driver.click("Apply");
        QCOMPARE(driver.document().steps().size(), 2U);
        QCOMPARE(formatFirstInputShape(driver.document().current()), "5");
    }

    void closeConfirmsUnsavedChanges()
    {
        WindowDriver driver(writeClassifier("closing.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::NameColumn, "image");
        answerNextMessageBox("Cancel");
        QVERIFY(!driver.window.close());
        answerNextMessageBox("Save");
        QVERIFY(driver.window.close());
        QCOMPARE(getValueOrThrow(loadModel("closing.onnx")).graph().input(0).name(), "image");
    }

    void saveAsAppliesFormatAndStorage()
    {
        const WindowDriver driver(writeClassifier("as/m.onnx"));
        QTimer::singleShot(0, &driver.window, [&] {
            auto* dialog = driver.window.findChild<SaveDialog*>();
            driver.find<QLineEdit>("File").setText("copy.txtpb");
            dialog->findChildren<QComboBox*>().back()->setCurrentText("External, in one data file");
            dialog->accept();
        });
        driver.trigger("Save As");
        QCOMPARE(listFilesRecursively("as"), QStringList({"copy.txtpb", "copy.txtpb.data", "m.onnx"}));
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel("as/copy.txtpb"))), readFile("as/m.onnx"));
    }

    void openInvalidModelShowsDiagnostics()
    {
        const WindowDriver driver(writeFile(
            "broken.onnx", getModelBytes(parseModel("g (float[2] x) => (float[2] y) { y = Add(x, nowhere) }"))));
        const QTreeView& diagnostics = driver.find<QTreeView>("Problems");
        QVERIFY(diagnostics.isVisible());
        QVERIFY(getRowTexts(diagnostics).value(0).contains("nowhere"));
    }

    void namesAreEscapedInWindowAndTerminal()
    {
        const QString name = "<img src=x><b>n</b>&amp;";
        onnx::ModelProto proto = parseProto("g (float[2] x) => (float[2] y) { y = Add(x, nowhere) }");
        proto.mutable_graph()->mutable_node(0)->set_name(name.toStdString());
        proto.set_producer_name("\x1b[2Jgone");
        const WindowDriver driver(writeFile("names.onnx", proto.SerializeAsString()));
        driver.page().workspace()->selection().select(Item::fromNode(0));
        QTRY_VERIFY(driver.find<QTextBrowser>("Inspector").toPlainText().remove(u'\u200b').contains(name));
        const QString toolTip =
            driver.find<QTreeView>("Problems").model()->index(0, 0).data(Qt::ToolTipRole).toString();
        QVERIFY(QTextDocumentFragment::fromHtml(toolTip).toPlainText().contains(name));
        const QString printed = runCli({"info", "names.onnx"}).output;
        QVERIFY(printed.contains("gone") && !printed.contains(u'\x1b'));
    }

    void dropOpensOneModelAndComparesTwo()
    {
        MainWindow window;
        window.show();
        dropFiles(window, {writeClassifier("a.onnx")});
        QVERIFY(qobject_cast<ModelPage*>(window.currentPage()));
        dropFiles(window, {"a.onnx", writeClassifier("b.onnx")});
        QVERIFY(qobject_cast<ComparePage*>(window.currentPage()));
        QTRY_VERIFY(window.currentPage()->isIdle());
        window.currentPage()->getMenuActions(Page::Menu::Tools).front()->trigger();
        QTRY_VERIFY(window.currentPage()->findChild<Banner*>()->message().contains("equal"));
    }

    void dropImageRunsModelAndIntermediateValueOpens()
    {
        const WindowDriver driver(writeClassifier("photo.onnx"));
        QImage image(9, 7, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save("red.png"));
        dropFiles(driver.page().workspace()->graph(), {"red.png"});
        driver.waitUntilIdle();
        QCOMPARE(getRunResults(driver), QStringList("y | float32 1×6"));
        QVERIFY(getRowTexts(driver.find<QTreeView>("Inputs of the run")).value(0).endsWith("red.png"));

        driver.page().workspace()->selection().select(Item::fromNode(0));
        driver.trigger("Run to the Selected Value");
        QVERIFY(qobject_cast<TensorPage*>(driver.window.currentPage()));
        QCOMPARE(driver.window.currentPage()->windowTitle(), "r");
    }

    void verifyPromptsForDimensionsOnce()
    {
        const WindowDriver driver(writeClassifier("verify.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "N,3,4,4");
        driver.trigger("Verify");
        driver.click("Verify");
        driver.find<QSpinBox>("N").setValue(3);
        driver.click("Run");
        QVERIFY2(getRunResults(driver).value(0).startsWith("y | equal"),
                 qPrintable(getRunResults(driver).join("") + driver.getBannerText()));

        driver.trigger("Show Real Shapes");
        QVERIFY(!QApplication::activeModalWidget());
        QCOMPARE(driver.page().workspace()->graph().view().scene().highlights.label(driver.index().find("f")), "3×48");
        driver.trigger("Profile");
        QCOMPARE(getRunResults(driver).size(), 2); // one row by operator and one by node
    }

    void verifyOffersFirstDifferenceWithoutMovingSelection()
    {
        const WindowDriver driver(writeClassifier("moved.onnx"));
        driver.document().apply(ReplaceWeight{.weight = "weight", .value = "1"});
        driver.waitUntilIdle();
        driver.page().workspace()->selection().select(Item::fromNode(0));
        driver.trigger("Verify");
        driver.click("Verify");
        QCOMPARE(driver.getSelectedItem().node, 0);
        driver.click("Show the Node");
        QCOMPARE(driver.getSelectedItem().node, 2);
    }

    void droppedRecipeIsAppliedAndSizeFollows()
    {
        WindowDriver driver(writeClassifier("recipe_target.onnx"));
        writeRecipe({{RenameValues{{{"y", "scores"}}}}}, "edits.json");
        dropFiles(driver.window, {QDir().absoluteFilePath("edits.json")});
        QTRY_VERIFY(QApplication::activeModalWidget());
        driver.click("Apply");
        QVERIFY(driver.index().find("scores") != noId);
        QCOMPARE(driver.document().getEstimatedFileSize() / 100,
                 getModelBytes(driver.document().current()).size() / 100);
    }

    void searchMovesSideBySideGraphs()
    {
        const WindowDriver driver(writeClassifier("sides.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "N,3,4,4");
        driver.trigger("Graphs Side by Side");
        QTest::keyClicks(&driver.find<QLineEdit>("Search"), "head");
        QTest::keyClick(&driver.find<QLineEdit>("Search"), Qt::Key_Return);
        QTRY_COMPARE(driver.find<GraphView>("Graph before").getSelectedLocation().item.node, 2);
        QCOMPARE(driver.find<GraphView>("Graph after").getSelectedLocation().item.node, driver.getSelectedItem().node);
    }

    void pickInSideBySideSelectsItemOfCurrentModel()
    {
        const WindowDriver driver(writeClassifier("picks.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "N,3,4,4");
        driver.trigger("Graphs Side by Side");
        auto& after = driver.find<GraphView>("Graph after");
        QTRY_VERIFY(after.isVisible() && after.groupTree() && after.isIdle());
        const GraphLayout& layout = *after.scene().picture;
        const QPointF offset = layout.boxes[layout.findNodeBox(0, {})].rect.center() - after.camera().center;
        QTest::mouseClick(&after, Qt::LeftButton, {}, after.rect().center() + (offset * after.camera().zoom).toPoint());
        QCOMPARE(driver.getSelectedItem().node, 0);
    }

    void tabsOfSameNameShowTheirDirectories()
    {
        WindowDriver driver(writeClassifier("first/run/same.onnx"));
        driver.window.openFile(writeClassifier("second/run/same.onnx"));
        QCOMPARE(driver.find<QTabBar>("Open files").tabText(0), "same.onnx (first)");
        QCOMPARE(driver.find<QTabBar>("Open files").tabText(1), "same.onnx (second)");
    }

    void weightPageFollowsReloadedModel()
    {
        const WindowDriver driver(writeClassifier("reloaded.onnx"));
        emit driver.page().workspace()->graph().tensorRequested(driver.index().find("weight"));
        const Page* weightPage = driver.window.currentPage();
        driver.window.findChild<PageTabs*>()->setCurrentWidget(&driver.page());
        QFile::remove("reloaded.onnx");
        writeClassifier("reloaded.onnx");
        QTRY_VERIFY(driver.getBannerText().contains("has changed"));
        driver.click("Reload");
        driver.document().apply(RenameValues{{{"weight", "kernel"}}});
        QTRY_COMPARE(weightPage->windowTitle(), "kernel");
    }

    void storedLanguageAppliesAtStart()
    {
        QSettings().setValue("language", "ja");
        QSettings().sync();
        const QByteArray settings = QFileInfo(QFileInfo(QSettings().fileName()).path()).path().toUtf8();
        const auto restore = qScopeGuard([previous = qgetenv("XDG_CONFIG_HOME")] {
            qputenv("XDG_CONFIG_HOME", previous);
            QSettings().remove("language");
        });
        qputenv("XDG_CONFIG_HOME", settings);
        QVERIFY(runProgram("lapidary", {"--help"}).output.contains("モデル"));
    }

    void findFirstNanSelectsNanOrFailingNode()
    {
        const WindowDriver driver(
            writeFile("nan.onnx", getModelBytes(parseModel(R"(g (float[2] x, int64[1] i) => (float[1] y) {
            a = Neg(x) b = Sqrt(a) y = Gather(b, i) })"))));
        driver.trigger("Find the First NaN");
        auto& inputs = driver.find<QTreeView>("Inputs of the run");
        typeInCell(inputs, "x", 2, "1, 2");
        driver.trigger("Find the First NaN");
        QCOMPARE(driver.getSelectedItem(), Item::fromNode(1));
        typeInCell(inputs, "i", 2, "7");
        driver.trigger("Find the First NaN");
        QCOMPARE(driver.getSelectedItem(), Item::fromNode(2));
        QVERIFY(driver.getBannerText().contains("Gather"));
    }

    void runToLoopValueShowsEveryIteration()
    {
        const WindowDriver driver(
            writeFile("loop.onnx", getModelBytes(parseModel(R"(g (float[2] x) => (float[2] y) <int64 n = {3}> {
        y = Loop(n, , x) <body = b (int64 i, bool go, float[2] v) => (bool on, float[2] next) {
            on = Identity(go) half = Relu(v) next = Neg(half) }> })"))));
        driver.page().workspace()->selection().select(Item::fromValue(findValue(driver.index(), "half")));
        driver.trigger("Run to the Selected Value");
        QCOMPARE(driver.window.currentPage()->windowTitle(), "half");
        QTRY_COMPARE(getRowTexts(driver.find<QAbstractItemView>("Tensors")).filter("half").size(), 3);
    }

    void inputDuringVerificationIsPreserved()
    {
        const WindowDriver driver(writeClassifier("typing.onnx"));
        auto& ports = driver.find<QTreeView>("Inputs and outputs");
        typeInCell(ports, "x", InterfaceModel::ShapeColumn, "N,3,4,4");
        QVERIFY(QTest::qWaitFor([&] { return driver.document().isBusy(); }));
        QVERIFY(ports.model()->setData(ports.model()->index(3, InterfaceModel::NameColumn), "scores"));
        driver.waitUntilIdle();
        driver.click("Apply");
        QCOMPARE(driver.document().current().graph().output(0).name(), "scores");
        QCOMPARE(formatFirstInputShape(driver.document().current()), "N×3×4×4");
    }

    void runPanelTracksRenameAndDefaultsToOriginalSize()
    {
        const WindowDriver driver(
            writeFile("follow.onnx",
                      getModelBytes(parseModel("g (float[1,12] x, float[1] k) => (float[1,12] y) { y = Mul(x, k) }"))));
        driver.trigger("Run");
        driver.trigger("Profile");
        auto& inputs = driver.find<QTreeView>("Inputs of the run");
        typeInCell(inputs, "k", 2, "7");
        setInterfaceCell(driver, "k", InterfaceModel::NameColumn, "gain");
        setInterfaceCell(driver, "x", InterfaceModel::ShapeColumn, "1,T");
        QVERIFY(driver.getBannerText().contains("runs at a new size"));
        driver.trigger("Profile");
        QCOMPARE(driver.find<QSpinBox>("T").value(), 12);
        QVERIFY(getRowTexts(inputs).contains("gain |  | 7"));
    }

    void historyJumpEmitsOneModelChange()
    {
        const WindowDriver driver(writeClassifier("jump.onnx"));
        setInterfaceCell(driver, "x", InterfaceModel::NameColumn, "a");
        setInterfaceCell(driver, "a", InterfaceModel::NameColumn, "b");
        const QSignalSpy changes(&driver.document(), &Document::modelChanged);
        driver.document().undoStack().setIndex(0);
        QCOMPARE(changes.size(), 1);
        QCOMPARE(driver.document().current().graph().input(0).name(), "x");
    }

    void activateChangedWeightOpensDifferencePage()
    {
        const auto writeSeededModel = [](const QString& path, unsigned seed) {
            return writeFile(path, getModelBytes(parseModel("g (float[4] x) => (float[4] y) { y = Mul(x, w) }",
                                                            {makeRandomTensor("w", {4}, seed)})));
        };
        MainWindow window;
        window.show();
        dropFiles(window, {writeSeededModel("old.onnx", 1), writeSeededModel("new.onnx", 2)});
        QTRY_VERIFY(window.currentPage()->isIdle());
        auto* changes = window.currentPage()->findChild<QTreeView*>();
        writeSeededModel("new.onnx", 1);
        QTRY_COMPARE(changes->model()->rowCount(), 0);
        writeSeededModel("new.onnx", 3);
        QTRY_COMPARE(changes->model()->rowCount(), 1);
        emit changes->activated(changes->model()->index(0, 0));
        QCOMPARE(window.currentPage()->windowTitle(), "w");
        QTRY_COMPARE(window.currentPage()->findChildren<QTableView*>().size(), 3);
    }

    void dropAssignsFileToTargetInputRow()
    {
        const WindowDriver driver(writeFile(
            "rows.onnx", getModelBytes(parseModel("g (float[2] a, float[2] b) => (float[2] y) { y = Add(a, b) }"))));
        driver.trigger("Profile");
        auto& inputs = driver.find<QTreeView>("Inputs of the run");
        QWidget& panel = driver.page().workspace()->runPanel();
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(QFileInfo(writeFile("b.csv", "1,2\n")).absoluteFilePath())});
        QDropEvent drop(inputs.viewport()->mapTo(&panel, inputs.visualRect(inputs.model()->index(1, 0)).center()),
                        Qt::CopyAction, &files, Qt::LeftButton, {});
        static_cast<QObject&>(panel).event(&drop);
        QVERIFY(getRowTexts(inputs).contains("b |  | b.csv"));
    }

    void closePageDisablesItsActions()
    {
        const WindowDriver driver(writeClassifier("gone.onnx"));
        const QList<QAction*> commands = driver.page().getMenuActions(Page::Menu::File);
        QVERIFY(driver.window.findChild<PageTabs*>()->closePage(&driver.page()));
        QVERIFY(std::ranges::none_of(commands.first(2), &QAction::isEnabled));
    }
};

const bool windowSuite = addSuite<WindowTest>();

} // namespace lapidary::test

#include "window_test.moc"
