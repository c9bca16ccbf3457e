#include "app/window/main_window.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"
#include "tests/support/sweeps.h"
#include "tests/support/windows.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QRandomGenerator>
#include <QTimer>

namespace lapidary::test {

/// Sends random clicks, key presses and menu actions to the window or the active dialog.
class RandomInputDriver {
public:
    RandomInputDriver(MainWindow& window, QStringList files, quint32 seed)
        : m_window(window), m_files(std::move(files)), m_random(seed)
    {
    }

    void performRandomAction()
    {
        QWidget* dialog = QApplication::activeModalWidget();
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        else if (dialog && (qobject_cast<QFileDialog*>(dialog) || m_random.bounded(6) == 0))
            dialog->close();
        else if (dialog || m_random.bounded(2) == 0)
            sendRandomWidgetInput(dialog ? *dialog : m_window);
        else if (!m_window.currentPage() || m_random.bounded(25) == 0)
            m_window.openFile(pickItem(m_files));
        else
            triggerRandomMenuAction();
    }

private:
    template <typename T>
    T pickItem(const QList<T>& items)
    {
        return items[m_random.bounded(items.size())];
    }

    void triggerRandomMenuAction()
    {
        const QList<QAction*> actions = listEnabledActions(m_window.menuBar()->actions());

        // Queued, like the events below, so that a modal dialog does not block the next action.
        QMetaObject::invokeMethod(pickItem(actions), &QAction::trigger, Qt::QueuedConnection);
    }

    void sendRandomWidgetInput(QWidget& topLevel)
    {
        const QPoint position(m_random.bounded(topLevel.width()), m_random.bounded(topLevel.height()));
        QList<QAbstractButton*> buttons = topLevel.findChildren<QAbstractButton*>();
        buttons.removeIf([](const QAbstractButton* button) { return !button->isVisible(); });
        if (!buttons.isEmpty() && m_random.bounded(4) == 0) {
            QMetaObject::invokeMethod(pickItem(buttons), &QAbstractButton::click, Qt::QueuedConnection);
        } else if (QWidget* focus = topLevel.focusWidget(); focus && m_random.bounded(2) == 0) {
            const auto key = pickItem<Qt::Key>({Qt::Key_Down, Qt::Key_Up, Qt::Key_Right, Qt::Key_Return, Qt::Key_F2,
                                                Qt::Key_Delete, Qt::Key_2, Qt::Key_N});
            const QString text = key < Qt::Key_Escape ? QString(QChar(int{key})) : QString();
            QApplication::postEvent(focus, new QKeyEvent(QEvent::KeyPress, key, {}, text));
        } else if (QWidget* child = topLevel.childAt(position)) {
            const QPointF global = topLevel.mapToGlobal(position);
            child->setFocus();
            for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease,
                                            pickItem<QEvent::Type>({QEvent::MouseMove, QEvent::MouseButtonDblClick})})
                QApplication::postEvent(child, new QMouseEvent(type, child->mapFromGlobal(global), global,
                                                               Qt::LeftButton, Qt::NoButton, {}));
        }
    }

    MainWindow& m_window;
    QStringList m_files;
    QRandomGenerator m_random;
};

class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    void randomActionsNeitherCrashNorHang_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < (isThorough() ? 20 : 2); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void randomActionsNeitherCrashNorHang()
    {
        QFETCH(const int, seed);
        const QStringList files{
            writeFile("branching.onnx", getModelBytes(makeBranchingModel())),
            writeFile("sample.onnxtxt", readFile(getSourcePath("resources/sample.onnxtxt"))),
            writeFile("broken.onnx", getModelBytes(parseModel(
                                         "g (float[N] x) => (float[2] y) { a = Add(x, y) y = Mul(a, nowhere) }"))),
            writeFile("table.csv", "1,2\n3,nan\n")};
        MainWindow window;
        window.show();
        RandomInputDriver driver(window, files, seed);
        int remaining = 1000;
        QTimer actionTimer;
        connect(&actionTimer, &QTimer::timeout, [&] {
            window.show(); // a Quit action may have closed it
            if (remaining-- > 0)
                driver.performRandomAction();
            else if (QWidget* activeWidget = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                               : QApplication::activeModalWidget())
                activeWidget->close();
        });
        actionTimer.start(2);
        QTRY_VERIFY_WITH_TIMEOUT(remaining < 0 && !QApplication::activeModalWidget(), 120'000);
        const Page* page = window.currentPage();
        QTRY_VERIFY2_WITH_TIMEOUT(!page || page->isIdle(), page->metaObject()->className(), 60'000);
    }
};

const bool randomUseSuite = addSuite<RandomUseTest>();

} // namespace lapidary::test

#include "random_use_test.moc"
