#include "views/edits/edit_actions.h"

#include "model/edits/recipe.h"
#include "views/common/dialogs.h"
#include "views/edits/forms.h"
#include "views/graph/graph_panel.h"

namespace lapidary {
namespace {

enum SelectionFlag : unsigned {
    Never = 0,
    Always = 1 << 0,
    WholeModel = 1 << 1,
    AnyItem = 1 << 2,
    OneNode = 1 << 3,
    AnyNodes = 1 << 4,
    AnyValue = 1 << 5,
    MainValue = 1 << 6,
    IntermediateValue = 1 << 7,
    AnyWeight = 1 << 8,
    MainWeight = 1 << 9,
    AnyInput = 1 << 10,
    RequiredInput = 1 << 11,
    UnusedInput = 1 << 12,
    AnyOutput = 1 << 13,
    HasInputs = 1 << 14,
    HasRequiredInputs = 1 << 15,
    HasOutputs = 1 << 16,
    SubgraphValue = 1 << 17,
};

unsigned classifySelection(const EditSelection& selection)
{
    const Index& index = selection.index();
    const Scope& graph = index.scope(mainScope);
    const auto flagIf = [](bool condition, unsigned flags) { return condition ? flags : 0; };
    unsigned flags = Always | (selection.item.isModel() ? flagIf(selection.nodes.empty(), WholeModel) : AnyItem) |
                     flagIf(selection.item.node != noId, OneNode) | flagIf(!selection.nodes.empty(), AnyNodes) |
                     flagIf(std::ranges::contains(graph.outputs, selection.item.value), AnyOutput) |
                     flagIf(!graph.inputs.empty(), HasInputs) | flagIf(!graph.outputs.empty(), HasOutputs) |
                     flagIf(!index.getRequiredInputs().empty(), HasRequiredInputs);
    if (selection.value() == noId || !index.value(selection.value()).isDefined())
        return flags;
    const Value& value = index.value(selection.value());
    const bool isWeight = findConstant(index, selection.value()).has_value();
    flags |= AnyValue | flagIf(isWeight, AnyWeight);
    if (value.scope != mainScope)
        return flags | flagIf(index.getRootScope(value.scope) == mainScope, SubgraphValue);
    return flags | MainValue | flagIf(isWeight, MainWeight) | flagIf(value.isInput, AnyInput) |
           flagIf(value.isInput && !isWeight, RequiredInput | flagIf(value.uses.empty(), UnusedInput)) |
           flagIf(!std::ranges::contains(graph.outputs, selection.value()), IntermediateValue);
}

QString getRecipeFileFilter()
{
    return Tr::tr("Recipes (*.json);;All files (*)");
}

} // namespace

EditActions::EditActions(Document& document, Selection& selection, GraphPanel& graph, QWidget& window)
    : QObject(&window), m_document(document), m_selection(selection), m_graph(graph), m_window(window)
{
    addNodeCommands();
    addPortCommands();
    addModelCommands();
    addRecipeCommands();
    connect(&selection, &Selection::changed, this, &EditActions::updateActions);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &EditActions::updateActions);
    connect(&graph, &GraphPanel::contextMenuAboutToShow, this, [this](QMenu* menu) { extendContextMenu(*menu); });
    updateActions();
}

void EditActions::addNodeCommands()
{
    // Shortcuts without a modifier are active only while the graph view has the focus.
    const auto bindShortcut = [this](QAction* action, const QKeySequence& key) {
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        m_graph.view().addAction(action);
    };
    addMenu(tr("Nodes and &Values"));
    bindShortcut(addEdit(tr("&Rename…"), AnyItem, AnyItem, buildRenameForm), Qt::Key_F2);
    bindShortcut(addEdit(tr("Edit &Attributes…"), OneNode, OneNode, buildAttributesForm), Qt::Key_F4);
    addEdit(tr("Re&connect an Input…"), OneNode, OneNode, buildReconnectForm);
    addEdit(tr("Edit Doc &String…"), AnyItem, AnyItem, buildDocStringForm);
    m_menus.back()->menu()->addSeparator();
    addEdit(tr("Add &Node…"), Always, WholeModel, buildAddNodeForm);
    bindShortcut(addEdit(tr("&Insert Node After…"), AnyValue, AnyValue, buildInsertNodeForm), Qt::Key_Insert);
    addEdit(tr("Re&place with a Node…"), AnyNodes, AnyNodes, buildReplaceNodesForm);
    bindShortcut(addEdit(tr("&Bypass"), OneNode, OneNode, buildBypassForm), Qt::SHIFT | Qt::Key_Delete);
    bindShortcut(addEdit(tr("&Delete"), AnyNodes, AnyNodes, buildDeleteForm), Qt::Key_Delete);
    m_menus.back()->menu()->addSeparator();
    addEdit(tr("Replace &Weight…"), AnyWeight, AnyWeight, buildReplaceWeightForm);
    addEdit(tr("&Turn into an Input…"), MainWeight, MainWeight, buildWeightToInputForm);
}

