#pragma once

#include "views/common/widgets.h"

namespace lapidary {

/// The content of one tab of the window. Its windowTitle(), windowIcon() and isWindowModified() label the tab,
/// and windowFilePath() is the file it shows, if any.
class Page : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    enum class Menu { File, Edit, View, Go, Tools };

    /// Returns the actions that the page adds to a window menu while it is the current tab.
    virtual QList<QAction*> getMenuActions(Menu /*menu*/) const { return {}; }
    virtual QList<QAction*> getToolBarActions() const { return {}; }
    /// Asks for confirmation if closing would discard work. Returning false keeps the tab open.
    virtual bool confirmClose() { return true; }
    /// Whether no background update of the page is pending, so that a screenshot can be taken.
    virtual bool isIdle() const { return true; }

signals:
    /// Makes the window query the page's actions again.
    void actionsChanged();
    /// Emitted when `path` was opened or saved, to add it to the recent files.
    void fileUsed(const QString& path);
    /// Requests that the window adopt `page` as a new tab.
    void pageRequested(lapidary::Page* page);
    /// Asks the window to open a file, as File > Open would.
    void fileRequested(const QString& path);
    /// For the status bar.
    void statusMessagePosted(const QString& message);
};

} // namespace lapidary
