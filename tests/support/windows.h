#pragma once

#include "app/window/main_window.h"
#include "views/model_page/model_page.h"
#include "views/model_page/workspace.h"

class QAbstractItemView;

namespace lapidary::test {

/// Drives a MainWindow with one open model through its widgets. A failed lookup throws DiagnosticError.
class WindowDriver {
public:
    explicit WindowDriver(const QString& path);

    ModelPage& page() const { return *m_page; }
    Document& document() const { return *m_page->document(); }
    const Index& index() const { return document().current().index(); }
    Item getSelectedItem() const { return m_page->workspace()->selection().current(); }

    void waitUntilIdle() const;
    /// Triggers the menu action labelled `text`, ignoring & and …
    void trigger(const QString& text) const;
    /// Clicks the visible button labelled `text`, in the active modal dialog if there is one.
    void click(const QString& text) const;
    /// The messages of the visible banners, one per line.
    QString getBannerText() const;

    /// Finds the widget whose accessible name is `name`.
    template <typename Widget>
    Widget& find(const QString& name) const
    {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->accessibleName() == name)
                return *widget;
        }
        throwError(DiagnosticCode::InternalError, "no widget is named " + name);
    }

    MainWindow window;

private:
    ModelPage* m_page;
};

/// Returns the enabled entries of `actions`, recursing into submenus.
QList<QAction*> listEnabledActions(const QList<QAction*>& actions);
/// Types `text` into `column` of the row whose first cell equals `row`, and presses Enter.
void typeInCell(QAbstractItemView& view, const QString& row, int column, const QString& text);
/// Returns one string per top-level row, with cells separated by " | ".
QStringList getRowTexts(const QAbstractItemView& view);
void dropFiles(QWidget& target, const QStringList& paths);
/// Clicks `button` in the next modal message box.
void answerNextMessageBox(const QString& button);

} // namespace lapidary::test
