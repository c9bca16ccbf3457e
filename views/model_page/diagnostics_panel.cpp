#include "views/model_page/diagnostics_panel.h"

namespace lapidary {
namespace {

QString getFixDescription(const TargetViolation& violation)
{
    return violation.suggestedFix           ? violation.suggestedFix->description()
           : violation.requiresStaticInputs ? DiagnosticsPanel::tr("Make the input shapes static")
                                            : QString();
}

} // namespace

QVariant DiagnosticsModel::getCellData(const TargetViolation& row, int column, int role) const
{
    const QString& message = row.diagnostic.message;
    const bool isError = row.diagnostic.severity == Severity::Error;
    if (role == Qt::DisplayRole)
        return column != FixColumn    ? replaceBackticksWithQuotes(message)
               : row.remedy.isEmpty() ? getFixDescription(row)
                                      : Tr::tr("Prepare %1").arg(row.remedy);
    if (column == FixColumn)
        return role == Qt::ForegroundRole ? getToneColor(Tone::Muted) : QVariant();
    if (role == Qt::DecorationRole)
        return makeToneIcon(isError ? Tone::Error : Tone::Warning);
    if (role == Qt::AccessibleTextRole)
        return (isError ? Tr::tr("Error: %1") : Tr::tr("Warning: %1")).arg(message);
    return role == Qt::ToolTipRole ? formatMessageHtml(message) : QVariant();
}

DiagnosticsPanel::DiagnosticsPanel(const Document& document, Selection& selection, QWidget* parent)
    : QWidget(parent), m_document(document), m_list(new ListView(tr("Problems"))), m_targetBar(new QWidget),
      m_summary(makeHintLabel()), m_fixButton(new QPushButton)
{
    m_list->setModel(&m_model);
    m_list->setHeaderHidden(true);
    m_list->setTextElideMode(Qt::ElideRight);
    stretchFirstColumn(*m_list);
    m_summary->setAccessibleName(tr("Target"));
    m_summary->setMinimumWidth(1);
    m_fixButton->setAccessibleName(tr("Fix"));
    QPushButton* change = makeButton(tr("Change…"), this, [this] { emit targetChangeRequested(); });
    QPushButton* clear = makeButton(tr("Clear"), this, [this] { emit targetClearRequested(); });
    makeRow(m_targetBar, {{m_summary, 1}, m_fixButton, change, clear}, {10, 6, 8, 6});
    m_targetBar->hide();
    makeColumn(this, {m_targetBar, {m_list, 1}});
    setFocusProxy(m_list);

    connect(m_fixButton, &QPushButton::clicked, this, [this] {
        if (const TargetViolation* violation = findFixableViolation())
            emit fixRequested(TargetViolation(*violation));
    });
    connect(&document, &Document::modelChanged, this, [this] {
        m_violations.clear();
        refresh();
    });
    connect(&document, &Document::shapesChanged, this, &DiagnosticsPanel::refresh);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, &selection](const QModelIndex& row) {
                updateFixButton();
                if (row.isValid())
                    selection.reveal(getDiagnosticItem(m_model.rows()[row.row()].diagnostic));
            });
    refresh();
}

std::vector<Diagnostic> DiagnosticsPanel::diagnostics() const
{
    return {std::from_range, m_model.rows() | std::views::transform(&TargetViolation::diagnostic)};
}

void DiagnosticsPanel::showTarget(const QString& summary, std::vector<TargetViolation> violations)
{
    m_summary->setText(summary);
    m_targetBar->setVisible(!summary.isEmpty());
    m_violations = std::move(violations);
    refresh();
}

void DiagnosticsPanel::refresh()
{
    std::vector<TargetViolation> rows;
    for (const Diagnostic& diagnostic : m_document.shapes()->diagnostics)
        rows.push_back({diagnostic});
    rows.append_range(m_violations);
    m_model.setRows(std::move(rows));
    m_list->setColumnHidden(DiagnosticsModel::FixColumn, m_violations.empty());
    m_list->setEmptyText(m_document.shapes()->inferred ? tr("No problems found.") : tr("Checking…"));
    updateFixButton();
    emit diagnosticsChanged();
}

const TargetViolation* DiagnosticsPanel::findFixableViolation() const
{
    const QModelIndex current = m_list->currentIndex();
    for (const TargetViolation& row :
         current.isValid() ? std::span(m_model.rows()).subspan(current.row(), 1) : m_model.rows()) {
        if (row.suggestedFix || row.requiresStaticInputs)
            return &row;
    }
    return nullptr;
}

void DiagnosticsPanel::updateFixButton()
{
    const TargetViolation* violation = findFixableViolation();
    m_fixButton->setVisible(violation != nullptr);
    if (violation)
        m_fixButton->setText(escapeMnemonics(getFixDescription(*violation)));
}

Item getDiagnosticItem(const Diagnostic& diagnostic)
{
    return diagnostic.node != noId ? Item::fromNode(diagnostic.node) : Item::fromValue(diagnostic.value);
}

} // namespace lapidary
