#include "app/window/main_window.h"

#include <QFileInfo>
#include <QTabBar>

namespace lapidary {

PageTabs::PageTabs(QWidget* parent) : QTabWidget(parent)
{
    setDocumentMode(true);
    setMovable(true);
    setElideMode(Qt::ElideNone); // scroll instead, because elided names would be indistinguishable
    tabBar()->setAccessibleName(tr("Open files"));
}

void PageTabs::addPage(Page* page)
{
    const int index = addTab(page, {});
    QToolButton* close =
        makeToolButton(makeAction(this, tr("Close Tab"), "close", {}, [this, page] { closePage(page); }));
    close->defaultAction()->setParent(close);
    close->setIconSize({12, 12});
    close->setFixedSize(20, 20);
    close->setFocusPolicy(Qt::NoFocus);
    tabBar()->setTabButton(index, QTabBar::RightSide, close);
    page->installEventFilter(this);
    updateTabLabels();
    setCurrentIndex(index);
}

bool PageTabs::closePage(Page* page)
{
    if (page->isWindowModified()) // so that the user sees the page that the prompt refers to
        setCurrentWidget(page);
    if (!page->confirmClose())
        return false;
    removeTab(indexOf(page));
    // A queued action could open a dialog, whose nested event loop would delete the page while it is in use.
    page->setEnabled(false);
    for (QAction* action : page->findChildren<QAction*>())
        action->setEnabled(false);
    page->deleteLater();
    return true;
}

QString PageTabs::getPageTitle(const Page& page)
{
    const QString title = page.windowTitle();
    return title.endsWith("[*]") ? title.chopped(3) : title;
}

bool PageTabs::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowTitleChange || type == QEvent::ModifiedChange || type == QEvent::WindowIconChange)
        updateTabLabels();
    return QTabWidget::eventFilter(watched, event);
}

QString PageTabs::getTitleSuffix(int index) const
{
    const auto listDirectories = [this](int tab) {
        return QFileInfo(page(tab)->windowFilePath()).path().split(u'/', Qt::SkipEmptyParts);
    };
    const QStringList own = listDirectories(index);
    qsizetype sharedCount = -1; // of the innermost directories
    int number = 1;
    for (int tab = 0; tab < count(); ++tab) {
        if (tab == index || !page(tab) || getPageTitle(*page(tab)) != getPageTitle(*page(index)))
            continue;
        const QStringList other = listDirectories(tab);
        sharedCount =
            std::max(sharedCount,
                     std::ranges::mismatch(own.rbegin(), own.rend(), other.rbegin(), other.rend()).in1 - own.rbegin());
        number += tab < index ? 1 : 0;
    }
    return sharedCount < 0            ? QString()
           : sharedCount < own.size() ? own[own.size() - 1 - sharedCount]
                                      : QString::number(number);
}

void PageTabs::updateTabLabels()
{
    for (int index = 0; index < count(); ++index) {
        const Page* tab = page(index);
        if (!tab) // it is being destroyed
            continue;
        QString title = fontMetrics().elidedText(getPageTitle(*tab), Qt::ElideMiddle, 280);
        if (const QString suffix = getTitleSuffix(index); !suffix.isEmpty())
            title += " (" + fontMetrics().elidedText(suffix, Qt::ElideMiddle, 140) + u')';
        setTabText(index, escapeMnemonics(title) + (tab->isWindowModified() ? " •" : ""));
        setTabIcon(index, tab->windowIcon());
        setTabToolTip(index,
                      makePlainToolTip(tab->windowFilePath().isEmpty() ? getPageTitle(*tab) : tab->windowFilePath()));
    }
    emit labelsChanged();
}

} // namespace lapidary
