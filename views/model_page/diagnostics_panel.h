#pragma once

#include "model/edits/targets/target_check.h"
#include "views/common/list_view.h"
#include "views/common/selection.h"

#include <QAbstractTableModel>

namespace lapidary {

/// The model's own diagnostics are stored as violations without a suggested fix.
class DiagnosticsModel : public RowModel<TargetViolation> {
public:
    enum Column { MessageColumn, FixColumn };

    DiagnosticsModel() : RowModel({{}, {}}) {}

private:
    QVariant getCellData(const TargetViolation& row, int column, int role) const override;
};

/// Lists a document's diagnostics, followed by its target violations. Selecting a row reveals its node or value.
class DiagnosticsPanel : public QWidget {
    Q_OBJECT

public:
    DiagnosticsPanel(const Document& document, Selection& selection, QWidget* parent = nullptr);

    std::vector<Diagnostic> diagnostics() const;
    /// `summary` is empty without a target. `violations` refer to the current snapshot, and are cleared by an edit.
    void showTarget(const QString& summary, std::vector<TargetViolation> violations);

signals:
    void diagnosticsChanged();
    void fixRequested(const lapidary::TargetViolation& violation);
    void targetChangeRequested();
    void targetClearRequested();

private:
    void refresh();
    /// The current row if it has a fix or, without a current row, the first row that has one; else null.
    const TargetViolation* findFixableViolation() const;
    void updateFixButton();

    const Document& m_document;
    DiagnosticsModel m_model;
    std::vector<TargetViolation> m_violations;
    ListView* m_list;
    QWidget* m_targetBar;
    QLabel* m_summary;
    QPushButton* m_fixButton;
};

/// Returns the node that `diagnostic` refers to, else its value, else the model.
Item getDiagnosticItem(const Diagnostic& diagnostic);

} // namespace lapidary
