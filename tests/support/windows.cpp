#include "tests/support/windows.h"

#include "views/common/banner.h"

#include <QMimeData>
#include <QTimer>

namespace lapidary::test {
namespace {

void clickButtonByText(const QWidget& parent, const QString& text)
{
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled() && button->text().remove(u'&').remove(u'…') == text)
            return button->click();
    }
    throwError(DiagnosticCode::InternalError, "no button reads " + text);
}

} // namespace

WindowDriver::WindowDriver(const QString& path)
{
    window.openFile(path);
    m_page = qobject_cast<ModelPage*>(window.currentPage());
    window.show();
    waitUntilIdle();
}

void WindowDriver::waitUntilIdle() const
{
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return m_page->isIdle(); }, 60'000))
        throwError(DiagnosticCode::InternalError, "the page never settled");
    QCoreApplication::processEvents(); // new widgets become visible only after this
}

void WindowDriver::trigger(const QString& text) const
{
    for (const QMenu* menu : window.findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->isEnabled() &&
                (action->text().remove(u'&').remove(u'…') == text || action->iconText() == text)) {
                action->trigger();
                return waitUntilIdle();
            }
        }
    }
    throwError(DiagnosticCode::InternalError, "no menu has " + text);
}

void WindowDriver::click(const QString& text) const
{
    const QWidget* dialog = QApplication::activeModalWidget();
    clickButtonByText(dialog ? *dialog : window, text);
    waitUntilIdle();
}

QString WindowDriver::getBannerText() const
{
    QStringList messages;
    for (const Banner* banner : window.findChildren<Banner*>()) {
        if (banner->isVisible())
            messages << banner->message();
    }
    return messages.join(u'\n');
}

QList<QAction*> listEnabledActions(const QList<QAction*>& actions)
{
    QList<QAction*> enabledActions;
    for (QAction* action : actions) {
        if (action->menu())
            enabledActions << listEnabledActions(action->menu()->actions());
        else if (action->isEnabled() && !action->isSeparator())
            enabledActions << action;
    }
    return enabledActions;
}

void typeInCell(QAbstractItemView& view, const QString& row, int column, const QString& text)
{
    const QModelIndex firstCell =
        view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, row, 1, Qt::MatchExactly).value(0);
    view.setCurrentIndex(firstCell.siblingAtColumn(column));
    view.setFocus(); // the graph handles F2 while it has focus
    QTest::keyClick(&view, Qt::Key_F2);
    auto* editor = qobject_cast<QLineEdit*>(view.indexWidget(view.currentIndex()));
    if (!editor)
        throwError(DiagnosticCode::InternalError, "cannot type in the row " + row);
    editor->selectAll();
    QTest::keyClicks(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
    QCoreApplication::processEvents();
}

QStringList getRowTexts(const QAbstractItemView& view)
{
    QStringList rows;
    for (int row = 0; row < view.model()->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < view.model()->columnCount(); ++column)
            cells << view.model()->index(row, column).data().toString();
        rows << cells.join(" | ");
    }
    return rows;
}

void dropFiles(QWidget& target, const QStringList& paths)
{
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath());
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enterEvent(QPointF(50, 50), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &enterEvent);
    QDropEvent dropEvent(QPointF(50, 50), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &dropEvent);
    QVERIFY(enterEvent.isAccepted());
    QCOMPARE(dropEvent.dropAction(), Qt::CopyAction);
}

void answerNextMessageBox(const QString& button)
{
    auto* timer = new QTimer(qApp);
    QObject::connect(timer, &QTimer::timeout, [timer, button] {
        if (const QWidget* dialog = QApplication::activeModalWidget()) {
            timer->stop();
            clickButtonByText(*dialog, button);
        }
    });
    timer->start(5);
}

} // namespace lapidary::test
