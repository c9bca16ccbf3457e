#pragma once

#include "model/session/journal.h"
#include "views/common/page.h"

#include <QMainWindow>
#include <QMap>
#include <QTabWidget>

class QStackedWidget;

namespace lapidary {

/// The window's tabs, each labelled by its page.
class PageTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit PageTabs(QWidget* parent = nullptr);

    void addPage(Page* page);
    Page* page(int index) const { return qobject_cast<Page*>(widget(index)); }
    Page* currentPage() const { return page(currentIndex()); }
    /// False if the user kept it open.
    bool closePage(Page* page);

    /// Returns the page's title without the "[*]" placeholder.
    static QString getPageTitle(const Page& page);

signals:
    void labelsChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

    void tabRemoved(int /*index*/) override { updateTabLabels(); }

private:
    /// What tells the tab from the others of its title: a directory, or else a number. Empty if there are none.
    QString getTitleSuffix(int index) const;
    void updateTabLabels();
};

class Banner;
class PageTabs;

/// Contains the tabs, and shows the menus and tool bar of the current tab.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a model or tensor file in a new tab, unless it is already open. A directory opens in the converter.
    void openFile(const QString& path);
    /// Starts loading a model or a tensor; returns null for a recipe or a directory.
    static Page* makeFilePage(const QString& path);
    void addPage(Page* page);
    /// Prompts to restore the unsaved edits in `journals`, left by crashed sessions, one model at a time.
    void showRestoreBanner(std::vector<RecoverableJournal> journals);
    /// Null with no file open.
    Page* currentPage() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    Page* findPage(const QString& path) const;
    void applyRecipe(const QString& path);
    void buildMenus();
    void updateForCurrentPage();
    void updateTitle();
    void listRecentFiles();
    void promptOpenFiles();
    void promptCompareModels();
    void openSample();
    void openConverter(const QStringList& paths);

    /// A menu's permanent actions. The page's actions are inserted between `first` and `last`.
    struct MenuParts {
        QMenu* menu = nullptr;
        QList<QAction*> first;
        QList<QAction*> last;
    };

    Banner* m_banner;
    PageTabs* m_tabs;
    QStackedWidget* m_content;
    QToolBar* m_toolBar;
    QMenu* m_recent;
    QAction* m_open;
    QAction* m_convert;
    QAction* m_sample;
    QList<QAction*> m_tabActions;
    QMap<Page::Menu, MenuParts> m_menus;
};

} // namespace lapidary
