#pragma once

#include "views/common/selection.h"
#include "views/common/widgets.h"

namespace lapidary {

class EditDialog;
class ExtractForm;
class GraphPanel;
struct EditSelection;

/// The commands that edit a document's graph: their menus, their entries in context menus, and their dialogs.
class EditActions : public QObject {
    Q_OBJECT
public:
    /// `window` owns this object and its dialogs.
    EditActions(Document& document, Selection& selection, GraphPanel& graph, QWidget& window);

    /// Submenus, for the Edit menu.
    const QList<QAction*>& getMenuActions() const { return m_menus; }
    /// Save Recipe and Apply Recipe.
    const QList<QAction*>& recipeActions() const { return m_recipeActions; }
    /// Installs a context menu on `panel` with the commands that apply to the current selection.
    void installContextMenu(QWidget& panel);

    void saveRecipe(const QString& path);
    void applyRecipe(const QString& path);

signals:
    void applied(const lapidary::EditResult& edited);
    void statusMessagePosted(const QString& message);

private:
    using Condition = unsigned; ///< Flags that describe the selection, any of which satisfies the condition.
    using FormBuilder = std::function<void(EditDialog&, const EditSelection&)>;

    struct Command {
        QAction* action;
        Condition isEnabled;
        Condition isInContextMenu; ///< Whether the context menu includes the command for this selection.
    };

    EditSelection editSelection() const;
    void addMenu(const QString& title);
    QAction* addCommand(const QString& text, Condition isEnabled, Condition isInContextMenu, std::function<void()> run);
    QAction* addEdit(const QString& text, Condition isEnabled, Condition isInContextMenu, FormBuilder buildForm);
    void addNodeCommands();
    void addPortCommands();
    void addModelCommands();
    void addRecipeCommands();
    /// Adds the edits that have a default form, and that do or do not apply to outputs, to the last menu.
    void addDescribedEdits(bool namesOutputs);
    void updateActions();
    void extendContextMenu(QMenu& menu) const;
    EditDialog* makeDialog(const QString& title);
    ExtractForm& showExtractForm();

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    QWidget& m_window;
    QList<QAction*> m_menus;
    QList<QAction*> m_recipeActions;
    std::vector<Command> m_commands;
    QPointer<ExtractForm> m_extractForm;
    Job m_readJob;
    Job m_writeJob;
};

} // namespace lapidary
