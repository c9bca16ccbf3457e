#include "model/base/platform.h"
#include "model/edits/compose/name_changes.h"
#include "model/edits/recipe.h"
#include "model/edits/weights/weight_edits.h"
#include "model/io/model/model_format.h"
#include "tests/model/edits/edit_checks.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"

#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QTimer>

namespace lapidary::test {
namespace {

Model makeExportedModel(const std::string& input, unsigned seed)
{
    return parseModel(std::format("g (float[900] {0}) => (float[900] y) {{ y = Add({0}, w) }}", input),
                      {makeRandomTensor("w", {900}, seed)});
}

void applyRename(const WindowDriver& driver, const std::string& from, const std::string& to)
{
    driver.document().apply(RenameValues{{{from, to}}});
    driver.waitUntilIdle();
}

QString getJournalDirectory()
{
    return QStandardPaths::writableLocation(QStandardPaths::StateLocation) + "/journals";
}

/// Copies the journal to simulate a killed process, whose journal exists but is not locked.
void simulateCrash(const WindowDriver& driver)
{
    QTRY_VERIFY(driver.window.findChild<Journal*>()->isUpToDate());
    for (const QString& file : listFilesRecursively(getJournalDirectory()).filter("/"))
        writeFile(getJournalDirectory() + "/crashed/" + file.section(u'/', 1),
                  readFile(getJournalDirectory() + u'/' + file));
}

ModelPage& restoreSession(WindowDriver& driver)
{
    driver.click("Restore");
    auto& page = *qobject_cast<ModelPage*>(driver.window.currentPage());
    if (!QTest::qWaitFor([&] { return page.isIdle() && page.document(); }))
        throwError(DiagnosticCode::InternalError, "it was not restored");
    return page;
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { writeFile("other.onnx", getModelBytes(makeBranchingModel())); }
    void cleanup()
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QTRY_COMPARE(listFilesRecursively(getJournalDirectory()), QStringList());
    }

    void restoreRecoversUnsavedEdits()
    {
        std::string edited;
        {
            const WindowDriver driver(writeFile("a.onnx", getModelBytes(makeExportedModel("x", 1))));
            applyRename(driver, "x", "saved");
            driver.trigger("Save");
            applyRename(driver, "saved", "image");
            applyRename(driver, "y", "scores");
            QTRY_VERIFY(driver.window.findChild<Journal*>()->isUpToDate());
            QVERIFY(RecoverableJournal::findAll().empty()); // the owning process is still running
            simulateCrash(driver);
            edited = getModelBytes(driver.document().current());
        }
        WindowDriver restarted("other.onnx");
        restarted.window.showRestoreBanner(RecoverableJournal::findAll());
        restarted.waitUntilIdle();
        QVERIFY(restarted.getBannerText().contains("a.onnx"));
        const ModelPage& page = restoreSession(restarted);
        QCOMPARE(getModelBytes(page.document()->current()), edited);
        QCOMPARE(page.document()->steps().size(), 3U);
        QVERIFY(page.isWindowModified());
    }

    void restoreReadsStoredFormat1Journal()
    {
        const QString path =
            QFileInfo(
                writeFile("stored.onnx", getModelBytes(parseModel(
                                             "g (float[1,900] x) => (float[1,900] y) { i = Identity(x) y = Neg(i) }"))))
                .absoluteFilePath();
        const platform::FileIdentity identity = platform::getFileIdentity(path).value();
        QString journal = QString::fromStdString(readFile(getSourcePath("tests/data/journal_format_1.json")));
        journal.replace("@MODEL@", path)
            .replace("@STAMP@", QStringLiteral("%1 bytes at %2").arg(identity.size).arg(identity.modified));
        writeFile(getJournalDirectory() + "/crashed/journal.json", journal.toStdString());

        WindowDriver restarted("other.onnx");
        restarted.window.showRestoreBanner(RecoverableJournal::findAll());
        restarted.waitUntilIdle();
        const Model restored = restoreSession(restarted).document()->current();
        QCOMPARE(formatModelInterface(restored), "image float32[2×900] -> y float32[1×2×900]");
        QCOMPARE(formatOperatorSequence(restored), "Neg Unsqueeze");
    }

