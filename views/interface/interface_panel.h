#pragma once

#include "model/analysis/diff/comparison.h"
#include "views/common/selection.h"
#include "views/interface/interface_model.h"

namespace lapidary {

/// Prompts for a wildcard pattern and a shape, and previews the new shape of each matching input.
void showWildcardDialog(QWidget* parent, const Model& model,
                        const std::function<void(const NamedArgument&)>& onAccepted);

class AmbiguousConstantsView;
class Banner;
class ListView;

/// Edits the names and shapes of inputs and outputs in place.
///
/// Entered text is staged. Enter applies all staged changes, unless "Hold changes" is checked. Rejected changes remain
/// staged, so that another input can be changed to be consistent with them.
class InterfacePanel : public QWidget {
    Q_OBJECT

public:
    InterfacePanel(Document& document, Selection& selection, QWidget* parent = nullptr);

    /// Starts editing the shape of the selected input, or of the first input if none is selected.
    void editShape();
    /// Prompts for a wildcard pattern and a shape, and applies the shape to every matching input.
    void editByWildcard();

signals:
    /// `preview` is the model with the staged changes and the editor's text applied; nullopt when the preview ends.
    void previewChanged(const std::optional<lapidary::Snapshot>& preview);
    void applied(const lapidary::EditResult& edited);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void buildLayout();
    void layOutRows();
    QModelIndexList getAffectedCells(const QModelIndex& cell) const;
    void applyStaged();
    void apply(EditInterface edit, bool force = false);
    void showEditError(const EditInterface& edit, const Diagnostic& diagnostic);
    void updateControls();
    void schedulePreview(const EditInterface& edit);
    void showPreview();

    Document& m_document;
    Selection& m_selection;
    InterfaceModel m_model;
    QLineEdit* m_filter;
    ListView* m_view;
    AmbiguousConstantsView* m_constants;
    Banner* m_banner;
    QLabel* m_hint;
    QCheckBox* m_hold;
    QPushButton* m_apply;
    QPushButton* m_discard;

    bool m_isApplying = false;
    EditInterface m_previewEdit;
    QTimer m_previewDelay;
    Job m_previewJob;
};

} // namespace lapidary