void EditActions::addPortCommands()
{
    addMenu(tr("Inputs and &Outputs"));
    addEdit(tr("&Make an Output"), IntermediateValue, IntermediateValue, buildAddOutputForm);
    addEdit(tr("Remove &Output"), HasOutputs, AnyOutput, buildRemoveOutputForm);
    addEdit(tr("Remove Unused &Input"), HasRequiredInputs, UnusedInput, buildRemoveInputForm);
    addEdit(tr("&Reorder…"), Always, RequiredInput | AnyOutput, buildReorderForm);
    m_menus.back()->menu()->addSeparator();
    addEdit(tr("Change Element &Type…"), HasOutputs, RequiredInput | AnyOutput, buildCastForm);
    addEdit(tr("Switch &NCHW and NHWC…"), HasRequiredInputs, RequiredInput, buildLayoutForm);
    addEdit(tr("Add &Preprocessing…"), HasRequiredInputs, RequiredInput, buildPreprocessingForm);
    addEdit(tr("Add Po&stprocessing…"), HasOutputs, AnyOutput, buildPostprocessingForm);
    addEdit(tr("Turn into a &Constant…"), HasInputs, AnyInput, buildFreezeInputForm);
    addDescribedEdits(true);
}

void EditActions::addModelCommands()
{
    addMenu(tr("Who&le Model"));
    addCommand(tr("&Extract a Part…"), Always, AnyNodes, [this] {
        ExtractForm& form = showExtractForm();
        if (!m_selection.nodes().empty())
            form.keepNodes(m_selection.nodes());
    });
    addCommand(tr("Extract &from Here…"), MainValue | SubgraphValue, IntermediateValue | SubgraphValue,
               [this] { showExtractForm().addStartValue(editSelection().valueName()); });
    addCommand(tr("Extract up &to Here…"), MainValue | SubgraphValue, MainValue | SubgraphValue,
               [this] { showExtractForm().addEndValue(editSelection().valueName()); });
    addEdit(tr("&Merge with Another Model…"), Always, WholeModel, buildMergeForm);
    m_menus.back()->menu()->addSeparator();
    addEdit(tr("&Prefix Names…"), Always, Never, buildPrefixForm);
    addEdit(tr("Find and &Replace in Names…"), Always, Never, buildReplaceInNamesForm)
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    addEdit(tr("Edit Meta&data…"), Always, WholeModel, buildMetadataForm);
    addEdit(tr("Remove Dead Nodes and &Unused Weights"), Always, WholeModel, buildPruneForm);
    addDescribedEdits(false);
}

void EditActions::addDescribedEdits(bool namesOutputs)
{
    for (const EditDescriptor& descriptor : listEditDescriptors()) {
        if (descriptor.menuText && std::ranges::any_of(descriptor.parameters, [](const EditParameter& each) {
                                       return each.has(OutputNames);
                                   }) == namesOutputs)
            addEdit(Tr::tr(descriptor.menuText), namesOutputs ? HasOutputs : Always, namesOutputs ? AnyOutput : Never,
                    [&descriptor](EditDialog& dialog, const EditSelection& chosen) {
                        buildDefaultForm(dialog, descriptor, chosen.index());
                    });
    }
}

void EditActions::addRecipeCommands()
{
    m_recipeActions << makeAction(this, tr("Save &History as Recipe…"), {}, [this] {
        const QString name = QFileInfo(m_document.path()).completeBaseName() + "-recipe.json";
        if (const QString path = promptForSavePath(&m_window, tr("Save Recipe"), name, getRecipeFileFilter());
            !path.isEmpty())
            saveRecipe(path);
    });
    m_recipeActions << makeAction(this, tr("&Apply Recipe…"), {}, [this] {
        if (const QString path = promptForOpenPath(&m_window, tr("Apply Recipe"), getRecipeFileFilter());
            !path.isEmpty())
            applyRecipe(path);
    });
}

