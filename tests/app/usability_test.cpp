#include "app/window/preferences.h"
#include "model/base/startup.h"
#include "model/io/model/model_format.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/windows.h"
#include "views/interface/interface_panel.h"
#include "views/model_page/workspace.h"

#include <QAccessible>
#include <QDialog>
#include <QLabel>
#include <QMenuBar>
#include <QTimer>

namespace lapidary::test {
namespace {

void pressKeys(const WindowDriver& driver, const QKeySequence& keys)
{
    QTest::keySequence(QApplication::focusWidget(), keys);
    driver.waitUntilIdle();
}

void type(const WindowDriver& driver, const QString& text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
    pressKeys(driver, Qt::Key_Return);
}

bool hasAccessibleName(const QWidget& widget)
{
    const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(const_cast<QWidget*>(&widget));
    return !widget.accessibleName().isEmpty() || !accessible->text(QAccessible::Name).isEmpty();
}

/// Returns the texts of the buttons and single-line labels that are narrower than their size hint.
QStringList findClippedTexts(const QWidget& dialog)
{
    QStringList texts;
    for (const QWidget* widget : dialog.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const bool isOneLine =
            label ? !label->wordWrap() : widget->inherits("QPushButton") || widget->inherits("QCheckBox");
        const QString text = widget->property("text").toString();
        if (widget->isVisible() && isOneLine && !text.isEmpty() && widget->width() < widget->sizeHint().width())
            texts << text;
    }
    return texts;
}

} // namespace

class UsabilityTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { writeFile("m.onnx", getModelBytes(makeBranchingModel())); }

    void reshapeAndSaveWorkWithKeyboardOnly()
    {
        WindowDriver driver(writeFile("keys.onnx", getModelBytes(makeBranchingModel())));
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        pressKeys(driver, Qt::CTRL | Qt::Key_F);
        type(driver, "Relu");
        pressKeys(driver, Qt::CTRL | Qt::Key_E);
        QVERIFY(driver.window.findChild<InterfacePanel*>()->isVisible());
        pressKeys(driver, Qt::Key_Escape);
        pressKeys(driver, Qt::Key_Down);
        pressKeys(driver, Qt::CTRL | Qt::Key_E);
        type(driver, "N,4");
        pressKeys(driver, Qt::CTRL | Qt::SHIFT | Qt::Key_P);
        QTRY_VERIFY(QApplication::activeWindow() != &driver.window);
        type(driver, "save");
        QTRY_VERIFY(!driver.window.isWindowModified());
        QCOMPARE(
            formatShape(convertTypeFromProto(getValueOrThrow(loadModel("keys.onnx")).graph().output(0).type()).shape),
            "N×4");
    }

    void menuMnemonicOverridesGraphShortcut()
    {
        WindowDriver driver("m.onnx");
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        QMenu menu(&driver.window);
        bool wasTriggered = false;
        menu.addAction("&Names", [&] { wasTriggered = true; });
        menu.popup({});
        QTest::keyClick(driver.window.windowHandle(), Qt::Key_N);
        QVERIFY(wasTriggered);
    }

