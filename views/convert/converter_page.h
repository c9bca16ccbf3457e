#pragma once

#include "views/common/page.h"
#include "views/convert/conversion_queue.h"

class QStackedWidget;
class QTreeView;

namespace lapidary {

class ActivityBar;
class Banner;
class RowOptions;

/// Accepts dropped files and directories, and converts each file to the format that the user selects.
class ConverterPage : public Page {
    Q_OBJECT

public:
    explicit ConverterPage(QWidget* parent = nullptr);

    /// Directories are searched for models and tensors.
    void addFiles(const QStringList& paths);

    QList<QAction*> getMenuActions(Menu menu) const override;
    bool confirmClose() override;
    bool isIdle() const override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildList();
    QLayout* buildFooter();
    void promptForFiles();
    void chooseDirectory();
    void removeSelected();
    void showCurrent(bool refill);
    void confirmAndConvert();
    void startConverting(ConversionQueue::OverwritePolicy existing);
    void updateControls();
    QString getOutputDirectory() const;

    ConversionQueue* m_queue;
    Banner* m_banner;
    QStackedWidget* m_stack;
    ListView* m_list;
    RowOptions* m_options;
    ActivityBar* m_activity;
    QComboBox* m_directory;
    QPushButton* m_convertButton;
    QPushButton* m_removeButton;
    QAction* m_add;
    QAction* m_convert;
    QStringList m_pendingPaths;
    Job m_scanJob;
};

} // namespace lapidary