EditSelection EditActions::editSelection() const
{
    return {m_document.current(), m_document.shapes(), m_selection.current(), m_selection.nodes()};
}

void EditActions::addMenu(const QString& title)
{
    m_menus << (new QMenu(title, &m_window))->menuAction();
}

QAction* EditActions::addCommand(const QString& text, Condition isEnabled, Condition isInContextMenu,
                                 std::function<void()> run)
{
    QAction* action = makeAction(this, text, {}, std::move(run));
    m_menus.back()->menu()->addAction(action);
    m_commands.push_back({action, isEnabled, isInContextMenu});
    return action;
}

QAction* EditActions::addEdit(const QString& text, Condition isEnabled, Condition isInContextMenu,
                              FormBuilder buildForm)
{
    return addCommand(text, isEnabled, isInContextMenu, [this, text, buildForm = std::move(buildForm)] {
        EditDialog* dialog = makeDialog(QString(text).remove(u'&').remove(u'…'));
        if (showErrorUnlessSucceeded(&m_window, catchErrors([&] { buildForm(*dialog, editSelection()); })))
            dialog->start();
        else
            delete dialog;
    });
}

void EditActions::updateActions()
{
    const unsigned flags = classifySelection(editSelection());
    for (const Command& command : m_commands)
        command.action->setEnabled((command.isEnabled & flags) != 0);
    m_recipeActions.front()->setEnabled(m_document.undoStack().index() > 0);
}

void EditActions::extendContextMenu(QMenu& menu) const
{
    const unsigned flags = classifySelection(editSelection());
    for (const QAction* group : m_menus) {
        menu.addSeparator();
        for (const Command& command : m_commands) {
            if (group->menu()->actions().contains(command.action) && (command.isInContextMenu & flags) != 0)
                menu.addAction(command.action);
        }
    }
}

void EditActions::installContextMenu(QWidget& panel)
{
    panel.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&panel, &QWidget::customContextMenuRequested, this, [this, &panel](QPoint position) {
        QMenu* menu = makePopupMenu(&panel);
        extendContextMenu(*menu);
        menu->popup(panel.mapToGlobal(position));
    });
}

EditDialog* EditActions::makeDialog(const QString& title)
{
    auto* dialog = new EditDialog(m_document, title, &m_window);
    connect(dialog, &EditDialog::applied, this, &EditActions::applied);
    return dialog;
}

ExtractForm& EditActions::showExtractForm()
{
    if (!m_extractForm) {
        m_extractForm = new ExtractForm(*makeDialog(tr("Extract a Part")), m_document, m_selection, m_graph.view());
        // Position it over the inspector, so that the search box and most of the graph stay visible.
        QDialog& dialog = m_extractForm->dialog();
        dialog.move(m_window.mapToGlobal(QPoint(std::max(0, m_window.width() - dialog.width()), 0)));
    }
    m_extractForm->dialog().show();
    m_extractForm->dialog().raise();
    return *m_extractForm;
}

void EditActions::saveRecipe(const QString& path)
{
    const Recipe recipe{m_document.getEditsBetween(0, m_document.undoStack().index())};
    m_writeJob.start([recipe, path](const Context&) { writeRecipe(recipe, path); },
                     [this, path](const Result<void>& written) {
                         if (showErrorUnlessSucceeded(&m_window, written))
                             emit statusMessagePosted(tr("Saved the recipe %1").arg(path));
                     });
}

void EditActions::applyRecipe(const QString& path)
{
    const auto showSteps = [this, name = QFileInfo(path).fileName()](const Result<Recipe>& recipe) {
        if (!showErrorUnlessSucceeded(&m_window, recipe))
            return;
        EditDialog* dialog = makeDialog(tr("Apply Recipe"));
        dialog->addHint(tr("The steps of `%1` are applied atomically, as one undo step:").arg(name));
        auto* list = dialog->add({}, new NameList(tr("Steps"), 0));
        for (const auto& [index, edit] : std::views::enumerate(recipe->steps))
            list->add({}, formatMessage(tr("%1. %2"), index + 1, edit.description()));
        dialog->setEdit([edit = ReplayRecipe::fromRecipe(name, *recipe)] { return edit; });
        dialog->start();
    };
    m_readJob.start([path](const Context&) { return readRecipe(path); }, showSteps);
}

} // namespace lapidary