    void shortcutsAreUnique()
    {
        const WindowDriver driver("m.onnx");
        QHash<QKeySequence, QAction*> owners;
        for (QAction* action : listEnabledActions(driver.window.menuBar()->actions())) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(owners.value(keys, action) == action, qPrintable(keys.toString() + " " + action->text()));
                owners[keys] = action;
            }
        }
        QCOMPARE_GT(owners.size(), 30);
    }

    void focusableWidgetsHaveAccessibleNames()
    {
        WindowDriver driver("m.onnx");
        driver.window.openFile(writeFile("t.csv", "1,2\n3,4\n"));
        driver.trigger("Convert Files");
        QStringList unnamedWidgets;
        for (const QWidget* widget : driver.window.findChildren<QWidget*>()) {
            const bool isSubcontrol = widget->window() != &driver.window || widget->focusProxy() ||
                                      widget->inherits("QTabBar") || widget->inherits("QScrollArea") ||
                                      widget->objectName().startsWith("qt_") || widget->parent()->inherits("QTabBar");
            if ((widget->focusPolicy() & Qt::TabFocus) && !isSubcontrol && !hasAccessibleName(*widget))
                unnamedWidgets << QString(widget->metaObject()->className()) + " in " +
                                      widget->parent()->metaObject()->className();
        }
        QVERIFY2(unnamedWidgets.isEmpty(), qPrintable(unnamedWidgets.join(", ")));
    }

    void windowFitsSmallScreenAndPersistsLayout()
    {
        const WindowDriver driver("m.onnx");
        driver.trigger("Run");
        QCOMPARE_LE(driver.window.minimumSizeHint().width(), 1280);
        QCOMPARE_LE(driver.window.minimumSizeHint().height(), 640);
        driver.trigger("Sidebar");
        const WindowDriver next("m.onnx");
        QVERIFY(!next.find<QTreeView>("Inputs and outputs").isVisible());
        next.trigger("Sidebar");
    }

    void languageMatchesSystemLocale()
    {
        for (const auto& [locale, language] : std::map<QString, QString>{
                 {"ja_JP", "ja"}, {"zh_CN", "zh_CN"}, {"zh_SG", "zh_CN"}, {"zh_TW", "en"}, {"de_DE", "en"}})
            QCOMPARE(findBestLanguage(QLocale(locale)), language);
    }

    void translationsApplyToMenusAndWorker()
    {
        const auto restore = qScopeGuard([] { setLanguage({}); });
        for (const auto& [language, file] : {std::pair("ja", "ファイル"), {"zh_CN", "文件"}}) {
            setLanguage(language);
            const WindowDriver driver(
                writeFile("misfit.onnx",
                          getModelBytes(parseModel("g (float[2] a, float[3] b) => (float[2] y) { y = Add(a, b) }"))));
            QVERIFY(driver.window.menuBar()->actions().front()->text().startsWith(file));
            const QString diagnostic = driver.document().shapes()->diagnostics.at(0).message;
            QVERIFY2(!diagnostic.contains(QRegularExpression("[a-z]+ [a-z]+")), qPrintable(diagnostic));
        }
    }

    void dialogTextIsNotClippedInAnyLanguage()
    {
        const auto restore = qScopeGuard([] { setLanguage({}); });
        for (const char* language : {"en", "ja", "zh_CN"}) {
            setLanguage(language);
            const WindowDriver driver(writeFile(
                "dialogs.onnx", getModelBytes(parseModel(
                                    "g (float[1,3,4,4] x) => (float[1,3,4,4] y) { m = Mul(x, w) y = LeakyRelu(m) }",
                                    {makeRandomTensor("w", {4})}))));
            QStringList clipped;
            QSet<QString> seen;
            QTimer dialogTimer; // some dialogs run their own event loop
            dialogTimer.callOnTimeout([&] {
                for (QDialog* dialog : driver.window.findChildren<QDialog*>()) {
                    if (!dialog->isVisible())
                        continue;
                    if (!dialog->inherits("QFileDialog"))
                        clipped << findClippedTexts(*dialog);
                    dialog->reject();
                }
            });
            dialogTimer.start(20);
            for (const Item item : {Item::fromNode(1), Item::fromValue(driver.index().find("w")),
                                    Item::fromValue(driver.index().find("x"))}) {
                driver.page().workspace()->selection().select(item);
                for (QAction* action : listEnabledActions(driver.window.menuBar()->actions())) {
                    if (!action->text().endsWith(u'…') || !action->isEnabled() || seen.contains(action->text()))
                        continue;
                    seen << action->text();
                    action->trigger();
                    driver.window.findChild<QTabWidget*>()->setCurrentWidget(&driver.page());
                    QTRY_VERIFY(std::ranges::none_of(driver.window.findChildren<QDialog*>(), &QWidget::isVisible));
                }
            }
            QCOMPARE_GT(seen.size(), 30);
            QVERIFY2(clipped.isEmpty(), qPrintable(clipped.join(" | ")));
        }
    }

    void controlTabSwitchesFileFromAnyPanel()
    {
        WindowDriver driver("m.onnx");
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        driver.window.openFile(writeFile("other.csv", "1,2\n"));
        driver.trigger("Next Tab");
        driver.find<QTreeView>("Inputs and outputs").setFocus();
        pressKeys(driver, Qt::CTRL | Qt::Key_Tab);
        QVERIFY(driver.window.currentPage() != &driver.page());
    }
};

const bool usabilitySuite = addSuite<UsabilityTest>();

} // namespace lapidary::test

#include "usability_test.moc"
