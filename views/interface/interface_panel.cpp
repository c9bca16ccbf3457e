#include "views/interface/interface_panel.h"

#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/interface/ambiguous_constants_view.h"

#include <QDialogButtonBox>
#include <QScrollBar>

namespace lapidary {

void showWildcardDialog(QWidget* parent, const Model& model,
                        const std::function<void(const NamedArgument&)>& onAccepted)
{
    auto* dialog = new FormDialog(Tr::tr("Reshape Many Inputs"), {}, Tr::tr("Apply"), parent);
    QLineEdit* pattern = dialog->addField(Tr::tr("Inputs named"), makeLineEdit({}, "*", Tr::tr("past*")));
    QLineEdit* shape =
        dialog->addField(Tr::tr("Shape"), makeLineEdit({}, {}, Tr::tr("Such as 1,_,128,_ where _ keeps an axis")));
    auto* list = new PreviewTable(Tr::tr("Matching inputs"), {Tr::tr("Input"), Tr::tr("Now"), Tr::tr("New shape")});
    pattern->selectAll();
    dialog->form().addRow(list);
    dialog->resize(560, 400);

    const auto getArgument = [=] { return NamedArgument{pattern->text().trimmed().toStdString(), shape->text()}; };
    const auto resolve = [=] {
        return resolveShapes(model.index(), std::vector{getArgument()}, model.index().getRequiredInputs(), true);
    };
    const auto update = [=] {
        const Result<InputShapes> shapes = catchErrors(resolve);
        QList<QStringList> rows;
        for (const auto& [id, newShape] : shapes.value_or(InputShapes()))
            rows << QStringList{toQt(model.index().value(id).name), formatShape(getDeclaredShape(model.index(), id)),
                                formatShape(newShape)};
        list->setRows(rows);
        list->setEmptyText(shapes || shape->text().isEmpty() ? Tr::tr("Type a shape to see its effect.")
                                                             : replaceBackticksWithQuotes(shapes.error().message));
    };
    for (const QLineEdit* field : {pattern, shape})
        QObject::connect(field, &QLineEdit::textChanged, dialog, update);
    update();
    dialog->openWithHandler([=] {
        resolve();
        onAccepted(getArgument());
    });
}

InterfacePanel::InterfacePanel(Document& document, Selection& selection, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_model(document),
      m_filter(makeFilterLineEdit(tr("Filter inputs and outputs"), tr("Filter by name; * matches anything"))),
      m_view(new ListView(tr("Inputs and outputs"))), m_constants(new AmbiguousConstantsView),
      m_banner(new Banner(Qt::Vertical)), m_hint(makeHintLabel()), m_hold(new QCheckBox(tr("Hold changes"))),
      m_apply(new QPushButton(tr("Apply"))), m_discard(new QPushButton(tr("Discard")))
{
    connect(m_apply, &QPushButton::clicked, this, &InterfacePanel::applyStaged);
    connect(m_discard, &QPushButton::clicked, this, [this] { m_model.discard(m_model.staged()); });
    connect(m_constants, &AmbiguousConstantsView::decisionsChanged, this, [this] { schedulePreview(m_previewEdit); });
    connect(m_constants, &AmbiguousConstantsView::accepted, this, [this] { apply(m_previewEdit); });
    connect(m_constants, &AmbiguousConstantsView::nodeActivated, this, [this](NodeId node) {
        if (node != noId)
            m_selection.reveal(Item::fromNode(node));
    });
    buildLayout();
    auto* delegate = new CellDelegate(this);
    m_view->setItemDelegate(delegate);
    connect(delegate, &CellDelegate::typed, this, [this](const QModelIndex& cell, const QString& text) {
        schedulePreview(m_model.buildStagedEdit(getAffectedCells(cell), text));
    });
    connect(delegate, &CellDelegate::committed, this, [this](const QModelIndex& cell, const QString& text) {
        for (const QModelIndex& each : getAffectedCells(cell))
            m_model.setData(each, text, Qt::EditRole);
    });
    connect(delegate, &CellDelegate::closeEditor, this, [this](QWidget*, QAbstractItemDelegate::EndEditHint hint) {
        if (hint == QAbstractItemDelegate::SubmitModelCache && !m_hold->isChecked())
            applyStaged();
        else
            schedulePreview(m_model.buildStagedEdit());
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (row.isValid() && m_model.rows()[row.row()].value != noId)
            m_selection.reveal(Item::fromValue(m_model.rows()[row.row()].value));
    });
    connect(&m_model, &InterfaceModel::stagedChanged, this, [this] {
        m_banner->hide();
        updateControls();
        schedulePreview(m_model.buildStagedEdit());
    });
    connect(&document, &Document::modelChanged, this, [this] {
        m_banner->hide();
        m_constants->clear();
        layOutRows();
    });
    connect(m_filter, &QLineEdit::textChanged, this, &InterfacePanel::layOutRows);
    setUpDelay(m_previewDelay, 200, [this] { showPreview(); });
    layOutRows();
    updateControls();
}

void InterfacePanel::buildLayout()
{
    m_filter->setFrame(false);
    m_filter->hide();
    m_filter->setTextMargins(4, 3, 0, 3);
    m_view->setModel(&m_model);
    m_view->setHeaderHidden(true);

    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                            QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_hold->setToolTip(tr("Collect several changes, and check them together with Apply"));
    m_apply->setShortcut(Qt::CTRL | Qt::Key_Return);

    auto* buttons = makeRow(nullptr, {{m_hold, 1}, m_discard, m_apply});
    auto* footer = makeColumn(nullptr, {m_hint, buttons}, {10, 8, 10, 8}, 6);
    makeColumn(this, {m_filter, {m_view, 1}, {m_constants, 2}, m_banner, footer});
}

void InterfacePanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    layOutRows();
}

void InterfacePanel::layOutRows()
{
    constexpr int filterRowThreshold = 16;
    if (m_model.rowCount() > filterRowThreshold) // never hidden again, so that the rows do not shift
        m_filter->show();
    const std::string pattern = '*' + m_filter->text().toStdString() + '*';
    for (const auto& [rowIndex, row] : std::views::enumerate(m_model.rows())) {
        // Each call of setFirstColumnSpanned() executes a pending layout of all rows.
        if (m_view->isFirstColumnSpanned(rowIndex, {}) != row.isHeading)
            m_view->setFirstColumnSpanned(rowIndex, {}, row.isHeading);
        m_view->setRowHidden(rowIndex, {}, !row.isHeading && !matchesWildcard(row.name, pattern));
    }
    // Divide the remaining width between the name and shape columns according to their size hints.
    const auto getPreferredWidth = [this](int column) {
        return static_cast<QAbstractItemView*>(m_view)->sizeHintForColumn(column);
    };
    const int typeWidth = std::min(getPreferredWidth(InterfaceModel::TypeColumn), width() / 4);
    const int availableWidth = width() - typeWidth - 12;
    const int nameWidth = std::max(std::min(getPreferredWidth(InterfaceModel::NameColumn),
                                            availableWidth - getPreferredWidth(InterfaceModel::ShapeColumn)),
                                   std::min(getPreferredWidth(InterfaceModel::NameColumn), availableWidth * 9 / 20));
    m_view->setColumnWidth(InterfaceModel::NameColumn, nameWidth);
    m_view->setColumnWidth(InterfaceModel::TypeColumn, typeWidth);
    m_view->setColumnWidth(InterfaceModel::ShapeColumn, availableWidth - nameWidth);
    m_view->horizontalScrollBar()->setValue(0);
}

void InterfacePanel::editShape()
{
    const auto& rows = m_model.rows();
    auto row = std::ranges::find_if(
        rows, [this](const auto& each) { return each.value != noId && each.value == m_selection.current().value; });
    if (row == rows.end())
        row = std::ranges::find_if(rows, [](const auto& each) { return each.value != noId; });
    if (row == rows.end())
        return;
    const QModelIndex cell = m_model.index(static_cast<int>(row - rows.begin()), InterfaceModel::ShapeColumn);
    if (!m_view->selectionModel()->isSelected(cell))
        m_view->setCurrentIndex(cell);
    m_view->setFocus();
    m_view->edit(cell);
}

void InterfacePanel::editByWildcard()
{
    showWildcardDialog(this, m_document.current(), [this](const NamedArgument& shape) {
        EditInterface edit = m_model.buildStagedEdit();
        edit.shapes.inputs.insert(edit.shapes.inputs.begin(), shape);
        apply(edit);
    });
}

QModelIndexList InterfacePanel::getAffectedCells(const QModelIndex& cell) const
{
    QModelIndexList cells = m_view->selectionModel()->selectedRows(cell.column());
    if (cell.column() != InterfaceModel::ShapeColumn || !cells.contains(cell))
        return {cell};
    const auto getSection = [this](const QModelIndex& index) { return m_model.rows()[index.row()].section; };
    cells.removeIf([&](const QModelIndex& other) { return getSection(other) != getSection(cell); });
    return cells;
}

void InterfacePanel::applyStaged()
{
    if (m_model.stagedCount() > 0 && !m_isApplying)
        apply(m_model.buildStagedEdit());
}

void InterfacePanel::apply(EditInterface edit, bool force)
{
    edit.shapes.follow = m_constants->decisions().follow;
    edit.shapes.keep = m_constants->decisions().keep;
    Edit step = edit.toSimplestEdit();
    step.options.force = force;
    m_previewDelay.stop();
    m_previewJob.abandon();
    m_banner->hide();
    m_isApplying = true;
    updateControls();
    m_document.apply(step, [this, edit, sent = m_model.staged()](const Result<EditResult>& result) {
        m_isApplying = false;
        updateControls();
        emit previewChanged(std::nullopt);
        if (result) {
            m_model.discard(sent);          // more changes may have been staged meanwhile
            if (!result->notes.isEmpty()) { // the last note describes the verification coverage
                QStringList sentences = result->listMessages().first(std::ssize(result->warnings));
                m_banner->showMessage(Tone::Accent, (sentences << result->notes.back()).join(u' '));
                m_banner->addButton(tr("Close"));
            }
            emit applied(*result);
        } else if (result.error().code == DiagnosticCode::AmbiguousConstant) {
            schedulePreview(edit);
            m_banner->showMessage(Tone::Warning, tr("Not applied yet. Choose for each constant above, or accept all."));
        } else if (result.error().code != DiagnosticCode::Cancelled) {
            showEditError(edit, result.error());
        }
    });
}

void InterfacePanel::showEditError(const EditInterface& edit, const Diagnostic& diagnostic)
{
    m_banner->showMessage(Tone::Error, diagnostic.message);
    m_hint->hide();
    if (diagnostic.node != noId)
        m_selection.reveal(Item::fromNode(diagnostic.node));
    if (diagnostic.isOverridable)

        m_banner->addButton(tr("Apply Anyway"), [this, edit] { apply(edit, true); });
}

void InterfacePanel::updateControls()
{
    const int staged = m_model.stagedCount();
    m_apply->setEnabled(staged > 0 && !m_isApplying);
    m_discard->setEnabled(staged > 0 && !m_isApplying);
    m_hint->show();
    m_hint->setText(staged > 0 ? tr("Changes not applied yet: %1").arg(staged)
                               : tr("Double-click a name or a shape to change it. Example shape: 1,3,H,W."));
}

void InterfacePanel::schedulePreview(const EditInterface& edit)
{
    m_previewJob.abandon();
    m_previewEdit = edit;
    if (edit.hasShapeChanges() && !m_isApplying) {
        m_previewDelay.start();
        return;
    }
    m_previewDelay.stop();
    if (!edit.hasShapeChanges())
        m_constants->clear();
    emit previewChanged(std::nullopt);
}

void InterfacePanel::showPreview()
{
    m_previewEdit.shapes.follow = m_constants->decisions().follow;
    m_previewEdit.shapes.keep = m_constants->decisions().keep;
    const auto work = [edit = m_previewEdit.shapes, model = m_document.current()](const Context& context) {
        return edit.computePreview(model, context);
    };
    m_previewJob.start(work, [this](const Result<ChangeShapes::Preview>& preview) {
        const Result<EditResult> result = preview.and_then(&ChangeShapes::Preview::result);
        m_constants->setConstants(preview ? preview->ambiguousConstants : std::vector<AmbiguousConstant>());
        // The shape may be incomplete while the user types, so show errors as a hint instead of a banner.
        updateControls();
        if (!result)
            m_hint->setText(replaceBackticksWithQuotes(result.error().message));
        emit previewChanged(result ? std::optional(Snapshot{result->model, result->shapes}) : std::nullopt);
    });
}

} // namespace lapidary