    void restoreRecoversUndoBeforeSavePoint()
    {
        {
            const WindowDriver driver(writeFile("b.onnx", getModelBytes(makeExportedModel("x", 1))));
            applyRename(driver, "x", "saved");
            driver.trigger("Save");
            driver.trigger("Undo");
            simulateCrash(driver);
        }
        WindowDriver restarted("other.onnx");
        restarted.window.showRestoreBanner(RecoverableJournal::findAll());
        restarted.waitUntilIdle();
        const ModelPage& page = restoreSession(restarted);
        QTRY_VERIFY(!QFileInfo::exists(getJournalDirectory() + "/crashed"));
        QCOMPARE(getModelBytes(page.document()->current()), getModelBytes(makeExportedModel("x", 1)));
        QVERIFY(page.isWindowModified());

        Document& document = *page.document();
        document.apply(RenameValues{{{"y", "scores"}}});
        QTRY_VERIFY(!document.isBusy());
        writeRecipe({document.getEditsBetween(0, document.undoStack().index())}, "recovered.json");
        QCOMPARE(
            getModelBytes(getValueOrThrow(replayRecipe(readRecipe("recovered.json"), makeExportedModel("x", 1))).model),
            getModelBytes(document.current()));
    }

    void saveDuringInferenceAsksAboutErrors()
    {
        const WindowDriver driver(writeFile(
            "broken.onnx", getModelBytes(parseModel("g (float[2] x, float[3] z) => (float[2] y) { y = Add(x, z) }"))));
        const std::string saved = readFile("broken.onnx");
        applyRename(driver, "x", "image");
        driver.document().undoStack().undo();
        driver.document().undoStack().redo();
        QVERIFY(driver.document().isChecking());
        QString question;
        QTimer dismissTimer;
        connect(&dismissTimer, &QTimer::timeout, this, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
                box && box->icon() == QMessageBox::Warning) {
                question = box->text();
                box->reject();
            }
        });
        dismissTimer.start(10);
        driver.page().getMenuActions(Page::Menu::File).front()->trigger();
        driver.waitUntilIdle();
        QVERIFY(question.contains("has errors"));
        QCOMPARE(readFile("broken.onnx"), saved);
    }

    void restoreReadsJournalVersion1()
    {
        const QString model =
            QFileInfo(writeFile("c.onnx", getModelBytes(makeExportedModel("x", 1)))).absoluteFilePath();
        writeFile(getJournalDirectory() + "/old/journal.json",
                  QString(R"({"lapidary_journal": 1, "model": "%1", "files": {"%1": "1 bytes at 1"},
            "steps": [{"edit": "rename", "names": [{"from": "x", "to": "image"}]}]})")
                      .arg(model)
                      .toStdString());
        WindowDriver restarted("other.onnx");
        restarted.window.showRestoreBanner(RecoverableJournal::findAll());
        restarted.waitUntilIdle();
        QVERIFY(restarted.getBannerText().contains("has changed since"));
        QCOMPARE(getModelBytes(restoreSession(restarted).document()->current()),
                 getModelBytes(makeExportedModel("image", 1)));
    }

    void reloadReplaysEditsAtomically()
    {
        const WindowDriver driver(writeFile("d.onnx", getModelBytes(makeExportedModel("x", 1))));
        applyRename(driver, "x", "image");
        writeFile("d.onnx", getModelBytes(makeExportedModel("x", 2)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        driver.click("Reload and Replay Edits");
        QCOMPARE(getModelBytes(driver.document().current()), getModelBytes(makeExportedModel("image", 2)));

        writeFile("d.onnx", getModelBytes(makeExportedModel("other", 3)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        driver.click("Reload and Replay Edits");
        QVERIFY(driver.getBannerText().contains("Step 1 of 1"));
        QCOMPARE(driver.document().current().graph().input(0).name(), "image");
    }

    void reloadClosesOpenEditor()
    {
        WindowDriver driver(writeFile("g.onnx", getModelBytes(makeExportedModel("x", 1))));
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        writeFile("g.onnx", getModelBytes(makeExportedModel("other", 2)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        driver.trigger("Edit Input Shape");
        QTest::keyClicks(QApplication::focusWidget(), "N");
        driver.click("Reload");
        QCOMPARE(driver.document().current().graph().input(0).name(), "other");
    }

    void saveRecreatesDeletedFile()
    {
        const WindowDriver driver(writeFile("e.onnx", getModelBytes(makeExportedModel("x", 1))));
        QVERIFY(QFile::remove("e.onnx"));
        QTRY_VERIFY(driver.getBannerText().contains("deleted"));
        driver.trigger("Save");
        QCOMPARE(readFile("e.onnx"), getModelBytes(makeExportedModel("x", 1)));
    }

    void locateDataFixesMissingDataFile()
    {
        VERIFY_OK(saveModel(makeExportedModel("x", 1), "f.onnx", {SaveOptions::Storage::OneFile}));
        QVERIFY(QDir().mkdir("elsewhere") && QFile::rename("f.onnx.data", "elsewhere/weights.bin"));
        const WindowDriver driver("f.onnx");
        QVERIFY(driver.getBannerText().contains("f.onnx.data"));
        QVERIFY(getRowTexts(driver.find<QTreeView>("Problems")).value(0).contains("missing"));
        VERIFY_ERROR(applyEdit(Edit(LocateData{writeFile("short.bin", "x")}), driver.document().current()),
                     TruncatedFile);

        driver.document().apply(LocateData{"elsewhere/weights.bin"});
        driver.waitUntilIdle();
        driver.trigger("Save");
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel("f.onnx"))), getModelBytes(makeExportedModel("x", 1)));
    }

    void reloadBlocksUserInput()
    {
        const WindowDriver driver(writeFile("h.onnx", getModelBytes(makeExportedModel("x", 1))));
        writeFile("h.onnx", getModelBytes(makeExportedModel("other", 2)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        for (QPushButton* button : driver.window.findChildren<QPushButton*>()) {
            if (button->text() == "Reload")
                button->click();
        }
        QVERIFY(QApplication::activeModalWidget());
        driver.waitUntilIdle();
        QVERIFY(!QApplication::activeModalWidget());
    }

    void reloadDoesNotReplayEditsAfterSaveAs()
    {
        const WindowDriver driver(writeFile("i.onnx", getModelBytes(makeExportedModel("x", 1))));
        applyRename(driver, "x", "image");
        driver.document().save("fixed.onnx", {});
        driver.waitUntilIdle();
        writeFile("i.onnx", getModelBytes(makeExportedModel("x", 2)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        VERIFY_ERROR(catchErrors([&] { driver.click("Reload and Replay Edits"); }), InternalError);
        driver.click("Reload");
        QCOMPARE(getModelBytes(driver.document().current()), getModelBytes(makeExportedModel("image", 1)));
    }

    void queuedSaveConfirmsOverwriteOfChangedFile()
    {
        const WindowDriver driver(writeFile("j.onnx", getModelBytes(makeExportedModel("x", 1))));
        QVERIFY(QFile::remove("j.onnx"));
        writeFile("j.onnx", getModelBytes(makeExportedModel("other", 2)));
        driver.document().apply(RenameValues{{{"x", "image"}}});
        answerNextMessageBox("Cancel");
        driver.trigger("Save");
        QCOMPARE(readFile("j.onnx"), getModelBytes(makeExportedModel("other", 2)));
    }

    void reloadPreservesRunInputs()
    {
        const WindowDriver driver(writeFile("k.onnx", getModelBytes(makeExportedModel("x", 1))));
        driver.trigger("Profile");
        typeInCell(driver.find<QTreeView>("Inputs of the run"), "x", 2, "7");
        writeFile("k.onnx", getModelBytes(makeExportedModel("x", 2)));
        QTRY_VERIFY(driver.getBannerText().contains("has changed on disk"));
        driver.click("Reload");
        driver.trigger("Profile");
        QVERIFY(getRowTexts(driver.find<QTreeView>("Inputs of the run")).contains("x |  | 7"));
    }
};

const bool recoverySuite = addSuite<RecoveryTest>();

} // namespace lapidary::test

#include "recovery_test.moc"
