#pragma once

#include "model/session/journal.h"
#include "views/model_page/model_saver.h"

class QStackedLayout;

namespace lapidary {

class ActivityBar;
class Banner;
class Workspace;

/// The tab of one model. It loads the file and reloads it after a change; its Workspace provides the panels.
class ModelPage : public Page {
    Q_OBJECT

public:
    explicit ModelPage(const QString& path, QWidget* parent = nullptr);
    /// Opens the model that the journal `work` refers to, and replays its edits.
    explicit ModelPage(const RecoverableJournal& work, QWidget* parent = nullptr);
    ~ModelPage() override;

    /// Both are null until the model has loaded.
    Document* document() const { return m_document.get(); }
    Workspace* workspace() const { return m_workspace; }

    QList<QAction*> getMenuActions(Menu menu) const override;
    QList<QAction*> getToolBarActions() const override;
    bool confirmClose() override { return !m_saver || m_saver->confirmClose(); }
    bool isIdle() const override;

private:
    struct LoadResult;

    ModelPage(const QString& path, std::optional<RecoverableJournal> work, QWidget* parent);

    /// Keeps the current model if reloading the file or replaying `edits` fails.
    void load(std::function<std::vector<Edit>()> edits = {});
    void blockInputWhileLoading(const QString& name);
    void createDocument(LoadResult loaded);
    void showReloadBanner(const QString& changedPath);
    void showLocateDataBanner();
    void showPlaceholder(const QString& heading, const QString& message);
    void updateTitle();

    std::unique_ptr<Document> m_document;
    std::optional<ModelSaver> m_saver;
    Workspace* m_workspace = nullptr;
    QWidget* m_placeholder = nullptr;
    QStackedLayout* m_content;
    Banner* m_banner;
    ActivityBar* m_activity;
    QAction* m_save;
    QAction* m_saveAs;
    Job m_loadJob;
    Job m_earlyInference; ///< Starts once the file is read, which is well before the document exists.
    std::optional<RecoverableJournal> m_recoverableJournal; ///< Set until its edits have been restored.
};

} // namespace lapidary
